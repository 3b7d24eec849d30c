import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { execa } from 'execa'
import { parse } from 'plist'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import which from 'which'
import { installBuild } from '../support/installation.ts'
import { gate, reply, scene } from '../support/scenes.ts'
import { startThorp } from '../support/thorp.ts'

const STAND_IN = fileURLToPath(new URL('../support/service-manager.js', import.meta.url))
const ODD = `a b %h 100% $HOME \${x} 'q' "q" \\ <&> 日本`
const SECRET = `s3cret ${ODD} \`id\`\nline two`
const analyze = which.sync('systemd-analyze', { nothrow: true })

let thorp
let managers
beforeAll(async () => {
  thorp = await startThorp()
  managers = join(thorp.dir, 'managers')
  mkdirSync(managers)
  for (const name of ['systemctl', 'launchctl']) {
    writeFileSync(join(managers, name), `#!/bin/sh\nexec node '${STAND_IN}' '${thorp.dir}' "$@"\n`, { mode: 0o755 })
  }
})
afterAll(() => thorp?.close())

const pretend = (platform) =>
  `--import=data:text/javascript,Object.defineProperty(process,'platform',{value:'${platform}'})`

/** Runs `thorp service` as on that platform. */
async function service(platform, args, env = {}) {
  const result = await thorp.run(['service', ...args, '--json'], {
    env: { NODE_OPTIONS: pretend(platform), PATH: `${thorp.bin}:${managers}`, ...env },
  })
  return { ...result, value: result.exitCode === 0 ? JSON.parse(result.stdout) : result.stderr }
}

test.for(['linux', 'darwin'])('on %s the service takes over, and a run goes on through a restart', async (platform) => {
  const here = await scene(thorp, 'claude')
  const before = thorp.address().pid
  const { value: first } = await service(platform, ['install'])
  expect(first).toMatchObject({ installed: true, pid: thorp.address().pid })
  expect(first.pid).not.toBe(before)

  // The agent is found, and reaches its model, only by the variables that were carried over.
  const held = gate()
  const working = await here.mention([held.step])
  await held.reached
  const { value: second } = await service(platform, ['install'])
  expect(second.pid).not.toBe(first.pid)
  held.open(reply('Still here.'))
  await working.ended()
  expect((await working.answers()).map(({ text }) => text)).toEqual(['Still here.'])

  expect((await service(platform, ['status'])).value).toMatchObject({ installed: true, pid: second.pid })
  expect((await service(platform, ['uninstall'])).value).toEqual({ removed: true })
  expect([second.file, second.script].filter(existsSync)).toEqual([])
  expect((await thorp.run(['status'])).exitCode).toBe(1)
  expect((await service(platform, ['status'])).value).toMatchObject({ installed: false, pid: null })
  expect((await service(platform, ['uninstall'])).value).toEqual({ removed: false })
  await thorp.start()
})

test('a newer build takes over as the service, with its variables', async () => {
  const { value: first } = await service('linux', ['install'], { THORP_MAX_RUNS: '3' })
  const newer = installBuild(join(thorp.dir, 'newer'), { builtAt: Date.now() })
  const env = { ...thorp.env, PATH: `${thorp.bin}:${managers}`, NODE_OPTIONS: pretend('linux') }
  await execa(process.execPath, [newer, 'up'], { env, extendEnv: false })
  expect(thorp.address().pid).not.toBe(first.pid)
  expect((await service('linux', ['status'])).value.pid).toBe(thorp.address().pid)
  expect(readFileSync(first.script, 'utf8')).toMatch(/THORP_MAX_RUNS='3'.*newer\/dist\/thorp.js' serve\n$/s)
  await service('linux', ['uninstall'])
  await thorp.start()
})

test.for(['linux', 'darwin'])('on %s odd paths work, and secrets stay in a private file', async (platform) => {
  const root = join(thorp.dir, `${platform} ${ODD}`)
  const env = {
    THORP_HOME: root,
    THORP_PORT: '0',
    GH_TOKEN: SECRET,
    GITLAB_TOKEN: SECRET,
    EXTRA: 'yes',
    UNRELATED: 'no',
    CLAUDE_PID: '1',
  }
  env.CODEX_HOME = 'relative'
  onTestFinished(() => service(platform, ['uninstall'], env))
  const { value, stdout } = await service(platform, ['install', '--env', 'EXTRA'], env)
  expect(value.pid).toBe(JSON.parse(readFileSync(join(root, 'private/address.json'), 'utf8')).pid)
  expect(stdout + readFileSync(value.file, 'utf8')).not.toContain('s3cret')
  for (const path of [value.script, join(root, 'thorp.log')]) expect(statSync(path).mode & 0o777).toBe(0o600)

  const exports = readFileSync(value.script, 'utf8').replace(/^exec .*/gm, '')
  const shown = await execa('/bin/sh', ['-c', `${exports}node -p 'JSON.stringify(process.env)'`], { extendEnv: false })
  const carried = JSON.parse(shown.stdout)
  expect(carried).toMatchObject({
    THORP_HOME: root,
    GH_TOKEN: SECRET,
    GITLAB_TOKEN: SECRET,
    EXTRA: 'yes',
    PATH: `${thorp.bin}:${managers}`,
  })
  expect(carried.CODEX_HOME).toBe(join(thorp.dir, 'relative'))
  expect(['UNRELATED', 'CLAUDE_PID', 'NODE_OPTIONS'].filter((name) => name in carried)).toEqual([])
})

test('the plist keeps the sessions and restarts on failure, and printing it changes nothing', async () => {
  const root = join(thorp.dir, ODD)
  const { value } = await service('darwin', ['install', '--print'], { THORP_HOME: root })
  expect(parse(value.definition)).toMatchObject({
    Label: value.name,
    ProgramArguments: ['/bin/sh', join(root, 'private/service.sh')],
    RunAtLoad: true,
    KeepAlive: { SuccessfulExit: false },
    AbandonProcessGroup: true,
  })
  expect([root, value.file].filter(existsSync)).toEqual([])
})

test('systemd accepts the unit, and reads in it what was meant', async ({ skip }) => {
  skip(!analyze, 'systemd-analyze is not installed')
  const { value } = await service('linux', ['install', '--print'], { THORP_HOME: join(thorp.dir, 'a b %h 100%') })
  const file = join(thorp.dir, value.name)
  writeFileSync(file, value.definition)
  const verify = (env) =>
    execa(analyze, ['--user', 'verify', file], {
      extendEnv: false,
      env: { HOME: thorp.home, XDG_RUNTIME_DIR: thorp.dir, ...env },
    })
  expect((await verify({})).stderr).not.toContain(value.name)
  const { stdout } = await verify({ SYSTEMD_LOG_LEVEL: 'debug' })
  for (const line of [`Command Line: /bin/sh "${value.script}"`, 'KillMode: process', 'Restart: on-failure']) {
    expect(stdout).toContain(line)
  }
})

test.for([
  ['linux', { PATH: '/nowhere' }, [], 'systemctl --user'],
  ['linux', { THORP_PORT: 'many' }, [], 'THORP_PORT must be'],
  ['linux', { THORP_PUBLIC_URL: 'http://thorp.example.test' }, [], 'THORP_PUBLIC_URL'],
  ['linux', {}, ['--env', 'UNSET'], 'UNSET'],
  ['darwin', { THORP_HOME: 'two\nlines' }, [], 'control character'],
  ['freebsd', {}, [], 'thorp serve'],
])('on %s, with %j %j, nothing is installed or stopped', async ([platform, env, args, cause]) => {
  const { pid } = thorp.address()
  expect(await service(platform, ['install', ...args], env)).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining(cause),
  })
  expect(existsSync(join(thorp.data, 'private/service.sh'))).toBe(false)
  expect((await thorp.api.system.status()).pid).toBe(pid)
})
