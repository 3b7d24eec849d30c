import type { Problem } from '../../../../protocol/problem.ts'
import type { SessionRequest } from '../../../../protocol/session-events.ts'
import { indented, summarize } from '../../display.ts'
import { asText } from '../../json.ts'
import { product } from '../product.ts'
import { type Ask, askOf, questionRequest, type ServerRequest } from '../requests.ts'
import type { Served } from './daemon.ts'
import type { Thread } from './thread.ts'

export const answerIn: Problem = { code: 'externalAnswerThere', params: { name: product.name } }

/** A request, and the daemon's call that an answer settles if there is one. */
export interface Wait {
  request: SessionRequest
  ask?: Ask
}

const attention = (id: string, summary: string, subagentId?: string): Wait => ({
  request: { id, kind: 'attention', summary: summarize(summary), answerIn, ...(subagentId && { subagentId }) },
})

function waitOf(sent: ServerRequest, thread: Thread, cwd: string, subagentId?: string): Wait {
  const { rpcId, method, params } = sent
  // The daemon's own ids start again with each daemon.
  const id = `${asText(params.itemId) || asText(params.turnId)}-${rpcId}`
  const ask = askOf(id, sent, { cwd, subagentId })
  if (ask) return { request: ask.request, ask }
  // The edit's diff was sent before Thorp subscribed. The rollout has the patch, or only the script that made it.
  const { open } = thread.digest()
  const patch = open.get(asText(params.itemId))
  const shown = method === 'item/fileChange/requestApproval' ? (patch ?? [...open.values()].at(-1)) : undefined
  if (!shown?.call) return attention(id, asText(params.message), subagentId)
  const { name, input } = shown.call
  const recorded = { type: 'tool', name, input: asText(input) || indented(input) } as const
  const edit = askOf(id, sent, { cwd, subagentId, recorded })
  if (!edit) return attention(id, '', subagentId)
  const request = { ...edit.request, summary: shown.tool.summary }
  return patch ? { request, ask: edit } : { request: { ...request, answerIn } }
}

/** The requests that hold up a thread on the daemon. A rollout alone does not tell a request from a slow tool. */
export function waitsOf(thread: Thread, { pending, unexplained, cwd }: Served, subagentId?: string): Wait[] {
  if (!unexplained) return [...pending.values()].map((each) => waitOf(each, thread, cwd, subagentId))
  const last = [...thread.digest().open.values()].at(-1)?.tool
  return [attention(`wait-${last?.id ?? thread.id}`, last?.summary ?? '', subagentId)]
}

/** Questions that Codex does not wait for. They stay open until the next message. */
export const questionsOf = (thread: Thread, answerable: boolean): Wait[] =>
  thread.digest().asked.map(({ id, questions }) => ({
    request: { ...questionRequest(id, questions), ...(!answerable && { answerIn }) },
  }))
