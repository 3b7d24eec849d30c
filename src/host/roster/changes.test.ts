import { rmSync, statSync, truncateSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { bareHome, makeRepo, scratch, writeFiles } from '../../../test/support/scratch.ts'
import { uncommitted } from './changes.ts'

function checkout() {
  const { dir, remove } = scratch()
  onTestFinished(remove)
  const [repo, { env }] = [join(dir, 'repo'), bareHome(dir)]
  return { repo, git: makeRepo(repo, env), diff: () => uncommitted(repo, join(dir, 'scratch'), env) }
}

test('a huge new file is not read, and the diff says that it is cut', async () => {
  const { repo, diff } = checkout()
  writeFiles(repo, { data: '', notes: 'new\n' })
  truncateSync(join(repo, 'data'), 20_000_000)
  const { patch, truncated } = await diff()
  expect([patch.match(/^diff --git .*/gm), truncated]).toEqual([['diff --git a/notes b/notes'], true])
})

test('an edit that keeps the size, in the second in which the index was written, is shown', async () => {
  const { repo, git, diff } = checkout()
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
  expect((await diff()).patch).toContain('+5')
})

test('a folder that is outside git, or gone, is not said to have no changes', async () => {
  const { repo, diff } = checkout()
  rmSync(join(repo, '.git'), { recursive: true })
  await expect(diff()).rejects.toMatchObject({ problem: { code: 'changesOutsideGit' } })
  rmSync(repo, { recursive: true })
  await expect(diff()).rejects.toMatchObject({ problem: { code: 'folderMissing' } })
})
