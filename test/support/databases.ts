import { join } from 'node:path'
import { afterAll, beforeEach } from 'vitest'
import { openDatabase } from '../../src/hub/store/open.ts'
import { postgresMissing, startPostgres } from './postgres.ts'
import { scratch } from './scratch.ts'

export const ENGINES = ['SQLite', 'PostgreSQL']

/** In a suite: skips its tests, and says why, if one of these engines is missing. */
export const needs = (...engines) =>
  beforeEach(({ skip }) => skip(engines.includes('PostgreSQL') && postgresMissing !== '', postgresMissing))

/** Gives a test file empty databases, and clears them away after it. */
export function useDatabases() {
  const { dir, remove } = scratch()
  const stores = []
  let server
  let count = 0
  const postgres = () => (server ??= startPostgres())
  afterAll(async () => {
    for (const store of stores) await store.close()
    await (await server)?.close()
    remove()
  })
  return {
    postgres,
    newPath: () => join(dir, `file${++count}`),
    create: async (engine) => ({
      file: join(dir, `thorp${++count}.db`),
      url: engine === 'PostgreSQL' ? await (await postgres()).createDatabase() : undefined,
    }),
    async open(source, { onCommit = () => {}, ...callbacks } = {}) {
      const store = await openDatabase({ onStandBy() {}, onLost() {}, ...source, ...callbacks }, Date.now, onCommit)
      let closed
      const once = { ...store, close: () => (closed ??= store.close()) }
      stores.push(once)
      return once
    },
  }
}

export const person = (id, more = {}) => ({ id, name: id, role: 'member', createdAt: 1, ...more })
