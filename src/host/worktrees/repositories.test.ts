import { rmSync } from 'node:fs'
import { expect, test } from 'vitest'
import { project } from '../../../test/support/project.ts'
import { gitIn, writeFiles } from '../../../test/support/scratch.ts'

const cloneWith =
  (...flags) =>
  (p) => {
    rmSync(p.root, { recursive: true })
    p.remoteGit('config', 'uploadpack.allowFilter', 'true')
    gitIn(p.home, p.env)('clone', '-q', ...flags, `file://${p.origin}`, p.root)
  }

const SETTINGS = {
  'alias.status': '!false',
  'branch.autoSetupMerge': 'always',
  'branch.sort': '-committerdate',
  'column.ui': 'always',
  'commit.cleanup': 'strip',
  'core.abbrev': '4',
  'core.autocrlf': 'input',
  'core.logAllRefUpdates': 'false',
  'diff.ignoreSubmodules': 'all',
  'diff.relative': 'true',
  'diff.renames': 'copies',
  'log.showSignature': 'true',
  'merge.ff': 'only',
  'merge.verifySignatures': 'true',
  'push.autoSetupRemote': 'true',
  'remote.pushDefault': 'nowhere',
  'safe.bareRepository': 'explicit',
  'status.branch': 'true',
  'status.showStash': 'true',
  'versionsort.suffix': '-rc',
}

test.each([
  ['is shallow', cloneWith('--depth=1')],
  ['is partial and sparse', cloneWith('--filter=blob:none', '--sparse')],
  ['calls its remote upstream', cloneWith('--origin=upstream')],
  [
    'has a detached HEAD, and tags named as branches',
    (p) => {
      for (const name of ['main', 'origin/main', 'claude/task', 'claude/raise-limit']) p.git('tag', name)
      p.git('checkout', '-q', '--detach')
    },
  ],
  [
    'is ahead of its remote, and in the middle of a merge',
    (p) => {
      writeFiles(p.root, { private: 'p' })
      p.git('add', '-A')
      p.git('commit', '-qm', 'Not pushed')
      writeFiles(p.root, { '.git/MERGE_HEAD': `${p.git('rev-parse', 'HEAD~')}\n` })
    },
  ],
  [
    'has many personal settings',
    (p) => {
      for (const setting of Object.entries(SETTINGS)) p.git('config', '--global', ...setting)
    },
  ],
])('a thread goes from the fetched tip to one pushed branch in a checkout that %s', async (_, arrange) => {
  const p = project({ name: `it's "$HOME" #1`, files: { 'deep/a': 'a' } })
  p.pushElsewhere('main', { b: 'b' })
  arrange(p)
  const tip = p.pushElsewhere('main', { c: 'c' })
  const first = await p.run({ 'deep/d': 'd' }, { taskId: 'task' })
  expect(first).toMatchObject({ commit: tip, warning: null, publication: { state: 'pushed' } })

  const second = await p.start({ taskId: 'task' })
  p.pushElsewhere(first.branch, { e: 'e' })
  second.write({ f: 'f' })
  await second.save()
  expect(await second.publish()).toMatchObject({ state: 'pushed', branch: first.branch })
  const files = p.git('--git-dir', p.origin, 'ls-tree', '-r', '--name-only', first.branch)
  expect(files.split('\n')).toEqual(['b', 'c', 'deep/a', 'deep/d', 'e', 'f'])
  expect(await second.remove()).toBe(true)
})
