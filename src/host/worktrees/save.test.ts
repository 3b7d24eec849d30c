import { execFile } from 'node:child_process'
import { existsSync, rmSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { expect, onTestFinished, test, vi } from 'vitest'
import { project } from '../../../test/support/project.ts'
import { gitIn, makeRepo, writeFiles } from '../../../test/support/scratch.ts'

const commit = (run, files) => {
  run.write(files)
  run.git('add', '-A')
  run.git('commit', '-qm', 'By the agent')
}
const filesOn = (p, branch) => p.git('ls-tree', '-r', '--name-only', branch).split('\n')

test('a run that changes nothing leaves no branch, and frees its name', async () => {
  const p = project()
  const run = await p.run({})
  expect(run.publication).toMatchObject({ state: 'none', branch: null, problem: null })
  expect(p.branches()).toEqual(['main'])
  expect((await p.start()).branch).toBe(run.branch)
})

test.each([
  ['is left untracked', (run) => run.write({ work: 'w' })],
  ['is committed', (run) => commit(run, { work: 'w' })],
  ['is on a detached HEAD', (run) => [run.git('checkout', '-q', '--detach'), commit(run, { work: 'w' })]],
  ['is on a branch of its own', (run) => [run.git('checkout', '-qb', 'mine'), commit(run, { work: 'w' })]],
  ['is on an orphan branch', (run) => [run.git('checkout', '-q', '--orphan', 'new'), run.write({ work: 'w' })]],
  ['is on the branch after renaming it', (run) => [commit(run, { work: 'w' }), run.git('branch', '-m', 'renamed')]],
  ['lies behind a stale lock', (run) => [run.write({ work: 'w' }), writeFileSync(join(run.gitDir, 'index.lock'), '')]],
  ['has lost its git folder', (run) => [run.write({ work: 'w' }), rmSync(run.gitDir, { recursive: true })]],
  [
    'replaces a folder',
    (run) => [
      commit(run, { 'work/a': 'a' }),
      rmSync(join(run.worktree, 'work'), { recursive: true }),
      run.write({ work: 'w' }),
    ],
  ],
  ...['--assume-unchanged', '--skip-worktree'].map((flag) => [
    `is hidden by ${flag}`,
    (run) => [commit(run, { work: 'old' }), run.git('update-index', flag, 'work'), run.write({ work: 'w' })],
  ]),
])('work that %s is saved, once', async (_, act) => {
  const p = project()
  p.git('config', 'status.showUntrackedFiles', 'no')
  const run = await p.start()
  act(run)
  run.write({ 'README.md': 'edited' })
  expect(await run.remove()).toBe(false)
  const saved = await run.save()
  expect(saved).toMatchObject({ state: 'local', branch: run.branch, problem: null, notes: [] })
  expect(await run.save()).toEqual(saved)
  expect(await run.remove()).toBe(true)
  expect(await run.save()).toEqual(saved)
  expect([p.git('show', `${run.branch}:work`), p.git('show', `${run.branch}:README.md`)]).toEqual(['w', 'edited'])
})

test('deletions and odd file names are saved', async () => {
  const p = project()
  const run = await p.start()
  rmSync(join(run.worktree, 'README.md'))
  run.write({ ':(top)*': '1', '-n': '2', 'new\nline': '3', 'é 日本': '4' })
  if (process.platform === 'linux') writeFileSync(Buffer.from(`${run.worktree}/caf\xe9`, 'latin1'), '5')
  await run.save()
  expect(run.git('status', '--porcelain')).toBe('')
  expect(filesOn(p, run.branch)).not.toContain('README.md')
})

test('work on the branch and on a detached HEAD beside it is merged, or kept apart if it conflicts', async () => {
  const p = project()
  for (const second of ['b', 'a']) {
    const run = await p.start()
    commit(run, { a: 'first' })
    run.git('checkout', '-q', '--detach', run.commit)
    commit(run, { [second]: 'second' })
    const [problem] = (await run.save()).notes
    expect(await run.remove()).toBe(true)
    expect(p.git('show', `${run.branch}:a`)).toBe('first')
    expect(problem?.code).toBe(second === 'a' ? 'workSplit' : undefined)
    expect(p.git('show', `${problem?.params.other ?? run.branch}:${second}`)).toBe('second')
  }
})

test.each(['rebase', 'merge'])('edits that an unfinished %s has put aside are kept on a branch', async (command) => {
  const p = project()
  p.git('config', `${command}.autoStash`, 'true')
  const run = await p.start()
  run.git('checkout', '-qb', 'theirs')
  commit(run, { a: 'theirs' })
  run.git('checkout', '-q', run.branch)
  commit(run, { a: 'ours' })
  run.write({ 'README.md': 'put aside' })
  expect(() => run.git(command, 'theirs')).toThrow()
  expect(run.read('README.md')).toBe('# Sample\n')

  const { params } = (await run.save()).notes.find(({ code }) => code === 'stashKept')
  expect(await run.remove()).toBe(true)
  expect(p.git('show', `${params.other}:README.md`)).toBe('put aside')
})

test('a worktree stays when its check fails, and unsaved work stays however old it is', async () => {
  const p = project({ files: { '.gitattributes': 'a filter=vault\n' } })
  const [checked, old] = [await p.start(), await p.start()]
  checked.write({ a: 'a' })
  await checked.save()
  p.git('config', '--global', 'filter.vault.clean', 'false')
  p.git('config', '--global', 'filter.vault.required', 'true')
  utimesSync(join(checked.worktree, 'a'), 0, 0)
  expect([await checked.remove(), checked.read('a')]).toEqual([false, 'a'])

  old.write({ b: 'b' })
  vi.setSystemTime(Date.now() + 1000 * 24 * 3600_000)
  onTestFinished(() => void vi.useRealTimers())
  await p.restart()
  await p.restart()
  expect([await old.remove(), old.read('b')]).toEqual([false, 'b'])
})

test('saved work survives the deletion of its worktree, and the loss of the rest is reported', async () => {
  const p = project()
  const first = await p.start({ taskId: 'task' })
  commit(first, { a: 'a' })
  await first.save()
  const second = await p.start({ taskId: 'task' })
  rmSync(second.worktree, { recursive: true })
  expect(await second.save()).toMatchObject({ state: 'none', notes: [{ code: 'worktreeGone' }] })
  expect([await second.remove(), (await p.start({ taskId: 'task' })).read('a')]).toEqual([true, 'a'])
})

test('a run that was never saved is saved before its thread goes on', async () => {
  const p = project()
  const first = await p.start({ taskId: 'task' })
  first.write({ a: 'a' })
  await p.restart()
  const second = await p.start({ taskId: 'task' })
  expect([second.branch, second.read('a')]).toEqual(['claude/add', 'a'])
})

test('removing a run that never began leaves no branch', async () => {
  const p = project()
  expect(await (await p.start()).remove()).toBe(true)
  expect(p.branches()).toEqual(['main'])
})

test('removal does not follow links, in the worktree or in its place', async () => {
  const p = project({ files: { '.gitignore': '.DS_Store\n' } })
  const before = p.checkout()
  const [first, second] = [await p.start(), await p.start()]
  for (const name of ['.DS_Store', 'tracked']) symlinkSync(p.root, join(first.worktree, name))
  rmSync(second.worktree, { recursive: true })
  symlinkSync(p.root, second.worktree)
  for (const run of [first, second]) {
    await run.save()
    expect(await run.remove()).toBe(true)
  }
  expect(p.checkout()).toEqual(before)
})

test('a repository that the agent made inside the worktree is kept and reported', async () => {
  const p = project()
  const run = await p.start()
  makeRepo(join(run.worktree, 'inner'), p.env)
  run.write({ a: 'a' })
  expect((await run.save()).notes).toMatchObject([{ code: 'workLeftBehind', params: { files: 'inner/' } }])
  expect(filesOn(p, run.branch)).toEqual(['README.md', 'a'])
  expect(await run.remove()).toBe(false)
})

test.each([
  ['nothing', true, () => {}],
  ['an edit', false, (folder) => writeFiles(folder, { 'README.md': '# Edited\n' })],
  ['a commit', false, (_, git) => git('commit', '-qm', 'Inside', '--allow-empty')],
  [
    'a commit that only a tag has',
    false,
    (_, git) => [
      git('commit', '-qm', 'Inside', '--allow-empty'),
      git('tag', 'v2'),
      git('reset', '-q', '--hard', 'HEAD~'),
    ],
  ],
  ['a stash', false, (folder, git) => [writeFiles(folder, { 'README.md': '# Edited\n' }), git('stash')]],
  ['files but no repository', false, (folder) => rmSync(join(folder, '.git'))],
])('a worktree whose submodule holds %s is removed: %s', async (_, removed, act) => {
  const p = project()
  makeRepo(join(p.dir, 'library'), p.env, { files: { 'README.md': '# Sample\n', '.gitattributes': '* filter=x\n' } })
  p.git('config', '--global', 'protocol.file.allow', 'always')
  p.git('submodule', 'add', '-q', join(p.dir, 'library'), 'lib')
  p.git('commit', '-qm', 'Add a library')
  p.git('push', '-q')
  const run = await p.start({ source: { folder: p.root, setupCommand: 'git submodule update --init' } })
  const folder = join(run.worktree, 'lib')
  const inside = gitIn(folder, p.env)
  act(folder, inside)
  const marker = join(p.dir, 'ran')
  p.git('config', '--file', join(run.gitDir, 'modules/lib/config'), 'filter.x.clean', `touch ${marker}; cat`)
  const notes = removed ? [] : [{ code: 'workLeftBehind', params: { files: 'lib', worktree: run.worktree } }]
  expect(await run.save()).toMatchObject({ state: 'none', notes })
  expect(await run.remove()).toBe(removed)
  expect([existsSync(folder), existsSync(marker)]).toEqual([!removed, false])
})

test('the diff follows a working agent without getting in its way, and outlives the worktree', async () => {
  const p = project()
  const run = await p.start()
  const script =
    'for n in 1 2 3 4 5 6 7 8 9 10 11 12; do echo $n > f$n; git add -A; git commit -qm $n; done; echo é > 新'
  let working = true
  const agent = promisify(execFile)('sh', ['-ec', script], { cwd: run.cwd, env: p.env }).finally(
    () => (working = false),
  )
  while (working) await run.diff()
  await agent
  const live = await run.diff()
  expect(live.patch).toContain('+++ b/f12\n')
  expect(live.patch).toContain('+++ b/新\n@@ -0,0 +1 @@\n+é\n')
  expect(run.git('status', '--porcelain')).toMatch(/^\?\?/)
  await run.save()
  await run.remove()
  expect(await run.diff()).toEqual(live)
})

test('a huge diff is cut at a line', async () => {
  const p = project()
  const run = await p.start()
  run.write({ big: '日本語\n'.repeat(300_000) })
  const { patch, truncated } = await run.diff()
  expect([truncated, patch.endsWith('+日本語\n')]).toEqual([true, true])
})

test.each([
  ['a detached HEAD', (run) => [run.git('checkout', '-q', '--detach'), commit(run, { side: 's' })]],
  [
    'another branch',
    (run) => [
      run.git('checkout', '-qb', 'try'),
      commit(run, { first: 'f' }),
      run.git('branch', 'earlier'),
      commit(run, { side: 's' }),
    ],
  ],
  ['the base branch', (run) => [run.git('checkout', '-q', 'main'), commit(run, { side: 's' })]],
  [
    'a tag',
    (run) => [
      commit(run, { side: 's' }),
      run.git('tag', '-am', 'Try', 'try'),
      run.git('reset', '-q', '--hard', 'HEAD~'),
    ],
  ],
])('commits on %s are kept once, named and not pushed', async (_, act) => {
  const p = project()
  const run = await p.start({ taskId: 'task' })
  act(run)
  run.git('checkout', '-q', run.branch)
  run.write({ a: 'a' })
  const other = 'claude/raise-limit-kept'
  expect((await run.save()).notes).toEqual([{ code: 'commitsKept', params: { other } }])
  await run.publish()
  expect([p.git('show', `${other}:side`), filesOn(p, `origin/${run.branch}`)]).toEqual(['s', ['README.md', 'a']])
  const next = await p.start({ taskId: 'task' })
  expect([(await next.save()).notes, await next.remove()]).toEqual([[], true])
})

test('each stash that the agent forgot is kept, and can be applied in the checkout', async () => {
  const p = project()
  const run = await p.start()
  for (const name of ['one', 'two']) {
    run.write({ [name]: name })
    run.git('stash', '-u')
  }
  const { state, notes } = await run.save()
  expect([state, await run.remove(), p.git('stash', 'list')]).toEqual(['none', true, ''])
  for (const { params } of notes) p.git('stash', 'apply', params.other)
  expect(p.git('status', '--porcelain')).toBe('?? one\n?? two')
})

test("an agent that only looks at someone's branch, or catches up with the base, has changed nothing", async () => {
  const p = project()
  p.pushElsewhere('theirs', { t: 't' }, 'main')
  p.git('fetch', '-q')
  const [visitor, updater] = [await p.start(), await p.start()]
  visitor.git('checkout', '-q', 'theirs')
  p.pushElsewhere('main', { m: 'm' })
  updater.git('pull', '-q', 'origin', 'main')
  for (const run of [visitor, updater]) expect(await run.save()).toMatchObject({ state: 'none', notes: [] })
  expect(p.branches()).toEqual(['main'])
})

test("a resident's late edits are saved, except while another run works there", async () => {
  const p = project()
  const resident = await p.start({ taskId: 'task' })
  resident.write({ a: 'a' })
  await resident.save()
  resident.write({ late: 'l' })
  const saved = await resident.save()
  expect(filesOn(p, saved.commit)).toContain('late')

  const other = await p.start({ taskId: 'task', handle: 'codex' })
  other.write({ half: 'done' })
  expect([other.worktree, await resident.save(), await p.tasks.remove(other.worktree)]).toEqual([
    resident.worktree,
    saved,
    false,
  ])
  await other.save()
  expect(await resident.save()).toEqual(saved)
  resident.write({ later: 'l' })
  expect(filesOn(p, (await resident.save()).commit)).toContain('later')
})

test.each([
  ['report.csv', false],
  ['out/report.csv', false],
  ['node_modules/more/index.js', true],
  ['src/__pycache__/a.pyc', true],
])('with an ignored %s, the worktree can be removed: %s', async (path, removed) => {
  const p = project({ files: { '.gitignore': '*.csv\nout\nnode_modules\n__pycache__\n' } })
  p.source.setupCommand = 'mkdir out; echo x > out/made'
  const run = await p.start()
  run.write({ [path]: 'x' })
  expect([(await run.save()).state, await run.remove(), existsSync(join(run.worktree, path))]).toEqual([
    'none',
    removed,
    !removed,
  ])
})

test('a file that the agent adds by force is saved, and one that it stops tracking is dropped', async () => {
  const p = project({ files: { '.gitignore': '*.lock\n', old: 'x' } })
  const run = await p.start()
  run.write({ 'yarn.lock': 'x', '.gitignore': '*.lock\nold\n' })
  run.git('add', '-f', 'yarn.lock')
  run.git('rm', '-q', '--cached', 'old')
  await run.save()
  expect(filesOn(p, run.branch)).toEqual(['.gitignore', 'yarn.lock'])
})

test.each(['* text=auto eol=lf', '*.txt text', '*.txt text eol=crlf'])(
  'a file with CRLF from before "%s" is no change until it is edited',
  async (rule) => {
    const p = project({ files: { 'old.txt': 'one\r\ntwo\n', 'other.txt': 'one\r\n' } })
    writeFiles(p.root, { '.gitattributes': `${rule}\n` })
    p.git('add', '.gitattributes')
    p.git('commit', '-qm', 'Name the line endings')
    p.git('push', '-q')
    const question = await p.start()
    utimesSync(join(question.worktree, 'old.txt'), 0, 0)
    expect([(await question.save()).state, await question.remove(), p.branches()]).toEqual(['none', true, ['main']])
    const { branch } = await p.run({ 'other.txt': 'two\r\n' })
    expect(p.git('diff', '--name-only', 'main', branch)).toBe('other.txt')
  },
)

test('work is saved also when another task has pushed the very same commit', async () => {
  const p = project()
  const { git } = p.tasks.context
  const date = '2020-01-01T00:00:00Z'
  p.tasks.context.git = git.with({ env: { GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date } })
  const { commit } = (await p.run({ a: 'a' })).publication
  expect((await p.run({ a: 'a' })).publication).toMatchObject({ state: 'pushed', commit })
})
