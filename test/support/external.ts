import { expect, onTestFinished, vi } from 'vitest'
import { createExternals } from '../../src/host/external/index.ts'
import { startMachine } from './external-machine.ts'

/** Watches a machine's sessions, and keeps every summary that is reported. */
export async function watchExternals(options) {
  const externals = createExternals(options)
  const reports = []
  reports.unshift(...(await externals.watch((summary) => reports.push(summary))))
  const all = () => [...new Map(reports.map((summary) => [summary.id, summary])).values()]
  const live = () => all().filter(({ state }) => state.activity !== 'exited')
  return {
    externals,
    reports,
    all,
    live,
    /** Waits until the session that was reported last matches, and gives it. */
    async sees(shape) {
      const matching = () => {
        expect(reports.at(-1)).toMatchObject(shape)
        return reports.at(-1)
      }
      return vi.waitFor(matching, { timeout: 60_000, interval: 25 })
    },
  }
}

/** A machine that is watched, for one test. */
export async function watchedMachine(finished = onTestFinished) {
  const machine = await startMachine()
  const watched = await watchExternals(machine.options)
  finished(async () => {
    await watched.externals.close()
    machine.close()
  })
  return { ...machine, ...watched }
}

export const is = (status, state = {}, summary = {}) => ({ ...summary, state: { status, ...state } })

/** A step at which the model never answers. */
export const forever = () => new Promise(() => {})
