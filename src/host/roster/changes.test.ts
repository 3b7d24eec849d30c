import { statSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { bareHome, makeRepo, scratch, writeFiles } from '../../../test/support/scratch.ts'
import { uncommitted } from './changes.ts'

test('an edit that keeps the size, in the second in which the index was written, is shown', async () => {
  const { dir, remove } = scratch()
  onTestFinished(remove)
  const [repo, { env }] = [join(dir, 'repo'), bareHome(dir)]
  const git = makeRepo(repo, env)
  const backdate = (name) => utimesSync(join(repo, name), 1_700_000_000, 1_700_000_000)
  function write(text) {
    writeFiles(repo, { limit: text })
    backdate('limit')
    return Math.floor(statSync(join(repo, 'limit')).ctimeMs / 1000)
  }
  // Git also compares the second of a file's last change, which cannot be set.
  for (let same = false; !same; ) {
    const staged = write('3\n')
    git('add', 'limit')
    git('commit', '--allow-empty', '-m', 'Set the limit')
    same = write('5\n') === staged
  }
  backdate('.git/index')
  expect((await uncommitted(repo, join(dir, 'scratch'), env)).patch).toContain('+5')
})
