import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdirSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { noteBranch } from '../../src/host/terminals/branches.ts'
import { gate, reply, scene, write } from '../support/scenes.ts'
import { gitIn, writeFiles } from '../support/scratch.ts'
import { joinThorp } from '../support/team.ts'
import { startThorp } from '../support/thorp.ts'

let thorp
beforeAll(async () => {
  thorp = await startThorp()
})
afterAll(() => thorp?.close())

const listed = async (path) => (await thorp.api.storage.list()).worktrees.find((worktree) => worktree.path === path)
const branchesOf = async ({ path }) => (await thorp.api.storage.list()).branches.filter(({ repo }) => repo === path)

/** Why a worktree was kept by a cleaning, or that it was removed. */
async function cleaned(path) {
  const { removed, kept } = await thorp.api.storage.clean({ paths: [path] })
  expect(existsSync(path)).toBe(removed.length === 0)
  return kept[0]?.kept.code ?? (removed[0] && 'removed')
}

const newTerminal = (repo) => thorp.cli('new', repo.path, '--provider', 'codex', '--worktree', '--detach')

test('a live run’s worktree, a resident’s and a spare are listed, and kept', async () => {
  const here = await scene(thorp, 'claude', { memory: 'resident', channel: { keepLocal: true } })
  const held = gate()
  const mention = await here.mention([write('big.txt', 'x'.repeat(50_000)), held.step])
  await held.reached
  const { worktree } = await mention.now()
  const working = await listed(worktree)
  expect(working).toMatchObject({ purpose: 'resident', handle: here.handle, repo: here.repo.path, unpushed: 0 })
  expect(working.unsaved).toEqual({ count: 1, paths: ['big.txt'] })
  expect(working.bytes).toBeGreaterThan(50_000)
  expect(await cleaned(worktree)).toBe('keptInUse')

  held.open(reply('Done'))
  const { branch } = await mention.ended()
  expect(await listed(worktree)).toMatchObject({ branch, unsaved: { count: 0 }, unpushed: 1 })
  expect(await cleaned(worktree)).toBe('keptInUse')

  const spare = async () => (await thorp.api.storage.list()).worktrees.find(({ purpose }) => purpose === 'spare')
  await expect.poll(spare).toBeDefined()
  expect(await cleaned((await spare()).path)).toBe('keptSpare')

  expect(await branchesOf(here.repo)).toMatchObject([{ branch, commits: 1 }])
  here.repo.git('push', '-q', 'origin', branch)
  expect(await branchesOf(here.repo)).toEqual([])
})

test('a worktree that a run had to leave goes once nothing in it is unsaved, and its runs forget it', async () => {
  const here = await scene(thorp, 'claude', { permissions: 'run' })
  const { run } = await here.ask([
    write('one.txt'),
    { shell: 'git init -q nested && touch nested/draft' },
    reply('Done'),
  ])
  const { worktree, id } = run
  expect(await listed(worktree)).toMatchObject({ purpose: 'run', runId: id, unsaved: { paths: ['nested/'] } })
  expect((await thorp.run(['clean'])).stdout).toContain(
    'Unsaved: nested/\n  Kept: It has changes that are in no commit.',
  )
  expect(existsSync(join(worktree, 'nested/draft'))).toBe(true)

  rmSync(join(worktree, 'nested'), { recursive: true })
  expect(await thorp.cli('clean', '--dry-run')).toMatchObject({ removed: [{ path: worktree }] })
  expect((await thorp.run(['storage'])).stdout).toMatch(/To remove 1 worktree \(.* kB\): thorp clean/)
  const outsider = (await thorp.addPerson('outsider')).api
  expect(await outsider.storage.list()).toEqual({ worktrees: [], branches: [] })
  expect(await outsider.storage.clean({ paths: [worktree] })).toEqual({ removed: [], kept: [] })
  expect(existsSync(worktree)).toBe(true)

  expect(await thorp.cli('clean')).toMatchObject({ removed: [{ path: worktree }] })
  expect(existsSync(worktree)).toBe(false)
  expect(await thorp.api.runs.get({ id })).toMatchObject({ worktree: null })
  expect(here.repo.git('show', `${run.branch}:one.txt`)).toBe('new')
})

test('a terminal’s worktree is kept for every kind of work that only it holds', async () => {
  const repo = thorp.makeRepo({ files: { 'README.md': 'one\n', '.gitignore': '.env\nnode_modules/\n' } })
  const { id, cwd, branch } = await newTerminal(repo)
  const git = gitIn(cwd, thorp.env)
  expect(await listed(cwd)).toMatchObject({ purpose: 'terminal', repo: repo.path, branch, unpushed: 0 })
  expect(await cleaned(cwd)).toBe('keptInUse')
  await thorp.api.sessions.stop({ id })
  const shell = spawn('sh', { cwd })
  expect((await listed(cwd)).kept).toEqual({ code: 'keptProcess', params: { pid: `${shell.pid}` } })
  expect(await cleaned(cwd)).toBe('keptProcess')
  shell.stdin.end()
  await once(shell, 'exit')

  writeFiles(cwd, { 'node_modules/a/index.js': '', '.env': 'KEY=1\n', 'nötes 1.txt': 'draft\n' })
  expect((await listed(cwd)).unsaved).toEqual({ count: 2, paths: ['nötes 1.txt', '.env'] })
  git('add', '.')
  git('commit', '-qm', 'Notes')
  expect(await cleaned(cwd)).toBe('keptUnsaved')
  rmSync(join(cwd, '.env'))

  git('update-index', '--assume-unchanged', 'README.md')
  writeFiles(cwd, { 'README.md': 'two\n' })
  expect(await cleaned(cwd)).toBe('keptUnsaved')
  git('update-index', '--no-assume-unchanged', 'README.md')

  git('checkout', '-q', '--detach')
  git('commit', '-qam', 'Two')
  expect(await cleaned(cwd)).toBe('keptOffBranch')
  git('checkout', '-qB', branch)

  git('worktree', 'lock', cwd)
  expect(await cleaned(cwd)).toBe('keptLocked')
  git('worktree', 'unlock', cwd)

  expect(await listed(cwd)).toMatchObject({ unpushed: 2, kept: null })
  expect(await cleaned(cwd)).toBe('removed')
  expect(repo.git('worktree', 'list')).not.toContain(cwd)
  expect(repo.git('show', `${branch}:README.md`)).toBe('two')
  expect(await branchesOf(repo)).toMatchObject([{ branch, commits: 2 }])
})

test('nothing is removed that Thorp did not make, or cannot check', async () => {
  const repo = thorp.makeRepo()
  const { id, cwd } = await newTerminal(repo)
  await thorp.api.sessions.stop({ id })
  const [stray, link] = ['stray', 'terminals/link'].map((name) => join(thorp.data, 'worktrees', name))
  mkdirSync(stray)
  symlinkSync(repo.path, link)
  expect(await cleaned(stray)).toBe('keptUnchecked')
  expect([await cleaned(link), await cleaned(repo.path)]).toEqual([undefined, undefined])

  rmSync(repo.path, { recursive: true })
  expect(await cleaned(cwd)).toBe('keptUnchecked')
})

test('a joined machine shows a hub that hub’s runs, and nothing of its own terminals', async () => {
  const member = await joinThorp(thorp, 'member')
  onTestFinished(() => member.close())
  const repo = member.makeRepo()
  const personal = { root: repo.path, commonGitDir: join(repo.path, '.git'), branch: 'codex/personal', elsewhere: [] }
  repo.git('branch', personal.branch, repo.git('commit-tree', '-m', 'Mine', 'HEAD^{tree}'))
  await noteBranch(join(member.data, 'private'), personal)

  await member.cli('channel', 'create', 'theirs', '--repo', repo.path)
  const { handle } = await member.api.agents.add({ channel: 'theirs', provider: 'claude', permissions: 'edit' })
  const text = `@${handle} ${member.models.script([write('one.txt'), { status: 400 }])}`
  const { runs } = await member.api.messages.post({ channel: 'theirs', text })
  const { branch } = await member.api.runs.wait({ id: runs[0].id })
  expect((await member.api.storage.list()).branches).toMatchObject([{ branch, commits: 1 }])
  expect(await branchesOf(repo)).toEqual([])
})
