import type { Problem } from '../../../../protocol/problem.ts'
import type { Answer, SessionRequest } from '../../../../protocol/session-events.ts'
import { indented, summarize } from '../../display.ts'
import { asText, type Json } from '../../json.ts'
import { product } from '../product.ts'
import { askOf, questionRequest } from '../requests.ts'
import type { Pending, Served } from './daemon.ts'
import type { Thread } from './thread.ts'

export const answerIn: Problem = { code: 'externalAnswerThere', params: { name: product.name } }

/** A request, and the daemon's call that an answer settles if there is one. */
export interface Wait {
  request: SessionRequest
  call?: { rpcId: unknown; resultOf(answer: Answer): Json }
}

const attention = (id: string, summary: string): Wait => ({
  request: { id, kind: 'attention', summary: summarize(summary), answerIn },
})

function waitOf({ rpcId, method, params, item }: Pending, thread: Thread, cwd: string): Wait {
  // The daemon's own ids start again with each daemon.
  const id = `${asText(params.itemId) || asText(params.turnId)}-${rpcId}`
  const ask = askOf(id, method, params, item ?? {}, cwd)
  if (!ask) return attention(id, asText(params.message))
  const call = { rpcId, resultOf: ask.resultOf }
  if (item || ask.request.kind !== 'permission' || ask.request.subject.type !== 'edit') {
    return { request: ask.request, call }
  }
  // The diff went by before Thorp came. The rollout has the patch, or only the script that made it.
  const { open } = thread.digest()
  const patch = open.get(asText(params.itemId))
  const shown = patch ?? [...open.values()].at(-1)
  if (!shown?.call) return attention(id, '')
  const { name, input } = shown.call
  const subject = { type: 'tool', name, input: asText(input) || indented(input) } as const
  const request = { ...ask.request, subject, summary: shown.tool.summary }
  return patch ? { request, call } : { request: { ...request, answerIn } }
}

/** The requests that hold up a thread on the daemon. A rollout alone does not tell a request from a slow tool. */
export function waitsOf(thread: Thread, { pending, unexplained, cwd }: Served): Wait[] {
  if (!unexplained) return [...pending.values()].map((each) => waitOf(each, thread, cwd))
  const last = [...thread.digest().open.values()].at(-1)?.tool
  return [attention(`wait-${last?.id ?? thread.id}`, last?.summary ?? '')]
}

/** Questions that hold nothing up, and stay until the next message. */
export const questionsOf = (thread: Thread, answerable: boolean): Wait[] =>
  thread.digest().asked.map(({ id, questions }) => ({
    request: { ...questionRequest(id, questions), ...(!answerable && { answerIn }) },
  }))
