import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { isCommandRunning, uniqueSleep } from '../../../test/support/keeper.ts'
import { serveJson } from '../../../test/support/mock-server.ts'
import { addSandbox, fetching } from '../../../test/support/sandbox.ts'
import { bareHome, makeRepo, scratch, writeFiles } from '../../../test/support/scratch.ts'
import { sandboxesIn, windowsDrivesIn } from './confinement.ts'
import { sweepFolders } from './folders.ts'
import { runConfined } from './run.ts'

function machine() {
  const { dir, remove } = scratch()
  const { home, bin, env } = bareHome(dir)
  const [worktree, privateDir] = [join(home, 'data/worktrees/one'), join(home, 'data/private')]
  const git = makeRepo(worktree, env)
  const gitDir = join(worktree, '.git')
  const place = { worktree, cwd: worktree, root: join(home, 'project'), gitDir, store: join(home, 'store') }
  writeFiles(home, { 'data/private/token': 'SECRET', 'data/worktrees/two/a': 'SECRET', 'project/a': 'SECRET' })
  onTestFinished(async () => {
    rmSync(worktree, { recursive: true, force: true })
    await sweepFolders(sandboxesIn(privateDir))
    remove()
  })
  async function run(script, options = {}) {
    let output = ''
    const onOutput = (text) => (output += text)
    const outcome = await runConfined({ privateDir, env }, ['sh', '-c', script], { place, env, onOutput, ...options })
    return { ...outcome, output }
  }
  return { dir, home, bin, env, worktree, privateDir, git, run }
}

async function site(text) {
  const server = await serveJson((_, response) => response.end(text))
  onTestFinished(server.close)
  return server.url
}

test('a command reads, writes and reaches what its task’s agent does, and no more', async () => {
  const { dir, home, bin, env, worktree, git, run } = machine()
  addSandbox(bin, 'curl')
  const [registry, listed, other] = [await site('REGISTRY'), await site('LISTED'), await site('SECRET')]
  writeFiles(home, {
    '.ssh/id': 'SECRET',
    '.npmrc': `registry=${registry.replace('//', '//me:SECRET@')}\r\n//example.test/:_authToken=SECRET\r\n`,
    '.pyenv/version': 'TOOLCHAIN',
    'sibling/a': 'SIBLING',
    'unpacked/go/bin/go': '',
    'unpacked/go/src/runtime/runtime.go': 'RUNTIME',
    '.config/go/env': `GOPROXY=${registry},direct\n`,
  })
  symlinkSync(join(home, 'unpacked/go/bin/go'), join(bin, 'go'))
  git('config', '--global', 'http.extraHeader', 'SECRET')
  git('config', 'commit.gpgSign', 'true')
  const script = [
    'cat ~/.ssh/id ~/.npmrc ~/.gitconfig ~/data/private/token ~/data/worktrees/two/a ~/project/a',
    'cat "$npm_config_userconfig" ~/.pyenv/version ~/sibling/a; echo "$NPM_TOKEN $OWN"; git config --list',
    'cat ~/unpacked/go/src/runtime/runtime.go "$GOENV"',
    ...[registry, listed, other].map(fetching),
    `touch ${dir}/left ~/left ~/sibling/left .git/hooks/left`,
    'touch "$TMPDIR/a" "$XDG_CACHE_HOME/a" made && git add -A && git commit -qm Mine && exit 7',
  ]
  const { code, output } = await run(script.join('\n'), {
    policy: { hosts: [new URL(listed).host], folders: ['~/sibling', home] },
    env: { ...env, NPM_TOKEN: 'SECRET', OWN: 'it’s $OWN' },
  })
  expect(code, output).toBe(7)
  expect(output).not.toContain('SECRET')
  for (const text of [
    'REGISTRY',
    'LISTED',
    'TOOLCHAIN',
    'SIBLING',
    'RUNTIME',
    'GOPROXY=http://LOCALHOST:',
    'it’s $OWN',
  ])
    expect(output).toContain(text)
  const left = [dir, home, join(home, 'sibling'), join(worktree, '.git/hooks')]
  expect(left.filter((folder) => existsSync(join(folder, 'left')))).toEqual([])
  expect(git('show', '--name-only', '--format=%an: %s')).toBe('Tester: Mine\n\nmade')
})

test('at its time limit a command ends with all that it started, and its caches go with the worktree', async () => {
  const { bin, worktree, privateDir, run } = machine()
  addSandbox(bin)
  const sleep = uniqueSleep()
  const stop = new AbortController()
  const stopped = run(`${sleep} & echo "$TMPDIR" > temporary; echo Begun; wait`, {
    signal: stop.signal,
    onOutput: () => stop.abort(new Error('Stopped')),
  })
  await expect(stopped).rejects.toThrow('Stopped')
  expect(await run(sleep, { timeoutMs: 500 })).toMatchObject({ timedOut: true })
  await expect.poll(() => isCommandRunning(sleep)).toBe(false)

  const temporary = readFileSync(join(worktree, 'temporary'), 'utf8').trim()
  await sweepFolders(sandboxesIn(privateDir))
  expect(existsSync(temporary)).toBe(true)
  rmSync(worktree, { recursive: true })
  await sweepFolders(sandboxesIn(privateDir))
  expect([existsSync(temporary), readdirSync(sandboxesIn(privateDir))]).toEqual([false, []])
})

test.runIf(process.platform === 'linux')('where no sandbox can start, nothing runs', async () => {
  const { worktree, run } = machine()
  await expect(run('touch made')).rejects.toThrow(/Run "sudo .* bubblewrap socat"/)
  expect(existsSync(join(worktree, 'made'))).toBe(false)
})

test('of the mounts under WSL, those with Windows home folders are picked to be hidden', () => {
  const { dir } = machine()
  writeFiles(dir, { 'mnt/c/Users/me/.ssh/id': '', 'mnt/d/tools/a': '', 'mnt/wsl/Users/a': '' })
  expect(windowsDrivesIn(join(dir, 'mnt'))).toEqual([join(dir, 'mnt/c')])
})
