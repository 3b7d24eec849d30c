import { existsSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { project } from '../../../test/support/project.ts'
import { gitIn, makeRepo, writeFiles } from '../../../test/support/scratch.ts'

/** A task in which `act` has had git run a program. Gives its next run, in which `git status` must not. */
async function afterRun(p, source, act) {
  const order = { taskId: 'task', source: { folder: p.root, ...source } }
  const marker = join(p.dir, 'ran')
  const run = await p.start(order)
  run.write({ a: 'a' })
  const at = (path) => join(run.worktree, path)
  act(at, (config) => p.git('config', '--file', config, 'core.fsmonitor', `touch ${marker}; false`))
  await run.save()
  const status = () => gitIn(run.cwd, p.env)('status', '--porcelain')
  status()
  rmSync(marker)
  const next = await p.start(order)
  status()
  expect([next.worktree, existsSync(marker)]).toEqual([run.worktree, false])
  return next
}

function nest(p, folder, arm) {
  makeRepo(join(folder, 'inner'), p.env)
  arm(join(folder, 'inner/.git/config'))
}

test.each([
  ['a submodule', (_, at, arm) => arm(at('.git/modules/lib/config'))],
  [
    "a repository in a submodule's split index",
    (p, at, arm) => {
      nest(p, at('lib'), arm)
      gitIn(at('lib'), p.env)('-c', 'core.splitIndex=true', 'add', 'inner')
    },
  ],
  [
    'a folder elsewhere that a submodule takes for its files',
    (p, at, arm) => {
      nest(p, join(p.dir, 'elsewhere'), arm)
      gitIn(at('lib'), p.env)('config', 'core.worktree', join(p.dir, 'elsewhere'))
      gitIn(join(p.dir, 'elsewhere'), { ...p.env, GIT_DIR: at('.git/modules/lib') })('add', 'inner')
    },
  ],
])("the next run's git status obeys nothing that was configured in %s, which still works", async (_, act) => {
  const p = project()
  makeRepo(join(p.dir, 'library'), p.env)
  p.git('config', '--global', 'protocol.file.allow', 'always')
  p.git('submodule', 'add', '-q', join(p.dir, 'library'), 'lib')
  p.git('commit', '-qm', 'Add a library')
  p.git('push', '-q')
  const next = await afterRun(p, { setupCommand: 'git submodule update --init' }, (at, arm) => act(p, at, arm))
  next.git('submodule', 'update', '--remote')
  expect(next.git('-C', 'lib', 'ls-files', 'README.md')).toBe('README.md')
})

test.each(['web/.git', 'web'])("nor in %s, where git starts in the channel's subfolder", async (gitDir) => {
  const p = project({ files: { 'web/index.html': 'x' } })
  await afterRun(p, { folder: join(p.root, 'web') }, (at, arm) => {
    makeRepo(join(p.dir, 'made'), p.env)
    writeFiles(at(gitDir), { config: `[core]\nrepositoryformatversion = 0\nworktree = ${at('web')}\n` })
    for (const name of ['HEAD', 'objects', 'refs', 'index'])
      renameSync(join(p.dir, 'made/.git', name), join(at(gitDir), name))
    arm(join(at(gitDir), 'config'))
  })
})
