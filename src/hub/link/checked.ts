import type { WebSocket } from 'ws'
import * as z from 'zod'
import {
  type Greeting,
  greeting,
  type HostCommands,
  type HubCalls,
  hostCommands,
  hubCalls,
} from '../../protocol/link.ts'
import { checkedCalls, read, readerOf } from '../../protocol/link-checks.ts'
import { type Problem, toProblem } from '../../protocol/problem.ts'
import { TranscriptEntry } from '../../protocol/report-shapes.ts'
import { EventBatch, SessionEvent } from '../../protocol/session-events.ts'
import { text } from '../../protocol/shape.ts'
import { TerminalFrame } from '../../protocol/terminal-shapes.ts'
import { ToolCall } from '../../protocol/tools.ts'
import { History, SessionSummary } from '../../protocol/village-shapes.ts'
import { speak } from '../../protocol/wire.ts'
import type { Hub } from '../core/hub.ts'

type Commands = HostCommands & Greeting

/** If one of these events were dropped, a run would wait forever or look like a success. */
const VITAL = z.object({ type: z.enum(['request-opened', 'failed', 'exited']) })

const list = z.array(z.unknown())
const looseBatch = EventBatch.extend({ events: list })
const observation = hubCalls.observe.takes.extend({ summaries: list })
/** A host may not report a run's summary. The hub builds that itself. */
const summary = SessionSummary.extend({ kind: SessionSummary.shape.kind.exclude(['run']) })

/**
 * An entry that cannot be parsed is dropped, and the rest of its page is kept. Only the hub may add a person's answer.
 */
const entries = list.transform((all) =>
  all.flatMap((sent) => TranscriptEntry.safeParse(sent).data ?? []).filter(({ event }) => event.type !== 'answered'),
)

const reader = readerOf({
  ...hostCommands,
  ...greeting,
  history: { ...hostCommands.history, gives: History.extend({ entries }) },
})

/**
 * The link to a remote machine, with validation. Where refusing a whole call would leave a run or a viewer waiting, it
 * keeps the valid parts.
 */
export function speakChecked(hub: Hub, socket: WebSocket, calls: HubCalls, cut: Problem): Commands {
  function readOr<T, Else>(what: string, shape: z.ZodType<T>, sent: unknown, instead: (why: Problem) => Else) {
    try {
      return read(what, shape, sent)
    } catch (error) {
      hub.log(error)
      return instead(toProblem(error))
    }
  }

  const eventOf = (sent: unknown) =>
    readOr<SessionEvent, SessionEvent>('event', SessionEvent, sent, (problem) =>
      VITAL.safeParse(sent).success ? { type: 'exited', problem } : { type: 'unclear' },
    )

  /** Never refuses, since the host would send the batch again for ever. */
  function batchOf(sent: unknown): EventBatch {
    const batch = readOr('batch', looseBatch, sent, (problem) => ({
      cursor: Number.MAX_SAFE_INTEGER,
      at: hub.clock.now(),
      events: [{ type: 'exited', problem }],
    }))
    return { ...batch, events: batch.events.map(eventOf) }
  }

  const strict = checkedCalls(hubCalls, calls)
  const checked: HubCalls = {
    ...strict,
    async report({ sessionId, batch }) {
      if (readOr('report', text, sessionId, () => null)) await calls.report({ sessionId, batch: batchOf(batch) })
    },
    async observe(sent) {
      const all = read('observe', observation, sent)
      const summaries = all.summaries.flatMap((one) => readOr('summary', summary, one, () => []))
      // A session whose summary cannot be parsed must not be taken to have ended.
      await calls.observe({ summaries, complete: all.complete && summaries.length === all.summaries.length })
    },
    callTool: async (sent) =>
      ToolCall.safeParse(sent.call).success
        ? strict.callTool(sent)
        : { isError: true, text: 'Refused: that input is not valid.' },
    showTerminal: (sent) =>
      calls.showTerminal({
        viewerId: sent.viewerId,
        frame: readOr('frame', TerminalFrame, sent.frame, (problem) => ({ type: 'ended' as const, problem })),
      }),
  }

  return speak<Commands>(socket, checked, cut, reader)
}
