import type { WebSocket } from 'ws'
import * as z from 'zod'
import type { HubCalls } from '../../protocol/link.ts'
import { errorOf, type Problem, toProblem } from '../../protocol/problem.ts'
import type { EventBatch, SessionEvent } from '../../protocol/session-events.ts'
import type { ToolName } from '../../protocol/tool-policy.ts'
import { type ToolCall, tools } from '../../protocol/tools.ts'
import { speak } from '../../protocol/wire.ts'
import type { Hub } from '../core/hub.ts'
import { answerShapes, type Commands } from './answer-shapes.ts'
import { event, frame, summary } from './session-shapes.ts'
import { flag, number, problem, text, time, unreadable } from './shape.ts'

/** Without one of these, a run would wait for ever or pass for a success. */
const VITAL = z.object({ type: z.enum(['request-opened', 'failed', 'exited']) })

const list = z.array(z.unknown())
const batchShape = z.object({ cursor: number, at: time, events: list })
const observation = z.object({ summaries: list, complete: flag })
const fileOrder = z.object({ runId: text, fileId: text, piece: z.int() })
const toolCall = z.object({ callId: text, fromSubagent: flag, name: z.enum(Object.keys(tools) as ToolName[]) })

function read<T>(what: string, shape: z.ZodType<T>, sent: unknown): T {
  const { data, error } = shape.safeParse(sent)
  if (!error) return data
  const [first] = error.issues
  throw errorOf(unreadable(`${[what, ...(first?.path ?? [])].join('.')}: ${first?.message}`))
}

/** Speaks with a machine that may have a bug or be of another build: only what has the right shape gets through. */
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
    readOr<SessionEvent, SessionEvent>('event', event, sent, (problem) =>
      VITAL.safeParse(sent).success ? { type: 'exited', problem } : { type: 'unclear' },
    )

  /** Never refuses, since the host would send the batch again for ever. */
  function batchOf(sent: unknown): EventBatch {
    const batch = readOr('batch', batchShape, sent, (problem) => ({
      cursor: Number.MAX_SAFE_INTEGER,
      at: hub.clock.now(),
      events: [{ type: 'exited', problem }],
    }))
    return { ...batch, events: batch.events.map(eventOf) }
  }

  const checked: HubCalls = {
    async report({ sessionId, batch }) {
      if (readOr('report', text, sessionId, () => null)) await calls.report({ sessionId, batch: batchOf(batch) })
    },
    stream: async (sent) => calls.stream(read('stream', z.object({ sessionId: text, text }), sent)),
    async observe(sent) {
      const all = read('observe', observation, sent)
      const summaries = all.summaries.flatMap((one) => readOr('summary', summary, one, () => []))
      // A session that cannot be read has not ended.
      await calls.observe({ summaries, complete: all.complete && summaries.length === all.summaries.length })
    },
    async callTool({ sessionId, call }) {
      const head = toolCall.safeParse(call).data
      const input = head && tools[head.name].input.safeParse(call.input).data
      if (!input) return { isError: true, text: 'Refused: that input is not valid.' }
      return calls.callTool({ sessionId: read('callTool', text, sessionId), call: { ...head, input } as ToolCall })
    },
    worktreesRemoved: async (sent) =>
      calls.worktreesRemoved(read('worktreesRemoved', z.object({ paths: z.array(text) }), sent)),
    readFile: async (sent) => calls.readFile(read('readFile', fileOrder, sent)),
    showTerminal: (sent) =>
      calls.showTerminal({
        viewerId: sent.viewerId,
        frame: readOr('frame', frame, sent.frame, (problem) => ({ type: 'ended' as const, problem })),
      }),
  }

  return speak<Commands>(socket, checked, cut, {
    problem: (sent) => readOr('problem', problem, sent, (why) => why),
    answer(name, sent) {
      const shape = answerShapes[name]
      return shape && read(name, shape, sent)
    },
  })
}
