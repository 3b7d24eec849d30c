import { execFileSync } from 'node:child_process'
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import which from 'which'
import { project } from '../../../test/support/project.ts'
import { gitIn, writeFiles } from '../../../test/support/scratch.ts'

const task = { taskId: 'task' }
const pushedFiles = (p, { branch }) => p.remoteGit('ls-tree', '-r', '--name-only', branch).split('\n')

function commit(folder, git, files) {
  writeFiles(folder, files)
  git('add', '-A')
  git('commit', '-qm', 'A commit')
  return git('rev-parse', 'HEAD')
}

/** Puts a program on a project's PATH, or skips the test. */
function install(p, skip, name) {
  const path = which.sync(name, { nothrow: true })
  skip(!path, `${name} is not installed`)
  symlinkSync(path, join(p.bin, name))
}

test("the person's stash, unpushed commits and private branches are untouched and not to be had", async () => {
  const p = project()
  const unpushed = commit(p.root, p.git, { unpushed: 'u' })
  p.git('checkout', '-qb', 'private')
  p.git('tag', 'private-tag', commit(p.root, p.git, { private: 'p' }))
  p.git('tag', 'v1', 'origin/main')
  writeFiles(p.root, { 'README.md': 'stashed' })
  p.git('stash')
  const [stash, before] = [p.git('rev-parse', 'stash'), p.checkout()]

  const run = await p.start()
  run.write({ a: 'a' })
  run.git('stash')
  expect(() => run.git('stash', 'pop')).toThrow('No stash entries')
  run.git('rebase', 'main')
  expect(() => run.git('checkout', 'private')).toThrow()
  for (const id of [unpushed, stash]) expect(() => run.git('cat-file', '-e', id)).toThrow()
  expect(run.git('for-each-ref', '--format=%(refname)').split('\n')).toEqual(
    ['heads/claude/task', 'heads/main', 'remotes/origin/HEAD', 'remotes/origin/main', 'tags/v1'].map(
      (name) => `refs/${name}`,
    ),
  )
  await run.save()
  await run.publish()
  expect([pushedFiles(p, run), p.checkout()]).toEqual([['README.md', 'a'], before])
})

test("a task's history outlasts a gc of the checkout, and another task does not see it", async () => {
  const p = project()
  const dropped = p.pushElsewhere('main', { dropped: 'd' })
  const first = await p.start()
  first.write({ a: 'a' })
  const { commit: saved } = await first.save()
  p.remoteGit('update-ref', 'refs/heads/main', 'main~')
  await p.restart()
  const second = await p.start()
  expect(() => second.git('cat-file', '-e', saved)).toThrow()
  p.git('branch', '-D', first.branch)
  p.git('reflog', 'expire', '--expire=now', '--all')
  p.git('gc', '-q', '--prune=now')
  expect([first.git('show', `${dropped}:dropped`), first.git('fsck', '--no-dangling')]).toEqual(['d', ''])
})

test.each([null, 'hooks'])(
  "a setup command never writes the person's hooks or configuration (hooksPath: %s)",
  async (folder) => {
    const p = project({ files: { 'check.sh': 'true' } })
    const hooks = join(p.root, folder ?? '.git/hooks')
    if (folder) p.git('config', 'core.hooksPath', hooks)
    writeFiles(hooks, { 'pre-commit': 'mine' })
    const before = p.checkout()
    p.source.setupCommand =
      'ln -sf "$PWD/check.sh" "$(git rev-parse --git-path hooks)/pre-commit"; git config blame.showEmail true'
    const run = await p.start()
    expect([run.read('.git/hooks/pre-commit'), run.git('config', 'blame.showEmail')]).toEqual(['true', 'true'])
    run.write({ a: 'a' })
    await run.save()
    expect([await run.remove(), p.checkout()]).toEqual([true, before])
  },
)

test('a filter or hook in its own git directory is obeyed by nothing that Thorp runs, nor by the next run', async () => {
  const p = project()
  const run = await p.start(task)
  commit(run.worktree, run.git, { committed: 'c' })
  const program = join(run.gitDir, 'program')
  for (const name of ['program', 'hooks/post-index-change', 'hooks/reference-transaction', 'hooks/pre-push']) {
    writeFiles(run.gitDir, { [name]: `#!/bin/sh\ntouch ${p.dir}/ran\ncat\n` })
    chmodSync(join(run.gitDir, name), 0o755)
  }
  for (const key of ['filter.x.clean', 'filter.x.smudge', 'core.fsmonitor', 'remote.origin.receivepack'])
    run.git('config', key, program)
  run.write({ '.gitattributes': '* filter=x\n', '.git/info/attributes': '* filter=x\n', a: 'a' })
  await run.diff()
  await run.save()
  expect((await run.publish()).state).toBe('pushed')
  p.pushElsewhere(run.branch, { b: 'b' })
  const next = await p.start(task)
  expect([next.read('b'), next.read('.git/config').includes('program'), next.git('status', '--porcelain')]).toEqual([
    'b',
    false,
    '',
  ])
  await next.save()
  expect([await next.remove(), existsSync(join(p.dir, 'ran'))]).toEqual([true, false])
})

test.each([
  ['an alternates file', (run, objects) => run.write({ '.git/objects/info/alternates': `${objects}\n` })],
  [
    'links',
    (run, objects) => {
      for (const name of readdirSync(objects).filter((name) => name.length === 2))
        symlinkSync(join(objects, name), join(run.gitDir, 'objects', name))
    },
  ],
])("the person's commits are not pushed for an agent that reaches them by %s", async (_, reach) => {
  const p = project()
  const secret = commit(p.root, p.git, { secret: 's' })
  const run = await p.start()
  reach(run, join(p.root, '.git/objects'))
  run.git('update-ref', 'HEAD', run.git('commit-tree', '-p', secret, '-m', 'Mine', 'HEAD^{tree}'))
  run.write({ a: 'a' })
  expect((await run.save()).notes).toMatchObject([{ code: 'commitsUnreadable' }])
  await run.publish()
  expect(pushedFiles(p, run)).toEqual(['README.md', 'a'])
  expect(() => p.remoteGit('cat-file', '-e', secret)).toThrow()
})

test('nothing is written through a link in a git directory', async () => {
  const p = project()
  const run = await p.start(task)
  const before = p.checkout()
  for (const name of ['refs', 'logs', 'packed-refs', 'HEAD', 'index', 'config', 'objects/pack', 'objects/info']) {
    rmSync(join(run.gitDir, name), { recursive: true, force: true })
    symlinkSync(join(p.root, '.git', name), join(run.gitDir, name))
  }
  run.write({ a: 'a' })
  await run.save()
  const next = await p.start(task)
  expect([next.git('show', 'HEAD:a'), next.git('status', '--porcelain'), p.checkout()]).toEqual(['a', '', before])
  expect(readdirSync(join(p.root, '.git/objects/info'))).toEqual([])
})

test("commits carry the checkout's identity and attributes, and its sign-in stays there", async () => {
  const p = project()
  writeFiles(p.home, { work: '[user]\nname = "A \\"B\\" C"\nemail = work@example.test\n' })
  p.git('config', '--global', `includeIf.gitdir:${p.root}/.path`, join(p.home, 'work'))
  p.git('config', 'filter.upper.clean', 'tr a-z A-Z')
  p.git('config', 'http.extraHeader', 'Authorization: hunter2')
  p.git('config', 'url.https://me:hunter2@example.test/.insteadOf', 'work:')
  writeFiles(p.root, { '.git/info/attributes': '*.txt filter=upper\n', '.git/info/exclude': '*.log\n' })
  const run = await p.start()
  commit(run.worktree, run.git, { 'agent.txt': 'a', 'a.log': 'x' })
  run.write({ 'left.txt': 'l' })
  await run.save()
  expect(p.git('log', '--format=%an %ae', `main..${run.branch}`).split('\n')).toEqual(
    Array(2).fill('A "B" C work@example.test'),
  )
  expect(p.git('grep', '-e', '', run.branch, '--', '*.txt', '*.log')).toBe(
    `${run.branch}:agent.txt:A\n${run.branch}:left.txt:L`,
  )
  expect(run.read('.git/config')).not.toContain('hunter2')
})

test('in an unlocked git-crypt repository the agent reads plain text, and all commits stay encrypted', async ({
  skip,
}) => {
  const p = project()
  install(p, skip, 'git-crypt')
  execFileSync('git-crypt', ['init'], { cwd: p.root, env: p.env, stdio: 'pipe' })
  commit(p.root, p.git, { '.gitattributes': '*.secret filter=git-crypt diff=git-crypt\n', 'old.secret': 'plain' })
  p.git('push', '-q')
  const run = await p.start()
  expect([run.read('old.secret'), run.git('status', '--porcelain')]).toEqual(['plain', ''])
  commit(run.worktree, run.git, { 'agent.secret': 'plain' })
  run.write({ 'left.secret': 'plain' })
  expect((await run.save()).stat.files).toBe(2)
  await run.publish()
  for (const name of ['agent', 'left'])
    expect(p.remoteGit('show', `${run.branch}:${name}.secret`)).toMatch(/^\0GITCRYPT/)
})

test("LFS files are there for the agent's git with no remote to ask, and those that it commits are kept", async ({
  skip,
}) => {
  const p = project({ remote: '' })
  install(p, skip, 'git-lfs')
  p.git('lfs', 'install', '--local', '--skip-repo')
  commit(p.root, p.git, { '.gitattributes': '*.bin filter=lfs -text\n', 'old.bin': 'old' })
  const run = await p.start()
  rmSync(join(run.worktree, 'old.bin'))
  run.git('checkout', 'old.bin')
  expect(run.read('old.bin')).toBe('old')
  commit(run.worktree, run.git, { 'new.bin': 'new' })
  await run.save()
  expect(await run.remove()).toBe(true)
  p.git('checkout', '-q', run.branch)
  expect(readFileSync(join(p.root, 'new.bin'), 'utf8')).toBe('new')
})

test.each([['--depth=1'], ['--filter=blob:none']])(
  'an agent commits and stashes offline in a clone with %s',
  async (flag) => {
    const p = project()
    p.pushElsewhere('main', { b: 'b' })
    rmSync(p.root, { recursive: true })
    p.remoteGit('config', 'uploadpack.allowFilter', 'true')
    gitIn(p.home, p.env)('clone', '-q', flag, `file://${p.origin}`, p.root)
    p.pushElsewhere('main', { c: 'c' })
    const run = await p.start()
    const offline = gitIn(run.worktree, { ...p.env, GIT_ALLOW_PROTOCOL: 'none' })
    run.write({ c: 'changed' })
    offline('stash')
    offline('stash', 'pop')
    commit(run.worktree, offline, { d: 'd' })
    offline('log')
    expect((await run.save()).notes).toEqual([])
    await run.publish()
    expect(p.remoteGit('log', '-1', '--format=%s', run.branch)).toBe('A commit')
  },
)
