import { chmodSync, mkdirSync, statSync, truncateSync } from 'node:fs'
import { DatabaseSync } from '@photostructure/sqlite'
import { ProblemError } from '../protocol/problem.ts'
import type { Home } from './home.ts'

/** Locks the data folder for this process. SQLite uses the operating system's locks, so even `kill -9` frees it. */
export function lock(home: Home): () => void {
  mkdirSync(home.privateDir, { recursive: true })
  chmodSync(home.privateDir, 0o700)
  // A lock's file is empty. Anything in it is damage, and would keep SQLite from taking it.
  if (statSync(home.lock, { throwIfNoEntry: false })?.size) truncateSync(home.lock)
  const database = new DatabaseSync(home.lock)
  try {
    database.exec('pragma journal_mode = memory; begin exclusive')
  } catch {
    database.close()
    throw new ProblemError('alreadyRunning', { home: home.root })
  }
  return () => database.close()
}
