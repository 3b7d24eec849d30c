import { existsSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { project } from '../../../test/support/project.ts'
import { gitIn, writeFiles } from '../../../test/support/scratch.ts'
import { digest } from './table.ts'

/** A linked worktree with its branch and records, as version 1 of the records had them. */
async function fromVersion1(role, { continued = false } = {}) {
  const p = project()
  await p.tasks.close()
  rmSync(join(p.dir, 'state'), { recursive: true })
  const put = (table, key, record) =>
    writeFiles(join(p.dir, 'state', table), { [`${digest(key)}.json`]: JSON.stringify({ version: 1, record }) })
  const location = { root: p.root, commonGitDir: join(p.root, '.git'), subfolder: '' }
  const [path, commit] = [join(p.dir, 'worktrees/repo-1'), p.git('rev-parse', 'HEAD')]
  const gitDir = join(location.commonGitDir, 'worktrees/repo-1')
  const branch = role === 'working' && !continued ? 'claude/task' : 'claude/add-a'
  p.git('worktree', 'add', '-q', '-b', branch, path)
  const git = gitIn(path, p.env)
  writeFiles(path, { a: 'a', made: 'by the setup' })
  git('add', 'a')
  git('commit', '-qm', 'Add a')
  const tip = role === 'saved' || continued ? git('rev-parse', 'HEAD') : null
  if (role === 'saved') git('checkout', '-q', '--detach')

  const workspace = {
    ...location,
    worktree: path,
    cwd: path,
    gitDir,
    commit: continued ? tip : commit,
    branch,
    baseBranch: 'main',
    continued,
    warning: null,
  }
  const saved =
    role === 'saved'
      ? { state: 'local', branch, commit: tip, stat: null, pullRequest: null, findings: [], problem: null }
      : undefined
  const names = { stem: branch, branch, local: branch, baseBranch: 'main', ...(tip && { named: true }) }
  const brought = { ignored: ['made'], added: {}, edited: {} }
  const sourceKey = digest(JSON.stringify([p.root, '', null]))
  put('worktrees', path, { ...location, path, gitDir, sourceKey, role, commit, brought, included: {}, runId: 'old' })
  put('lines', 'line', {
    ...location,
    ...names,
    id: 'line',
    tip,
    pushed: null,
    pullRequest: null,
    committedBrought: [],
  })
  put('runs', 'old', { id: 'old', taskId: 'task', lineId: 'line', shared: null, workspace, ready: true, saved })
  put('tasks', 'task', { lineId: 'line', runId: 'old' })
  put('names', `${location.commonGitDir}\0${branch}`, { lineId: 'line' })
  await p.restart()
  return { p, path, git, ...p.tasks.commands }
}

const filesOn = (p, branch) => p.git('ls-tree', '--name-only', branch).split('\n').slice(1)

test('a run under way in a linked worktree goes on, is saved, and its task keeps the folder', async () => {
  const { p, path, git, diff, save } = await fromVersion1('working')
  writeFiles(path, { b: 'b' })
  git('add', 'b')
  git('commit', '-qm', 'Add b')
  writeFiles(path, { c: 'c' })
  expect((await diff({ runId: 'old' })).patch.match(/^\+\+\+/gm)).toHaveLength(3)
  expect(await save({ runId: 'old', title: 'Add letters' })).toMatchObject({ branch: 'claude/add-letters', notes: [] })
  expect([p.branches(), filesOn(p, 'claude/add-letters')]).toEqual([
    ['claude/add-letters', 'main'],
    ['a', 'b', 'c'],
  ])
  expect([p.git('worktree', 'list').split('\n').length, p.remoteGit('branch')]).toEqual([1, '* main'])
  expect([git('rev-parse', '--git-common-dir'), git('status', '--porcelain')]).toEqual(['.git', '?? made'])
  expect((await p.start({ taskId: 'task' })).worktree).toBe(path)
})

test('a resident stays in its linked worktree, and its saved work is pushed only when asked', async () => {
  const { p, path, change } = await fromVersion1('saved')
  expect(await change({ taskId: 'task' })).toMatchObject({ branch: 'claude/add-a', pushed: null, stat: { files: 1 } })
  writeFiles(path, { late: 'l' })
  const run = await p.start({ taskId: 'task', reuse: path })
  expect([run.worktree, run.git('branch', '--show-current'), p.remoteGit('branch')]).toEqual([
    path,
    'claude/add-a',
    '* main',
  ])
  expect(readFileSync(join(path, 'made'), 'utf8')).toBe('by the setup')
  await run.save()
  expect(await run.publish()).toMatchObject({ state: 'pushed', branch: 'claude/add-a' })
  expect(filesOn(p, 'origin/claude/add-a')).toEqual(['a', 'late'])
})

test('a linked worktree at rest can be removed, and its branch published', async () => {
  const { p, path, removeWorktree, publish } = await fromVersion1('saved')
  expect([await removeWorktree({ worktree: path }), existsSync(path)]).toEqual([true, false])
  expect(p.git('worktree', 'list').split('\n')).toHaveLength(1)
  expect((await publish({ taskId: 'task', title: '', body: '' })).state).toBe('pushed')
})

test("a follow-up under way adds to its task's branch, which is measured whole", async () => {
  const { path, save, change } = await fromVersion1('working', { continued: true })
  writeFiles(path, { b: 'b' })
  expect(await save({ runId: 'old', title: 'Add b' })).toMatchObject({ branch: 'claude/add-a', stat: { files: 1 } })
  expect((await change({ taskId: 'task' })).stat.files).toBe(2)
})
