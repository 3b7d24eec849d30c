import { existsSync } from 'node:fs'
import type { SessionState } from '../../protocol/session-state.ts'
import type { SessionSummary, StateSource } from '../../protocol/village.ts'
import { projectOf } from '../git/project.ts'
import { no, yes } from '../providers/finder.ts'
import { providers } from '../providers/index.ts'
import { isShell } from './providers.ts'
import type { TerminalRecord } from './record.ts'

/** A request's id also names the launch, as a resumed CLI numbers its requests from the start again. */
export const shownId = ({ launchedAt }: TerminalRecord, requestId: string): string =>
  `${launchedAt.toString(36)}-${requestId}`

function abilitiesOf(record: TerminalRecord, state: SessionState): SessionSummary['can'] {
  const params = { name: providers[record.provider].name }
  const history = state.providerSessionId
    ? yes(record.resumedFresh ? { code: 'terminalResumedFresh', params } : null)
    : no({ code: 'terminalNoHistory' })
  if (record.ended) {
    const ended = no({ code: 'terminalEnded' })
    const again = existsSync(record.cwd)
      ? yes(state.providerSessionId ? null : { code: 'terminalStartsFresh' })
      : no({ code: 'terminalFolderGone', params: { folder: record.cwd } })
    const resume = record.inTask ? no({ code: 'terminalOfTask' }) : again
    return { history, message: ended, answer: ended, terminal: ended, interrupt: ended, stop: ended, resume }
  }
  // If the open dialog does not belong to a turn, the interrupt key would answer it.
  const dialog = state.requests.find(({ kind }) => kind === 'attention')?.answerIn
  const busy = state.activity === 'working' || state.requests.length > 0
  return {
    history,
    message: isShell(record)
      ? no({ code: 'terminalIsShell' })
      : yes(state.requests.length > 0 ? { code: 'terminalHolds', params } : null),
    answer: yes(),
    terminal: yes(),
    interrupt: dialog ? no(dialog) : busy ? yes() : no({ code: 'terminalIdle' }),
    stop: yes(),
    resume: no({ code: 'terminalLive' }),
  }
}

export function summaryOf(record: TerminalRecord, state: SessionState, source: StateSource): SessionSummary {
  const { id, provider, cwd, mode, task, lastWords, outbox, startedAt } = record
  const requests = state.requests.map((request) => ({ ...request, id: shownId(record, request.id) }))
  return {
    id,
    kind: 'terminal',
    provider,
    cwd,
    ...projectOf(cwd),
    ...(record.inTask && { projectPath: projectOf(record.inTask.place.root).projectPath }),
    task,
    lastWords,
    state: { ...state, requests },
    source,
    can: abilitiesOf(record, state),
    mode: record.inTask ? null : mode,
    outbox,
    startedAt,
    ...(!state.providerSessionId && record.resume && { resumes: record.resume }),
  }
}
