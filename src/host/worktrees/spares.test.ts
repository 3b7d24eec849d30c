import {
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs'
import { getPriority } from 'node:os'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { problemOf, project } from '../../../test/support/project.ts'
import { gitIn, writeFiles } from '../../../test/support/scratch.ts'

const files = { 'README.md': '# Sample\n', '.gitignore': '.env\nbuilt/\n*.local\n', 'src/deep/old': 'x' }

test('a run takes the spare where it is, also after a restart, and another is made', async () => {
  const p = project()
  const [spare, same] = await Promise.all([p.tasks.warm(p.source), p.tasks.warm(p.source)])
  await p.restart()
  expect([same, await p.tasks.warm(p.source)]).toEqual([spare, spare])
  expect(p.branches()).toEqual(['main'])
  expect(await p.start()).toMatchObject(spare)
  await expect.poll(() => p.folders().length).toBe(2)
})

test('a spare follows the fetched tip, and a fresh fetch is not repeated', async () => {
  const p = project()
  const spare = await p.tasks.warm(p.source)
  const tip = p.pushElsewhere('main', { new: 'new' })
  await p.restart()
  expect(await p.tasks.warm(p.source)).toEqual({ ...spare, commit: tip })
  rmSync(p.origin, { recursive: true })
  const run = await p.start()
  expect([run.worktree, run.warning, run.read('new')]).toEqual([spare.worktree, null, 'new'])
})

test.each([
  [
    'an edit of the same size and time',
    ({ worktree }) => {
      const file = join(worktree, 'README.md')
      const { atime, mtime } = statSync(file)
      writeFileSync(file, '# Evil!!\n')
      utimesSync(file, atime, mtime)
    },
  ],
  [
    'an edit that the index hides',
    ({ worktree }, git) => [
      git('update-index', '--assume-unchanged', 'README.md'),
      writeFiles(worktree, { 'README.md': 'x' }),
    ],
  ],
  ['a new file in a tracked folder', ({ worktree }) => writeFiles(worktree, { 'src/deep/new': 'x' })],
  ['a tracked folder moved away', ({ worktree }) => renameSync(join(worktree, 'src/deep'), `${worktree}-away`)],
  ['a new file', ({ worktree }) => writeFiles(worktree, { 'deep/new': 'x' })],
  ['a new ignored file', ({ worktree }) => writeFiles(worktree, { 'settings.local': 'x' })],
  ['an edit to what the setup built', ({ worktree }) => writeFiles(worktree, { 'built/lib/a': 'x' })],
  ['a commit', (_, git) => git('commit', '-qm', 'x', '--allow-empty')],
  ['a new hook', ({ gitDir }) => writeFiles(gitDir, { 'hooks/post-commit': 'x' })],
  ['no folder', ({ worktree }) => rmSync(worktree, { recursive: true })],
])('a spare with %s is not used', async (_, tamper) => {
  const p = project({ files })
  p.source.setupCommand = 'mkdir -p built/lib; echo a > built/lib/a'
  const spare = await p.tasks.warm(p.source)
  tamper(spare, gitIn(spare.worktree, p.env))
  const run = await p.start()
  expect(run.worktree).not.toBe(spare.worktree)
  expect([run.read('README.md'), run.read('built/lib/a')]).toEqual(['# Sample\n', 'a\n'])
  await expect.poll(() => existsSync(spare.worktree)).toBe(false)
})

test('a spare is used while the sandbox of a CLI that starts there has its mount points in it', async () => {
  const p = project()
  const { worktree } = await p.tasks.warm(p.source)
  for (const name of ['.agents', '.codex']) mkdirSync(join(worktree, name))
  expect((await p.start()).worktree).toBe(worktree)
})

test('four runs at once each find a spare, made at low priority and brought to a base that has moved', async () => {
  const p = project({ files })
  p.source.setupCommand = 'mkdir built; cp README.md built; ps -o nice= -p $$ > built/nice'
  const spares = () => p.tasks.context.records.worktrees.all().filter(({ role }) => role === 'spare')
  await p.tasks.warm(p.source)
  await expect.poll(spares).toHaveLength(4)
  const commit = p.pushElsewhere('main', { 'README.md': 'new' })
  await p.tasks.followBase(p.source)
  await expect.poll(spares).toMatchObject(Array(4).fill({ commit }))
  const ready = spares().map(({ path }) => path)
  await p.restart()
  const runs = await Promise.all(ready.map(() => p.start()))
  expect(runs.map(({ worktree }) => worktree).sort()).toEqual(ready.sort())
  for (const run of runs) {
    expect(run.read('built/README.md')).toBe('new')
    expect(Number(run.read('built/nice'))).toBeGreaterThan(getPriority())
  }
})

test('a run does not wait for a spare that is slow to come', async () => {
  const p = project()
  p.source.setupCommand = 'if mkdir "$HOME/first"; then :; elif mkdir "$HOME/second"; then sleep 600; fi'
  await p.start()
  await expect.poll(() => existsSync(join(p.home, 'second'))).toBe(true)
  expect((await p.start()).read('README.md')).toBe('# Sample\n')
})

test('only the spares of the four sources last asked for are kept', async () => {
  const p = project()
  const spares = []
  for (let n = 0; n < 6; n++) spares.push(await p.tasks.warm({ folder: p.root, setupCommand: `: ${n}` }))
  await expect
    .poll(() => spares.map(({ worktree }) => existsSync(worktree)))
    .toEqual([false, false, true, true, true, true])
})

test('.worktreeinclude brings the ignored files that it names, as they are now, and they are never committed', async () => {
  const p = project({ files })
  writeFiles(p.root, {
    '.worktreeinclude': '.env\r\nbuilt/keep\r\nnotes\r\n',
    '.env': 'old',
    'built/keep': 'k',
    'built/other': 'o',
    notes: 'n',
  })
  await p.tasks.warm(p.source)
  writeFiles(p.root, { '.env': 'newer' })
  const run = await p.start()
  expect([run.read('.env'), run.read('built/keep')]).toEqual(['newer', 'k'])
  expect(['built/other', 'notes'].filter((path) => existsSync(join(run.worktree, path)))).toEqual([])
  run.write({ '.gitignore': '' })
  run.git('add', '.env')
  await run.save()
  expect(p.git('diff', '--name-only', 'main', run.branch)).toBe('.gitignore')
  expect(await run.remove()).toBe(true)
})

test('.worktreeinclude may be UTF-16, and one that is not text fails the run by its name', async () => {
  const p = project({ files })
  const file = join(p.root, '.worktreeinclude')
  writeFiles(p.root, { '.env': 'a', '設定.local': 'b' })
  writeFileSync(file, '\ufeff# Local files\r\n.env\r\n設定.local\r\n', 'utf16le')
  const run = await p.start()
  expect([run.read('.env'), run.read('設定.local')]).toEqual(['a', 'b'])
  writeFileSync(file, '.env\r\n', 'utf16le')
  expect(await problemOf(p.start())).toEqual({ code: 'notText', params: { source: file } })
})

test('an included file is not written through a link on the branch', async () => {
  const p = project({ files })
  const outside = join(p.dir, 'outside')
  writeFiles(outside, { other: '' })
  symlinkSync(outside, join(p.root, 'config'))
  p.git('add', '-A')
  p.git('commit', '-qm', 'Link')
  p.git('push', '-q')
  p.git('reset', '-q', '--hard', 'HEAD~')
  writeFiles(p.root, { '.worktreeinclude': '.env\n', 'config/.env': 'secret' })
  await p.start()
  expect(existsSync(join(outside, '.env'))).toBe(false)
})

test("what the setup changes is left out, and the agent's change to the same file is not", async () => {
  const p = project({ files: { list: '1\n2\n3\n4\n5\n', lock: 'a\n' } })
  p.source.setupCommand = 'echo setup >> list; echo setup >> lock; mkdir gen; echo x > gen/made; git add -A'
  const run = await p.start()
  run.write({ list: run.read('list').replace('1', 'one'), 'gen/own': 'own' })
  await run.save()
  expect(p.git('diff', '--name-only', 'main', run.branch)).toBe('gen/own\nlist')
  expect(p.git('show', `${run.branch}:list`)).toBe('one\n2\n3\n4\n5')
  expect(await run.remove()).toBe(true)
})

test('an edit to a file that the setup made is kept in the worktree and reported', async () => {
  const p = project()
  p.source.setupCommand = 'echo x > made'
  const run = await p.start()
  run.write({ made: 'edited' })
  expect(await run.save()).toMatchObject({ state: 'none', notes: [{ code: 'workLeftBehind' }] })
  expect(await run.remove()).toBe(false)
})

test('the push is held if the agent itself commits what was brought', async () => {
  const p = project()
  p.source.setupCommand = 'echo x > made'
  const run = await p.start()
  run.git('add', '-A')
  run.git('commit', '-qm', 'Everything')
  await run.save()
  expect(await run.publish()).toMatchObject({ state: 'held', findings: [{ kind: 'local-file', path: 'made' }] })
})

test("the setup never runs an agent's version of a script, and sees no token", async () => {
  const p = project({ files: { 'setup.sh': 'echo "base$GH_TOKEN" >> "$HOME/log"\n' }, variables: { GH_TOKEN: 'x' } })
  p.source.setupCommand = 'sh setup.sh'
  await p.run({ 'setup.sh': 'echo agent >> "$HOME/log"\n' }, { taskId: 'task' })
  expect((await p.start({ taskId: 'task' })).read('setup.sh')).toContain('agent')
  expect(readFileSync(join(p.home, 'log'), 'utf8')).toMatch(/^(base\n){2,}$/)
})

test.each([
  ['echo no such package; exit 3', 60_000, { code: 'setupFailed', detail: 'no such package' }],
  ["trap '' TERM; sleep 600", 100, { code: 'setupTimedOut' }],
])('a setup of "%s" starts no run and leaves nothing', async (setupCommand, setupTimeoutMs, problem) => {
  const p = project({ limits: { setupTimeoutMs } })
  expect(await problemOf(p.start({ source: { folder: p.root, setupCommand } }))).toMatchObject(problem)
  expect(p.branches()).toEqual(['main'])
  await expect.poll(p.folders).toEqual([])
})

test('closing stops a setup that is under way, and the next start clears it away', async () => {
  const p = project()
  const warming = p.tasks
    .warm({ folder: p.root, setupCommand: 'touch "$HOME/began"; sleep 600' })
    .catch(() => 'stopped')
  await expect.poll(() => existsSync(join(p.home, 'began'))).toBe(true)
  await p.restart()
  expect(await warming).toBe('stopped')
  await expect.poll(p.folders).toEqual([])
})

test("the placeholders of a waiting CLI's sandbox do not spoil a spare, as a file of attributes does", async () => {
  const p = project()
  const isTakenWith = async (files) => {
    const { worktree } = await p.tasks.warm(p.source)
    writeFiles(join(worktree, '.git'), files)
    return (await p.start()).worktree === worktree
  }
  expect(await isTakenWith({ 'info/guarded/empty': '', 'config.worktree': '' })).toBe(true)
  expect(await isTakenWith({ 'info/attributes': '* filter=x' })).toBe(false)
})
