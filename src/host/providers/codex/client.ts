import type { Answer } from '../../../protocol/session-events.ts'
import { asObject, asText, type Json } from '../json.ts'
import type { Calls } from './generated.ts'
import type { Ask, ServerRequest } from './requests.ts'

/** `error` is '' when the call succeeded. */
export type Then = (result: Json, error: string) => void

/** A message that the server sends on its own. It is a request if it waits for an answer. */
export interface Incoming {
  method: string
  params: Json
  request?: ServerRequest
}

export const inputOf = (...texts: string[]): Calls['turn/start']['input'] =>
  texts.map((text) => ({ type: 'text', text, text_elements: [] }))

/**
 * A client of Codex's app-server, be that a run's, a terminal's or the shared daemon. What it sends is typed, and what
 * it reads is not, so that other versions of Codex work too. It has no clock, and ids count up from 1, so a replay pairs
 * the same answers with the same calls.
 */
export function createClient(send: (message: Json) => void) {
  const waiting = new Map<unknown, Then | undefined>()
  /** Those that have started and not completed, each with its `threadId`. */
  const items = new Map<string, Json>()
  let lastId = 0

  function call<Method extends keyof Calls>(method: Method, params: Calls[Method], then?: Then) {
    waiting.set(++lastId, then)
    send({ id: lastId, method, params })
  }

  function settle({ id, result, error }: Json): undefined {
    const then = waiting.get(id)
    waiting.delete(id)
    then?.(asObject(result), error ? asText(asObject(error).message) || JSON.stringify(error) : '')
  }

  function noteItem(threadId: string, item: Json, done: boolean) {
    if (done) items.delete(`${threadId} ${item.id}`)
    else items.set(`${threadId} ${item.id}`, { ...item, threadId })
  }

  /** Adds to what the model reads next. Unlike a turn's input it starts nothing, and `$skill` in it stays text. */
  function inject(threadId: string, texts: string[], then: Then) {
    const items = texts.map((text) => ({ type: 'message', role: 'user', content: [{ type: 'input_text', text }] }))
    call('thread/inject_items', { threadId, items }, then)
  }

  return {
    call,
    inject,
    noteItem,
    openItems: () => [...items.values()],
    isWaiting: () => waiting.size > 0,

    /** `unwanted` are the notifications that the server is not to send. */
    greet(then: Then, unwanted?: string[]) {
      const clientInfo = { name: 'thorp', title: null, version: '1' }
      const capabilities = { experimentalApi: true, requestAttestation: false, optOutNotificationMethods: unwanted }
      call('initialize', { clientInfo, capabilities }, (result, error) => {
        if (!error) send({ method: 'initialized' })
        then(result, error)
      })
    },

    /** Loads a thread with the settings that would start one. `thread/resume` itself takes no `environments`. */
    resume(threadId: string, { environments, ...settings }: Calls['thread/start'], then: Then) {
      call('thread/resume', { ...settings, threadId, excludeTurns: true }, (result, error) => {
        if (error) return then(result, error)
        call('thread/settings/update', { threadId, environments }, (_, error) => then(result, error))
      })
    },

    /** Takes each of the server's messages, and gives back all but the answers to calls. */
    receive(message: Json): Incoming | undefined {
      const [method, params] = [asText(message.method), asObject(message.params)]
      if (!method) return settle(message)
      const threadId = asText(params.threadId)
      const done = method === 'item/completed'
      if (done || method === 'item/started') noteItem(threadId, asObject(params.item), done)
      if (!('id' in message)) return { method, params }
      const item = items.get(`${threadId} ${params.itemId}`)
      return { method, params, request: { rpcId: message.id, method, params, item } }
    },

    /** For a thread whose news no longer comes. */
    forgetItems(threadId: string) {
      for (const item of items.values()) if (item.threadId === threadId) noteItem(threadId, item, true)
    },

    /** Starts a turn, or joins the one under way. `id` comes back as the item's `clientId` once the model has it. */
    say: (threadId: string, text: string, id?: string, then?: Then) =>
      call('turn/start', { threadId, input: inputOf(text), clientUserMessageId: id }, then),

    /** A decision cannot carry a reason, so the reason is sent first as a message. A sub-agent cannot be sent one. */
    answer({ request, rpcId, threadId, resultOf }: Ask, answer: Answer, then?: Then) {
      function reply() {
        send({ id: rpcId, result: resultOf(answer) })
        then?.({}, '')
      }
      if (answer.type !== 'deny' || !answer.reason || request.subagentId) return reply()
      inject(threadId, [`The owner denied that: ${answer.reason}`], reply)
    },

    /** Codex takes this for a denial. */
    refuse: ({ rpcId }: ServerRequest) =>
      send({ id: rpcId, error: { code: -32601, message: 'Nobody can answer this here.' } }),

    /** An interrupt leaves a thread's commands running. */
    endCommands: (threadId: string, then?: Then) => call('thread/backgroundTerminals/clean', { threadId }, then),
  }
}

export type Client = ReturnType<typeof createClient>
