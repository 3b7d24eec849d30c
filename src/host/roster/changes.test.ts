import { utimesSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, onTestFinished, test } from 'vitest'
import { bareHome, makeRepo, scratch, writeFiles } from '../../../test/support/scratch.ts'
import { uncommitted } from './changes.ts'

test('an edit that keeps the size, in the second in which the index was written, is shown', async () => {
  const { dir, remove } = scratch()
  onTestFinished(remove)
  const [repo, { env }] = [join(dir, 'repo'), bareHome(dir)]
  const git = makeRepo(repo, env)
  const backdate = (name) => utimesSync(join(repo, name), 1_700_000_000, 1_700_000_000)
  // A file's change time cannot be set, so both writes are made early in one second.
  await sleep(1020 - (Date.now() % 1000))
  writeFiles(repo, { limit: '3\n' })
  backdate('limit')
  git('add', 'limit')
  writeFiles(repo, { limit: '5\n' })
  for (const name of ['limit', '.git/index']) backdate(name)
  expect((await uncommitted(repo, join(dir, 'scratch'), env)).patch).toContain('+5')
})
