import { type Api, createApi } from '../protocol/client.ts'
import type { DeskRequest } from '../protocol/model.ts'
import { ProblemError } from '../protocol/problem.ts'
import type { Buddy } from '../protocol/village.ts'
import { read, send, type Target } from './connect.ts'
import { printError } from './output.ts'

type Answer = { ok: boolean; body: string }

type Item = Buddy & DeskRequest

const notIn = (others: Item[], keyOf: (item: Item) => string) => (item: Item) =>
  !others.some((other) => keyOf(other) === keyOf(item))

const requestKey = ({ id, kind, runId, sessionId, summary }: DeskRequest) =>
  kind === 'confirmation' ? summary : runId || !sessionId ? id : `${sessionId} ${summary}`

/** The team's list and this machine's as one. Of a request in both, a person must judge the machine's own account. */
const MERGED: Record<string, (there: Item[], here: Item[]) => Item[]> = {
  '/api/sessions/list': (there, here) => [...there, ...here.filter(notIn(there, ({ id }) => id))],
  '/api/desk/list': (there, here) => [...there.filter(notIn(here, requestKey)), ...here],
}

/** A call that takes longer may be waiting for this machine's owner. */
const SLOW_MS = 500

const ON_THIS_MACHINE = /^\/api\/(?:sessions\/(?!share$)|desk\/)/

/**
 * The API on a machine that has joined a hub. All calls go to the team's hub, except those about this machine's own
 * Thorp and sessions. Those work even if the hub is down or is not told of the sessions.
 */
export function joinedApi(own: Target, team: () => Target): Api {
  return createApi(async (path, body) => {
    const call = async (target: Target): Promise<Answer> => read(target, await send(target, path, body))

    async function ask(target: Target): Promise<Answer> {
      if (target === own) return call(own)
      const over = new AbortController()
      const show = async () => (await import('./confirm.ts')).showConfirmationsUntil(own, over.signal)
      const timer = setTimeout(show, SLOW_MS)
      return call(target).finally(() => {
        clearTimeout(timer)
        over.abort()
      })
    }

    if (path.startsWith('/api/system/')) return ask(own)
    if (!ON_THIS_MACHINE.test(path)) return ask(team())
    const here = await ask(own).catch((error: unknown) =>
      error instanceof ProblemError ? undefined : Promise.reject(error),
    )
    const merge = MERGED[path]
    if (!merge)
      return here && (here.ok || !JSON.parse(here.body).problem.code.startsWith('noSuch')) ? here : ask(team())
    const there = await ask(team()).catch((error: unknown) => {
      if (!here?.ok || !(error instanceof ProblemError)) throw error
      printError(`${error.message}\nOnly this machine's own are listed.`)
      return { ok: true, body: '[]' }
    })
    if (!there.ok || !here?.ok) return there
    return { ok: true, body: JSON.stringify(merge(JSON.parse(there.body), JSON.parse(here.body))) }
  })
}
