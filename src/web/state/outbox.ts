import type { Api } from '../../protocol/client.ts'
import type { Attachment } from '../../protocol/model.ts'
import { toProblem } from '../../protocol/problem.ts'
import type { Mirror } from './mirror.ts'
import { applyChange, type Outgoing, type Place } from './state.ts'

const STORAGE_KEY = 'thorp.outbox'
const RETRY_MS = 3000

export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join('-')

/** Sends messages one at a time, in order, each with one key however often it is tried. It outlives a reload. */
export function createOutbox(api: Api, mirror: Mirror) {
  const { store } = mirror
  const change = (next: (outbox: Outgoing[]) => Outgoing[]) =>
    store.setState(({ outbox }) => ({ outbox: next(outbox) }))
  const remove = (key: string) => change((outbox) => outbox.filter((item) => item.key !== key))
  const mark = (key: string, problem: Outgoing['problem']) =>
    change((outbox) => outbox.map((item) => (item.key === key ? { ...item, problem } : item)))
  let sending = false
  let retry: ReturnType<typeof setTimeout> | undefined

  change(() => JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? '[]'))
  store.subscribe(({ outbox }, before) => {
    if (outbox !== before.outbox) queueMicrotask(() => sessionStorage.setItem(STORAGE_KEY, JSON.stringify(outbox)))
  })

  function flush() {
    const next = store.getState().outbox.find(({ problem }) => !problem)
    if (sending || !next) return
    sending = true
    clearTimeout(retry)
    const { key, text, channelId, threadId } = next
    const attachments = next.attachments.map(({ id }) => id)
    mirror
      .fetch(
        () => api.messages.post({ channel: channelId, thread: threadId ?? undefined, text, key, attachments }),
        (state, { message, runs }) =>
          runs.reduce(
            (all, run) => applyChange(all, { type: 'run', run }),
            applyChange(state, { type: 'message', message }),
          ),
      )
      .then(
        () => {
          sending = false
          remove(key)
          flush()
        },
        (error) => {
          sending = false
          const problem = toProblem(error)
          if (problem.code === 'unreachable') retry = setTimeout(flush, RETRY_MS)
          else {
            mark(key, problem)
            flush()
          }
        },
      )
  }

  return {
    flush,
    remove,
    send({ channelId, threadId }: Place, text: string, attachments: Attachment[]) {
      const key = newKey()
      change((outbox) => [
        ...outbox,
        { channelId, threadId, text, attachments, key, createdAt: Date.now(), problem: null },
      ])
      flush()
    },
    resend(key: string) {
      mark(key, null)
      flush()
    },
  }
}
