import { useRef } from 'react'
import { useTranslation } from 'react-i18next'
import type { Run } from '../../../protocol/model.ts'
import type { TranscriptEntry } from '../../../protocol/reports.ts'
import { QuotedMessage } from '../../messages/quoted-message.tsx'
import { useMessage } from '../../messages/use-message.ts'
import { RequestBox } from '../../requests/request-form.tsx'
import { FollowUp } from '../../runs/follow-up.tsx'
import { RunOutcome } from '../../runs/run-outcome.tsx'
import { useRunStatus } from '../../runs/run-status.ts'
import { SetupOutput } from '../../runs/setup-output.tsx'
import { useDeletions, useLive, useWorkspace } from '../../state/context.ts'
import { asksOf, isLive } from '../../state/state.ts'
import { Transcript } from '../../transcript/transcript.tsx'
import { Loading } from '../../ui/empty.tsx'
import { ProblemNote } from '../../ui/problem.tsx'
import { useFollowing } from '../../ui/query.ts'
import { Spinner } from '../../ui/status.tsx'

const PAGE = 1000
const PAUSE_MS = 30

/** A run's entries so far. Only new ones are fetched, unless a deletion may have changed the others. */
export function useEntries({ id, entryCount }: Run) {
  const { api } = useWorkspace()
  const deletions = useDeletions()
  const last = useRef({ deletions, entries: [] as TranscriptEntry[] })
  const read = async () => {
    let known = last.current.deletions === deletions ? last.current.entries : []
    for (;;) {
      const { entries, more } = await api.runs.transcript({ id, after: known.at(-1)?.seq, limit: PAGE })
      known = [...known, ...entries]
      last.current = { deletions, entries: known }
      if (!more) return known
    }
  }
  return useFollowing(read, [id, deletions], entryCount, PAUSE_MS)
}

/** A run from its mention to its reply, with what it waits for. */
export function RunTranscript({
  run,
  entries,
  linked,
}: {
  run: Run
  entries: ReturnType<typeof useEntries>
  linked?: number
}) {
  const { t } = useTranslation()
  const [mention, reply] = [useMessage(run.mentionId), useMessage(run.replyId)]
  const requests = useLive((state) => asksOf(run, state.requests))
  const mine = useLive(({ me }) => me.id === run.ownerId)
  const status = useRunStatus(run)
  const problem = entries.problem && <ProblemNote problem={entries.problem} />
  if (!entries.value) return problem ? <div className="p-5">{problem}</div> : <Loading />
  return (
    <Transcript
      entries={entries.value}
      live={isLive(run) || requests.length > 0}
      typing={isLive(run) ? run.session?.typing : undefined}
      linked={linked}
      withheld={!mine}
      head={
        <div className="mx-2 mb-3 min-h-17 border-b pt-2 pb-4">
          {mention && <QuotedMessage message={mention} run={run} />}
        </div>
      }
      foot={
        <div className="space-y-3 px-2 pt-2 pb-3">
          {problem}
          {status && requests.length === 0 && (
            <p className="flex items-center gap-2.5 text-faint text-sm">
              <Spinner className="text-accent" />
              {status}
            </p>
          )}
          <SetupOutput run={run} />
          {!status && entries.value.length === 0 && <p className="text-faint text-sm">{t('transcript.empty')}</p>}
          {reply && (
            <div className="mt-1 border-t pt-4">
              <QuotedMessage message={reply} run={run}>
                <RunOutcome run={run} />
                <FollowUp run={run} />
              </QuotedMessage>
            </div>
          )}
          {requests.map((request) => (
            <RequestBox key={request.id} request={request} />
          ))}
        </div>
      }
    />
  )
}
