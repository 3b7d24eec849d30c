import { useTranslation } from 'react-i18next'
import { useSearchParams } from 'wouter'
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

interface Props {
  id: string
  /** A past session has none. */
  state?: SessionState
}

/** It opens at the entry that the address names, or else at its end. */
export function Conversation(props: Props) {
  const linked = Number(useSearchParams()[0].get('entry')) || undefined
  return <Entries key={linked} {...props} linked={linked} />
}

function Entries({ id, state, linked }: Props & { linked?: number }) {
  const { t } = useTranslation()
  const tick = useNow(state && state.activity !== 'exited' ? RECHECK_MS : null)
  const { entries, older, newer, problem } = useConversation(id, linked, `${tick} ${JSON.stringify(state)}`)
  const working = state?.status === 'working'
  const note = problem && <ProblemNote problem={problem} />
  if (!entries) return note ? <div className="flex-1 p-5">{note}</div> : <Loading />
  if (entries.length === 0 && !working && !note)
    return <p className="grid flex-1 place-items-center p-6 text-faint text-sm">{t('session.silent')}</p>
  return (
    <Transcript
      fromEnd
      linked={linked}
      entries={entries}
      live={working || state?.status === 'needs-help'}
      typing={newer ? undefined : state?.typing}
      head={
        older && (
          <Button size="sm" className="mb-2 w-full" busy={older.busy} onClick={() => older.run()}>
            {t('session.older')}
          </Button>
        )
      }
      foot={
        <div className="space-y-3 px-2 pt-2">
          {newer && (
            <Button size="sm" className="w-full" busy={newer.busy} onClick={newer.run}>
              {t('session.newer')}
            </Button>
          )}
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
