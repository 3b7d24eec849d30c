import { once } from 'node:events'
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { problemOf, project } from '../../../test/support/project.ts'
import { gitIn, writeFiles } from '../../../test/support/scratch.ts'

test('a run goes from the fetched tip to a pushed branch and leaves the checkout as it was', async () => {
  const p = project({ branch: 'release' })
  const tip = p.pushElsewhere('release', { 'new.txt': 'new\n' })
  writeFiles(p.root, { 'README.md': 'uncommitted\n' })
  const before = p.checkout()
  const run = await p.run({ 'limit.txt': '5\n' })
  expect(run).toMatchObject({ branch: 'claude/raise-limit', baseBranch: 'release', commit: tip, warning: null })
  expect(run.publication).toMatchObject({ state: 'pushed', stat: { files: 1, additions: 1, deletions: 0 } })
  expect(run.publication.problem.code).toBe('forgeUnknown')
  expect(p.remoteGit('log', '--format=%s', `release..${run.branch}`)).toBe('Raise the limit')
  expect(existsSync(run.worktree)).toBe(false)
  expect(p.checkout()).toEqual(before)
})

test('without a remote, work starts from the default branch, not the one checked out, and stays local', async () => {
  const p = project({ remote: '', branch: 'master' })
  p.git('checkout', '-qb', 'feature')
  p.git('commit', '-qm', 'Unfinished', '--allow-empty')
  const run = await p.run({ a: 'a' })
  expect(run.commit).toBe(p.git('rev-parse', 'master'))
  expect(run.publication).toMatchObject({ state: 'local', branch: run.branch, problem: { code: 'noRemote' } })
})

test('an unreachable remote gives a warning, and a retry pushes once it is back', async () => {
  const p = project()
  p.git('remote', 'set-url', 'origin', join(p.dir, 'nowhere'))
  const run = await p.run({ a: 'a' })
  expect(run.warning.code).toBe('baseMayBeOld')
  expect(run.publication).toMatchObject({ state: 'local', problem: { code: 'remoteUnreachable' } })
  p.git('remote', 'set-url', 'origin', p.origin)
  await p.restart()
  expect((await run.publish()).state).toBe('pushed')
})

test('a remote that never answers is given up on, once, without showing its password', async () => {
  let connections = 0
  const silent = createServer((socket) => {
    connections++
    socket.resume().on('error', () => {})
  })
  await once(silent.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void silent.close())
  const p = project({ limits: { networkTimeoutMs: 1500 } })
  p.git('remote', 'set-url', 'origin', `http://me:hunter2@127.0.0.1:${silent.address().port}/a/b.git`)
  await p.tasks.warm(p.source)
  const { warning } = await p.start()
  expect(warning.code).toBe('baseMayBeOld')
  expect(JSON.stringify(warning)).not.toContain('hunter2')
  expect(connections).toBeLessThanOrEqual(1)
})

test('a repository with no commits is refused', async () => {
  const p = project()
  p.git('init', '-q', join(p.dir, 'empty'))
  const source = { folder: join(p.dir, 'empty'), setupCommand: null }
  expect((await problemOf(p.start({ source }))).code).toBe('noCommits')
})

test('a failed checkout names its cause and leaves no branch or folder', async () => {
  const p = project({ files: { '.gitattributes': '*.bin filter=vault\n', 'a.bin': 'a' } })
  p.git('config', 'filter.vault.smudge', 'no-such-filter')
  p.git('config', 'filter.vault.required', 'true')
  expect(await problemOf(p.start())).toMatchObject({ code: 'worktreeFailed', detail: expect.stringContaining('vault') })
  expect(p.branches()).toEqual(['main'])
  await expect.poll(p.folders).toEqual([])
  expect(p.git('worktree', 'list').split('\n')).toHaveLength(1)
})

test('a path with spaces, accents and ~, and a subfolder, work', async () => {
  const p = project({ name: 'my prójects/日本 ~x', files: { 'apps/web é/a.txt': 'a' } })
  const source = { folder: '~/my prójects/日本 ~x/apps/web é', setupCommand: 'echo x > here' }
  const run = await p.start({ source })
  expect(run).toMatchObject({ root: p.root, cwd: join(run.worktree, 'apps/web é') })
  expect(run.read('apps/web é/here')).toBe('x\n')
})

test('a subfolder that is not on the default branch is refused', async () => {
  const p = project()
  writeFiles(p.root, { 'draft/a': 'a' })
  const source = { folder: join(p.root, 'draft'), setupCommand: null }
  expect((await problemOf(p.start({ source }))).code).toBe('subfolderMissing')
  await expect.poll(p.folders).toEqual([])
})

test('a checkout that is itself a worktree of a bare repository works', async () => {
  const p = project()
  const bare = join(p.dir, 'bare.git')
  p.git('clone', '-q', '--bare', p.origin, bare)
  gitIn(bare, p.env)('worktree', 'add', '-q', join(p.dir, 'linked'), 'main')
  const run = await p.run({ a: 'a' }, { source: { folder: join(p.dir, 'linked'), setupCommand: null } })
  expect(run.publication.state).toBe('pushed')
})

test('eight runs with the same request start, save and push at once', async () => {
  const p = project()
  p.pushElsewhere('main', { b: 'b' })
  const runs = await Promise.all(Array.from({ length: 8 }, (_, n) => p.run({ [`file-${n}`]: 'x' })))
  expect(new Set(runs.map((run) => run.branch)).size).toBe(8)
  expect(runs.map((run) => [run.warning, run.publication.state])).toEqual(Array(8).fill([null, 'pushed']))
})

test('a name is distinct from those on the remote, and works beside a branch named after the agent', async () => {
  const p = project()
  p.pushElsewhere('claude/raise-limit', { a: 'a' }, 'main')
  expect((await p.run({ b: 'b' })).publication.branch).toBe('claude/raise-limit-2')
  p.git('branch', 'codex')
  expect((await p.run({ b: 'b' }, { handle: 'codex' })).publication.branch).toBe('codex-raise-limit')
})

test('preparing again after a restart gives the same workspace, with its work', async () => {
  const p = project()
  const first = await p.start({ runId: 'same' })
  first.write({ a: 'a' })
  await p.restart()
  const again = await p.start({ runId: 'same' })
  expect([again.worktree, again.branch, again.read('a')]).toEqual([first.worktree, first.branch, 'a'])
})

test('a resident keeps its worktree from task to task, and what it changed in between is saved', async () => {
  const p = project({ files: { '.gitignore': 'cache\n' } })
  const first = await p.start({ taskId: 'one' })
  first.write({ a: 'a', cache: 'warm' })
  await first.save()
  first.write({ late: 'late' })
  const second = await p.start({ taskId: 'two', reuse: first.worktree })
  expect(second).toMatchObject({ worktree: first.worktree, branch: 'claude/task', continued: false })
  expect([second.git('status', '--porcelain'), second.git('ls-files'), second.read('cache')]).toEqual([
    '',
    '.gitignore',
    'warm',
  ])
  expect(p.git('show', `${first.branch}:late`)).toBe('late')
  await second.save()
  const third = await p.start({ taskId: 'one', reuse: first.worktree })
  expect([third.worktree, third.git('branch', '--show-current'), third.read('a')]).toEqual([
    first.worktree,
    first.branch,
    'a',
  ])
})

test.each([
  ['deleted', (run) => rmSync(run.worktree, { recursive: true })],
  ['without its git folder', (run) => rmSync(run.gitDir, { recursive: true })],
  [
    'pointed at the checkout',
    (run) => [rmSync(run.gitDir, { recursive: true }), run.write({ '.git': `gitdir: ${run.root}/.git\n` })],
  ],
  ['with a broken index', (run) => writeFileSync(join(run.gitDir, 'index'), 'junk')],
])('a thread continues in a sound worktree when the last one is %s', async (_, damage) => {
  const p = project()
  const first = await p.start({ taskId: 'task' })
  first.write({ a: 'a' })
  await first.save()
  damage(first)
  const before = p.checkout()
  const second = await p.start({ taskId: 'task', reuse: first.worktree })
  expect([second.read('a'), second.git('status', '--porcelain')]).toEqual(['a', ''])
  expect(second.git('rev-parse', '--absolute-git-dir')).toBe(second.gitDir)
  expect(second.git('branch', '--show-current')).toBe(first.branch)
  expect(p.checkout()).toEqual(before)
})

test('the checkout is never reused or removed', async () => {
  const p = project()
  expect((await p.start({ reuse: p.root })).worktree).not.toBe(p.root)
  expect(await p.tasks.remove(p.root)).toBe(false)
  expect(readFileSync(join(p.root, 'README.md'), 'utf8')).toBe('# Sample\n')
})

test("a follow-up has the task's worktree and no second setup, also after a restart, with a newer .env", async () => {
  const p = project({ files: { '.gitignore': '.env\n*.csv\n' } })
  writeFiles(p.root, { '.worktreeinclude': '.env\n', '.env': 'old' })
  p.source.setupCommand = 'echo "$PWD" >> "$HOME/setups"'
  const first = await p.start({ taskId: 'task' })
  first.write({ a: 'a\n', 'report.csv': 'r' })
  await first.save()
  await first.publish()
  writeFiles(p.root, { '.env': 'newer' })
  await p.restart()

  const second = await p.start({ taskId: 'task' })
  expect([second.worktree, second.read('report.csv'), second.read('.env')]).toEqual([first.worktree, 'r', 'newer'])
  expect(readFileSync(join(p.home, 'setups'), 'utf8').split(first.worktree)).toHaveLength(2)
  second.write({ b: 'b\n' })
  const filesOf = ({ patch }) => patch.match(/(?<=^\+\+\+ b\/).+/gm)
  expect([filesOf(await second.diff()), filesOf(await p.tasks.commands.diffTask(second))]).toEqual([['b'], ['a', 'b']])
  const { commit } = await second.save()
  expect(await second.change()).toMatchObject({ saved: commit, pushed: second.commit, stat: { files: 2 } })
  await second.publish()
  expect(await second.change()).toMatchObject({ saved: commit, pushed: commit, branch: first.branch })
})

test('a task whose commits cancel out has no change', async () => {
  const p = project()
  const first = await p.start({ taskId: 'task' })
  first.write({ a: 'a' })
  await first.save()
  const second = await p.start({ taskId: 'task' })
  rmSync(join(second.worktree, 'a'))
  await second.save()
  expect(await second.change()).toBe(null)
})

test("a resident does not take along the worktree that another agent's run works in", async () => {
  const p = project()
  const resident = await p.start({ taskId: 'one' })
  resident.write({ a: 'a' })
  await resident.save()
  const other = await p.start({ taskId: 'one' })
  other.write({ b: 'b' })
  expect((await p.start({ taskId: 'two', reuse: resident.worktree })).worktree).not.toBe(other.worktree)
  expect(other.git('status', '--porcelain')).toBe('?? b')
})
