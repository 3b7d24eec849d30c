import type { Api } from '../../protocol/client.ts'
import type { Attachment } from '../../protocol/model.ts'
import { toProblem } from '../../protocol/problem.ts'
import type { Mirror } from './mirror.ts'
import { retryLater } from './retry.ts'
import { save, savedUnder } from './saved.ts'
import { applyChange, type Outgoing, type Place } from './state.ts'

export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join('-')

/**
 * Sends messages one at a time, in order, each with one key however often and by whichever tab it is tried.
 * What a closed tab left unsent goes with the next one that opens.
 */
export function createOutbox(api: Api, mirror: Mirror) {
  const { store } = mirror
  const change = (next: (outbox: Outgoing[]) => Outgoing[]) =>
    store.setState(({ outbox }) => ({ outbox: next(outbox) }))
  const remove = (key: string) => change((outbox) => outbox.filter((item) => item.key !== key))
  const mark = (key: string, problem: Outgoing['problem']) =>
    change((outbox) => outbox.map((item) => (item.key === key ? { ...item, problem } : item)))
  let sending = false
  let cancelRetry: (() => void) | undefined

  const prefix = `thorp.outbox.${store.getState().me.id}.`
  const saved = savedUnder(prefix).map(([, item]): Outgoing => JSON.parse(item))
  change(() => saved.sort((a, b) => a.createdAt - b.createdAt))
  store.subscribe(({ outbox }, { outbox: before }) => {
    if (outbox === before) return
    // A full storage must not keep a message from being sent.
    queueMicrotask(() => {
      for (const item of before) if (!outbox.includes(item)) save(prefix + item.key, undefined)
      for (const item of outbox) if (!before.includes(item)) save(prefix + item.key, JSON.stringify(item))
    })
  })

  function flush() {
    const next = store.getState().outbox.find(({ problem }) => !problem)
    if (sending || !next) return
    sending = true
    cancelRetry?.()
    const { key, text, channelId, threadId, from, queue, plan, compare, model, effort } = next
    const attachments = next.attachments.map(({ id }) => id)
    mirror
      .fetch(
        () =>
          api.messages.post({
            channel: channelId,
            thread: threadId ?? undefined,
            text,
            key,
            attachments,
            from,
            queue,
            plan,
            compare,
            model,
            effort,
          }),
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
          cancelRetry = retryLater(problem, flush)
          if (cancelRetry) return
          mark(key, problem)
          flush()
        },
      )
  }

  return {
    flush,
    remove,
    send(
      { channelId, threadId }: Place,
      text: string,
      attachments: Attachment[],
      how: Pick<Outgoing, 'from' | 'queue' | 'plan' | 'compare' | 'model' | 'effort'> = {},
    ) {
      const key = newKey()
      change((outbox) => [
        ...outbox,
        { channelId, threadId, text, attachments, ...how, key, createdAt: Date.now(), problem: null },
      ])
      flush()
    },
    resend(key: string) {
      mark(key, null)
      flush()
    },
  }
}
