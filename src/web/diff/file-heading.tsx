import { Check, ChevronRight, SquareArrowRight, SquareDot, SquareMinus, SquarePlus } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { cx } from '../ui/cx.ts'
import { visible } from '../ui/visible.ts'
import { LineCounts } from './line-counts.tsx'
import type { ReviewFile } from './review-files.ts'

const signs = {
  added: [SquarePlus, 'text-accent'],
  deleted: [SquareMinus, 'text-danger'],
  modified: [SquareDot, 'text-faint'],
  renamed: [SquareArrowRight, 'text-sky'],
} as const

export function StatusSign({ status }: Pick<ReviewFile, 'status'>) {
  const { t } = useTranslation()
  const [Icon, ink] = signs[status]
  return <Icon role="img" aria-label={t(`review.status.${status}`)} className={`size-3.5 ${ink}`} />
}

interface Props {
  file: ReviewFile
  open: boolean
  viewed: boolean
  /** The copy that stays at the top while its file scrolls by. */
  pinned?: boolean
  onToggle(): void
  onViewed(): void
}

export function FileHeading({ file, open, viewed, pinned, onToggle, onViewed }: Props) {
  const { t } = useTranslation()
  const { path, oldPath } = file
  const slash = path.lastIndexOf('/') + 1
  const Heading = pinned ? 'div' : 'h3'
  return (
    <div className="flex min-h-10 items-center gap-2 border-b bg-sunken py-1 pr-3 pl-1.5 shadow-[0_-1px_var(--color-line)]">
      <button
        type="button"
        aria-label={t(open ? 'review.fold' : 'review.unfold', { path })}
        className="grid size-7 shrink-0 place-items-center rounded-md text-faint hover:bg-press"
        onClick={onToggle}
      >
        <ChevronRight className={cx('size-3.5 transition', open && 'rotate-90')} />
      </button>
      <StatusSign status={file.status} />
      <Heading className={cx('flex min-w-0 flex-1 items-center gap-3', viewed && 'text-faint')}>
        <span className="wrap-anywhere">
          <span className="text-faint">
            {visible((oldPath === path ? '' : `${oldPath} → `) + path.slice(0, slash))}
          </span>
          <span className="font-semibold">{visible(path.slice(slash))}</span>
        </span>
        {!file.binary && <LineCounts {...file} />}
      </Heading>
      <label className="relative flex h-6.5 shrink-0 items-center gap-1.5 rounded-md border border-line-strong bg-raised px-2 font-medium font-sans text-soft outline-accent pointer-coarse:h-8 has-checked:border-transparent has-checked:bg-accent-wash has-checked:text-accent has-focus-visible:outline-2">
        <input
          type="checkbox"
          className="absolute inset-0 size-full cursor-pointer opacity-0"
          checked={viewed}
          onChange={onViewed}
        />
        <span
          className={cx(
            'grid size-3.5 place-items-center rounded-sm',
            viewed ? 'bg-accent-fill' : 'border border-faint',
          )}
        >
          {viewed && <Check className="size-3 stroke-3! text-on-accent" />}
        </span>
        {t('review.viewed')}
      </label>
    </div>
  )
}
