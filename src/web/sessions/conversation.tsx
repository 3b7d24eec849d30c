import { useTranslation } from 'react-i18next'
import type { SessionState } from '../../protocol/session-state.ts'
import { Transcript } from '../transcript/transcript.tsx'
import { Button } from '../ui/button.tsx'
import { Loading } from '../ui/empty.tsx'
import { useNow } from '../ui/hooks.ts'
import { ProblemNote } from '../ui/problem.tsx'
import { Spinner } from '../ui/status.tsx'
import { useConversation } from './use-conversation.ts'

/** A provider may write its record a while after it has signalled a change, or without a signal. */
const RECHECK_MS = 3000

/** A past session has no `state`. */
export function Conversation({ id, state }: { id: string; state?: SessionState }) {
  const { t } = useTranslation()
  const tick = useNow(state && state.activity !== 'exited' ? RECHECK_MS : null)
  const { entries, older, problem } = useConversation(id, `${tick} ${JSON.stringify(state)}`)
  const working = state?.status === 'working'
  const note = problem && <ProblemNote problem={problem} />
  if (!entries) return note ? <div className="flex-1 p-5">{note}</div> : <Loading />
  if (entries.length === 0 && !working && !note)
    return <p className="grid flex-1 place-items-center p-6 text-faint text-sm">{t('session.silent')}</p>
  return (
    <Transcript
      fromEnd
      entries={entries}
      live={working || state?.status === 'needs-help'}
      typing={state?.typing}
      head={
        older && (
          <Button size="sm" className="mb-2 w-full" busy={older.busy} onClick={() => older.run()}>
            {t('session.older')}
          </Button>
        )
      }
      foot={
        <div className="space-y-3 px-2 pt-2">
          {note}
          {working && (
            <p className="wrap-anywhere flex items-center gap-2.5 text-faint text-sm">
              <Spinner className="text-accent" />
              {state.retrying ?? t('session.status.working')}
            </p>
          )}
        </div>
      }
    />
  )
}
