import { type Api, createApi } from '../protocol/client.ts'
import type { DeskRequest } from '../protocol/model.ts'
import { ProblemError } from '../protocol/problem.ts'
import type { Buddy } from '../protocol/village.ts'
import { read, send, type Target } from './connect.ts'
import { printError } from './output.ts'

type Answer = { ok: boolean; body: string }

/** Two lists as one: the team's, and what it does not have of this machine's. */
const MERGED: Record<string, (item: Buddy & DeskRequest) => string> = {
  '/api/sessions/list': ({ id }) => id,
  '/api/desk/list': ({ id, runId, sessionId, summary }) => (runId || !sessionId ? id : `${sessionId} ${summary}`),
}

const ON_THIS_MACHINE = /^\/api\/(?:sessions\/(?!share$)|desk\/)/

/**
 * The API on a machine that has joined a hub. The team's hub takes all calls but those about this machine's own
 * Thorp and sessions, which need neither the hub nor its being told of them.
 */
export function joinedApi(own: Target, team: () => Target): Api {
  return createApi(async (path, body) => {
    const ask = async (target: Target): Promise<Answer> => read(target, await send(target, path, body))
    if (path.startsWith('/api/system/')) return ask(own)
    if (!ON_THIS_MACHINE.test(path)) return ask(team())
    const here = await ask(own).catch((error: unknown) =>
      error instanceof ProblemError ? undefined : Promise.reject(error),
    )
    const keyOf = MERGED[path]
    if (!keyOf)
      return here && (here.ok || !JSON.parse(here.body).problem.code.startsWith('noSuch')) ? here : ask(team())
    const there = await ask(team()).catch((error: unknown) => {
      if (!here?.ok || !(error instanceof ProblemError)) throw error
      printError(`${error.message}\nOnly this machine's own are listed.`)
      return here
    })
    if (!there.ok || !here?.ok) return there
    const items = [there, here].flatMap((answer) => JSON.parse(answer.body))
    return {
      ok: true,
      body: JSON.stringify(
        items.filter((item, index) => items.findIndex((other) => keyOf(other) === keyOf(item)) === index),
      ),
    }
  })
}
