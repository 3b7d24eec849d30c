import { setTimeout as sleep } from 'node:timers/promises'
import { errorOf, ProblemError } from '../../protocol/problem.ts'
import type { Ability, SessionSummary } from '../../protocol/village.ts'
import { checkAnswer } from '../providers/answers.ts'
import { createDetection } from '../providers/detection.ts'
import type { Finder, FinderContext, Places } from '../providers/finder.ts'
import { providers } from '../providers/index.ts'
import type { Externals } from '../sessions/sources.ts'
import { messageIdOf, openOutboxes } from './outbox.ts'
import { type Tracked, track } from './tracker.ts'

const LIFE_CHECK_MS = 1000
/** How long the end of a session that has been stopped may take to show. */
const END_MS = 10_000

/** The sessions on this machine that Thorp did not start. */
export function createExternals({ stateDir, dataDir, env }: Places): Externals {
  const outboxes = openOutboxes(stateDir)
  const sessions = new Map<string, Tracked>()
  const listeners = new Set<(summary: SessionSummary) => void>()
  let finders: Finder[] | undefined
  let lifeCheck: NodeJS.Timeout | undefined
  let closed = false

  function report(summary: SessionSummary) {
    for (const listener of listeners) listener(summary)
  }

  function checkLife() {
    for (const finder of finders ?? []) finder.checkLife()
  }

  const context: FinderContext = {
    env,
    dataDir,
    cli: async (provider) => (await createDetection(env).choose(provider, 'auto')).cli,

    changed(found) {
      const known = sessions.get(found.id)
      if (known || closed) return known?.update()
      const tracked = track(found, outboxes, report)
      sessions.set(found.id, tracked)
      lifeCheck ??= setInterval(checkLife, LIFE_CHECK_MS)
      report(tracked.summary())
    },

    ended({ id }, abruptly) {
      const tracked = sessions.get(id)
      sessions.delete(id)
      if (sessions.size === 0) {
        clearInterval(lifeCheck)
        lifeCheck = undefined
      }
      tracked?.end(abruptly)
    },
  }

  async function start() {
    finders ??= closed ? [] : Object.values(providers).flatMap(({ findExternal }) => findExternal?.(context) ?? [])
    await Promise.all(finders.map(({ ready }) => ready))
  }

  async function allowing(ability: Ability, id: string): Promise<Tracked> {
    await start()
    const tracked = sessions.get(id)
    if (!tracked) throw new ProblemError('externalGone')
    const { ok, note } = tracked.summary().can[ability]
    if (!ok && note) throw errorOf(note)
    return tracked
  }

  return {
    async watch(onChange) {
      await start()
      listeners.add(onChange)
      return [...sessions.values()].map((tracked) => tracked.summary())
    },

    async send(id, key, text) {
      if (!text.trim()) throw new ProblemError('externalMessageEmpty')
      const tracked = await allowing('message', id)
      const outbox = outboxes.of(id)
      const deliveryNow = () => (outbox.deliveryOf(key) === 'delivered' ? 'delivered' : 'sent')
      if (outbox.deliveryOf(key)) return deliveryNow()
      outbox.add({ id: key, text }, Date.now())
      outbox.advance(key, 'sent')
      try {
        // Recorded first, so that not even a crash can lead to a second copy.
        outboxes.save()
        await tracked.found.send(messageIdOf(id, key), text)
      } catch (error) {
        outbox.remove(key)
        outboxes.save()
        throw error
      } finally {
        tracked.update()
      }
      return deliveryNow()
    },

    outboxOf: async (id) => outboxes.of(id),

    async dismiss(id, messageId) {
      if (outboxes.of(id).remove(messageId)) outboxes.save()
      sessions.get(id)?.update()
    },

    async answer(id, requestId, answer) {
      const { found, summary } = await allowing('answer', id)
      const request = summary().state.requests.find((open) => open.id === requestId)
      if (!request) throw new ProblemError('noSuchRequest', { id: requestId })
      checkAnswer(request, answer)
      await found.answer?.(requestId, answer)
    },

    interrupt: async (id) => (await allowing('interrupt', id)).found.interrupt?.(),

    async stop(id) {
      const tracked = await allowing('stop', id)
      tracked.expectEnd(true)
      try {
        await tracked.found.stop()
        checkLife()
        const late = await Promise.race([tracked.ended, sleep(END_MS, true, { ref: false })])
        if (late && sessions.get(id) === tracked)
          throw new ProblemError('externalNotStopped', { name: providers[tracked.found.provider].name })
      } finally {
        tracked.expectEnd(false)
      }
    },

    isLive: async ({ provider, providerSessionId }) => providers[provider].isLive?.(env, providerSessionId) ?? false,

    async close() {
      closed = true
      clearInterval(lifeCheck)
      for (const owned of [...(finders ?? []), ...sessions.values()]) owned.close()
      sessions.clear()
    },
  }
}
