import { Clock, Folder, Play } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { PastSession as Past } from '../../protocol/village.ts'
import { Button } from '../ui/button.tsx'
import { useFormat } from '../ui/format.ts'
import { useResume } from './controls.tsx'
import { Conversation } from './conversation.tsx'
import { Fact } from './session-heading.tsx'

/** `past` is missing for one that is too old to be among those listed. */
export function PastSession({ id, past }: { id: string; past: (Past & { hostId: string }) | undefined }) {
  const { t } = useTranslation()
  const format = useFormat()
  const resume = useResume(id, { hostId: past?.hostId })
  return (
    <>
      {past && (
        <div className="shrink-0 border-b px-4 py-3.5 md:px-5">
          <p className="wrap-anywhere line-clamp-2 font-semibold text-lg">{past.task || t('past.untitled')}</p>
          <p className="mt-1 flex flex-wrap gap-x-3.5 gap-y-1 text-faint text-xs">
            <Fact icon={Folder}>{past.cwd}</Fact>
            <Fact icon={Clock}>{format.dayAndTime(past.updatedAt)}</Fact>
          </p>
        </div>
      )}
      <Conversation id={id} />
      <div className="flex shrink-0 items-center gap-3 border-t bg-sunken px-4 py-3 md:px-5">
        <p className="flex-1 text-sm text-soft">{t('past.resumeHint')}</p>
        <Button variant="primary" icon={Play} busy={resume.busy} onClick={() => resume.run()}>
          {t('session.resume')}
        </Button>
      </div>
    </>
  )
}
