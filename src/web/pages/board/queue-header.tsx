import { ChevronDown, ChevronRight, ChevronUp } from 'lucide-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { Link } from 'wouter'
import { PageHeader } from '../../layout/page.tsx'
import { IconButton } from '../../ui/button.tsx'
import type { useQueue } from './use-queue.ts'

interface Props {
  title: string
  queue: ReturnType<typeof useQueue>
  children?: ReactNode
}

/** The top bar of a review or a comparison. */
export function QueueHeader({ title, queue, children }: Props) {
  const { t } = useTranslation()
  return (
    <PageHeader title={title}>
      <Link href={queue.board} className="shrink-0 rounded text-soft hover:text-ink max-sm:hidden">
        {t('board.title')}
      </Link>
      <ChevronRight className="-mx-1 size-3.5 shrink-0 text-faint max-sm:hidden" />
      <h1 className="mr-auto truncate font-semibold">{title}</h1>
      {queue.place && (
        <span className="shrink-0 text-faint text-xs tabular-nums max-sm:hidden">{t('board.place', queue.place)}</span>
      )}
      <IconButton
        label={t('board.keys.previous')}
        icon={ChevronUp}
        className="max-sm:hidden"
        onClick={queue.previous}
      />
      <IconButton label={t('board.keys.next')} icon={ChevronDown} onClick={queue.next} />
      {children}
    </PageHeader>
  )
}
