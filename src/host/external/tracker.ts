import { isDeepStrictEqual } from 'node:util'
import { initialSession, reduceSession, type SessionState } from '../../protocol/session-state.ts'
import type { SessionSummary } from '../../protocol/village.ts'
import { projectOf } from '../git/project.ts'
import { type Found, IDLE_FLICKER_MS, no, type Observation, yes } from '../providers/finder.ts'
import { providers } from '../providers/index.ts'
import type { Outboxes } from './outbox.ts'
import { advance } from './state.ts'

function abilitiesOf({ can, hasHistory }: Observation, { activity }: SessionState): SessionSummary['can'] {
  const history = hasHistory ? yes() : no({ code: 'externalNoHistory' })
  if (activity !== 'exited') {
    return { ...can, history, terminal: no({ code: 'externalNoTerminal' }), resume: no({ code: 'externalLive' }) }
  }
  const ended = no({ code: 'externalEnded' })
  return { history, resume: history, message: ended, answer: ended, terminal: ended, interrupt: ended, stop: ended }
}

/** Turns one session's observations into summaries, and reports each that differs from the last. */
export function track(found: Found, outboxes: Outboxes, report: (next: SessionSummary) => void) {
  const { id, provider } = found
  const first = found.observe()
  const since = first.since || Date.now()
  let summary = summaryOf(first, advance(initialSession(since), first, since))
  let resting: NodeJS.Timeout | undefined
  let stopping = false
  let onEnd = () => {}

  function confirm({ delivered }: Observation) {
    outboxes.advance(id, 'delivered', (messageId) => delivered.includes(messageId))
  }

  function summaryOf(observation: Observation, state: SessionState): SessionSummary {
    const { cwd, task, lastWords, startedAt } = observation
    confirm(observation)
    return {
      id,
      kind: 'external',
      provider,
      cwd,
      ...projectOf(cwd),
      task,
      lastWords,
      startedAt,
      mode: null,
      state,
      source: state.activity === 'exited' ? 'process' : observation.source,
      can: abilitiesOf(observation, state),
      outbox: outboxes.of(id).listed(),
    }
  }

  function publish(next: SessionSummary) {
    if (isDeepStrictEqual(next, summary)) return
    summary = next
    report(next)
  }

  function settle() {
    clearTimeout(resting)
    resting = undefined
  }

  function update(waited = false) {
    if (summary.state.activity === 'exited') return
    const observation = found.observe()
    const state = advance(summary.state, observation, Date.now())
    // Between chained turns a provider is idle for an instant, and it records a failure just after it goes idle.
    if (!waited && state.status === 'resting' && summary.state.status !== 'resting') {
      resting ??= setTimeout(update, IDLE_FLICKER_MS, true)
      return
    }
    settle()
    publish(summaryOf(observation, state))
  }

  return {
    found,
    summary: () => summary,
    update,
    close: settle,
    ended: new Promise<void>((resolve) => {
      onEnd = resolve
    }),

    /** An exit that a person asked for is not a failure. */
    expectEnd(expected: boolean) {
      stopping = expected
    },

    end(abruptly: boolean) {
      settle()
      const [observation, at] = [found.observe(), Date.now()]
      const cutShort = abruptly && !stopping && observation.midTurn
      const problem = cutShort
        ? { code: 'externalKilled' as const, params: { name: providers[provider].name } }
        : undefined
      confirm(observation)
      const lost = outboxes.advance(id, 'lost')
      publish(
        summaryOf(observation, reduceSession(advance(summary.state, observation, at), { type: 'exited', problem }, at)),
      )
      Promise.resolve(lost.length > 0 && found.withdraw?.(lost))
        .catch(console.error)
        .finally(onEnd)
    },
  }
}

export type Tracked = ReturnType<typeof track>
