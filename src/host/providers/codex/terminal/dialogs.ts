import type { Problem } from '../../../../protocol/problem.ts'
import type { Answer, Question } from '../../../../protocol/session-events.ts'
import { asText, type Json } from '../../json.ts'
import type { TerminalWire } from '../../terminal-provider.ts'
import type { Client } from '../client.ts'
import { product } from '../product.ts'
import { type Ask, askOf, asyncQuestionsOf, asyncReply, questionRequest, type ServerRequest } from '../requests.ts'
import type { Thread } from './threads.ts'

const IN_TERMINAL: Problem = { code: 'terminalDialog', params: { name: product.name } }

export const by = ({ id, kind }: Thread) => (kind === 'own' ? {} : { subagentId: id })

/** What Codex waits on a person for. It tells every client of a request, and of the first answer to it. */
export function createDialogs(cwd: string, wire: TerminalWire, client: Client, say: (text: string) => void) {
  const asks = new Map<string, { thread: Thread; rpcId?: unknown; ask?: Ask }>()
  /** Questions that do not hold up Codex. */
  const questions = new Map<string, Question[]>()
  let serial = 0

  function close(id: string) {
    if (asks.delete(id) || questions.delete(id)) wire.emit({ type: 'request-closed', id })
  }

  function closeAll(ids: Iterable<string>) {
    for (const id of ids) close(id)
  }

  const asksOf = (thread: Thread) => [...asks].filter(([, it]) => it.thread === thread)

  return {
    isOpen: () => asks.size > 0,
    onResolved: (rpcId: unknown) => close(`request-${rpcId}`),
    dropQuestions: () => closeAll(questions.keys()),

    onRequest(thread: Thread, sent: ServerRequest) {
      const { rpcId } = sent
      const id = `request-${rpcId}`
      const ask = askOf(id, sent, { cwd, ...by(thread) })
      if (!ask && !thread.waits) return
      const request = ask?.request ?? { id, kind: 'attention', summary: product.name, answerIn: IN_TERMINAL }
      wire.emit({ type: 'request-opened', request: { ...request, ...by(thread) } })
      closeAll(asksOf(thread).flatMap(([other, it]) => (it.rpcId === undefined ? other : [])))
      asks.set(id, { thread, rpcId, ask })
    },

    /** Whether a message asks something. */
    onMessage(item: Json): boolean {
      const [id, asked] = [`question-${asText(item.id)}`, asyncQuestionsOf(item)]
      if (asked.length === 0) return false
      questions.set(id, asked)
      wire.emit({ type: 'request-opened', request: questionRequest(id, asked) })
      return true
    },

    /** Of a thread that could not be joined, only its flag says that it waits. */
    check(thread: Thread) {
      const open = asksOf(thread)
      const over = thread.status !== 'active'
      closeAll(open.flatMap(([id, { rpcId }]) => (over || (rpcId === undefined && !thread.waits) ? id : [])))
      if (!thread.waits || thread.joined !== 'no' || thread.kind === 'unread' || open.length > 0) return
      const id = `dialog-${++serial}`
      asks.set(id, { thread })
      const request = { id, kind: 'attention', summary: product.name, answerIn: IN_TERMINAL, ...by(thread) } as const
      wire.emit({ type: 'request-opened', request })
    },

    answer(id: string, answer: Answer) {
      const ask = asks.get(id)?.ask
      if (ask) client.answer(ask, answer)
      else say(asyncReply(questions.get(id) ?? [], answer))
    },
  }
}
