import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { project } from '../../../test/support/project.ts'

const blank = (...paths) => Object.fromEntries(paths.map((path) => [path, 'x']))

test.each([
  ['Add retry.js', 'claude/add-retry-js', (run) => run.write(blank('src/retry.js'))],
  ['Remove README.md', 'claude/remove-readme-md', (run) => rmSync(join(run.worktree, 'README.md'))],
  ['Update README.md and é', 'claude/update-readme-md-e', (run) => run.write(blank('README.md', 'é'))],
  ['Add 2 files in lib', 'claude/add-2-files-lib', (run) => run.write(blank('lib/x/index.js', 'lib/y/index.js'))],
  ['Wait longer', 'claude/wait-longer', (run) => [run.write(blank('README.md')), run.git('commit', '-qamWait longer')]],
])('with no title, the change names itself: %s', async (subject, branch, act) => {
  const p = project()
  const run = await p.start()
  act(run)
  await run.save('')
  expect((await run.publish({ title: '' })).branch).toBe(branch)
  expect([p.remoteGit('log', '--format=%s', `main..${branch}`), p.branches()]).toEqual([subject, [branch, 'main']])
})

test('a title without Latin letters names the commit, and the change names the branch for good', async () => {
  const p = project()
  const run = await p.start({ taskId: 'task' })
  run.write(blank('limit.js'))
  expect((await run.save('上限を5にする')).branch).toBe('claude/add-limit-js')
  expect(p.git('log', '-1', '--format=%s', run.branch)).toBe('上限を5にする')
  expect((await p.run(blank('more'), { taskId: 'task' })).publication.branch).toBe(run.branch)
})

test('a branch that the agent has pushed by itself keeps its name, so that there is only one', async () => {
  const p = project()
  const run = await p.start()
  run.git('push', '-q', 'origin', 'HEAD')
  run.write(blank('a'))
  expect((await run.save()).branch).toBe('claude/task')
})

test('work that the last release saved under the words of its request is pushed under its title', async () => {
  const p = project()
  const run = await p.start()
  run.write(blank('a'))
  await run.save()
  const name = 'claude/layoffs-in-march'
  p.git('branch', '-m', run.branch, name)
  const { changes } = p.tasks.context.records
  const [{ named, ...change }] = changes.all()
  changes.put(change.id, { ...change, stem: name, branch: name, local: name })
  await run.publish({ title: 'Add a list' })
  expect(p.remoteGit('branch', '--format=%(refname:short)')).toBe('claude/add-list\nmain')
})
