import { FlaskConical } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { Link } from 'wouter'
import { reviewPath, taskPath } from '../addresses.ts'
import { useLive } from '../state/context.ts'

export function DemoBanner() {
  const { t } = useTranslation()
  // The demo's first task has been reviewed, and its second has mended its check.
  const [reviewed, mended] = useLive(({ tasks }) => [1, 2].map((seq) => tasks.find((task) => task.seq === seq)?.id))
  const stops = [
    ['mended', mended && taskPath(mended)],
    ['collide', reviewed && mended && '/board'],
    ['reviewed', reviewed && reviewPath(reviewed)],
  ] as const
  return (
    <aside
      aria-label={t('demo.label')}
      className="flex shrink-0 flex-wrap justify-center gap-x-5 gap-y-0.5 bg-wait-fill px-3 py-1.5 text-on-wait text-sm"
    >
      <p className="flex gap-2">
        <FlaskConical className="mt-0.5" />
        <span>
          <strong className="font-semibold">{t('demo.banner')}</strong>{' '}
          <span className="max-sm:hidden">{t('demo.bannerMore')}</span>
        </span>
      </p>
      <p className="flex flex-wrap justify-center gap-x-4 max-sm:text-xs empty:hidden">
        {stops.map(
          ([name, href]) =>
            href && (
              <Link key={name} href={href} className="rounded font-medium underline underline-offset-2">
                {t(`demoTour.${name}`)}
              </Link>
            ),
        )}
      </p>
    </aside>
  )
}
