import { FlaskConical } from 'lucide-react'
import { useTranslation } from 'react-i18next'

export function DemoBanner() {
  const { t } = useTranslation()
  return (
    <aside
      aria-label={t('demo.label')}
      className="flex shrink-0 justify-center gap-2 bg-wait-fill px-3 py-1.5 text-on-wait text-sm"
    >
      <FlaskConical className="mt-0.5" />
      <p>
        <strong className="font-semibold">{t('demo.banner')}</strong>{' '}
        <span className="max-sm:hidden">{t('demo.bannerMore')}</span>
      </p>
    </aside>
  )
}
