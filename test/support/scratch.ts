import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import {
  chownSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { createServer } from 'node:net'
import { dirname, join } from 'node:path'
import which from 'which'

/** A new folder and the function that removes it. Codex refuses a home under /tmp, hence /var/tmp. */
export function scratch() {
  const dir = realpathSync(mkdtempSync('/var/tmp/thorp-test-'))
  return { dir, remove: () => rmSync(dir, { recursive: true, force: true, maxRetries: 5 }) }
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const { port } = server.address()
  await once(server.close(), 'close')
  return port
}

const NOBODY = 65534

/** The spawn options for a server that refuses to run as root. Under root, it gives these paths to that user. */
export function withoutRoot(...paths) {
  if (process.getuid() !== 0) return {}
  for (const path of paths) chownSync(path, NOBODY, NOBODY)
  return { uid: NOBODY, gid: NOBODY }
}

const BASICS = 'git sh bash env cat ls echo touch mkdir rm mv cp ln sleep ps sed grep head tail tr chmod uname dirname'

/**
 * A home under `dir` and a bare environment for it. The PATH is one folder of links to basic programs,
 * so a test never sees the CLIs, settings or keys of whoever runs it.
 */
export function bareHome(dir) {
  const home = join(dir, 'home')
  const bin = join(dir, 'bin')
  mkdirSync(bin, { recursive: true })
  writeFiles(home, { '.gitconfig': '[user]\n\tname = Tester\n\temail = tester@example.test\n' })
  symlinkSync(process.execPath, join(bin, 'node'))
  for (const name of BASICS.split(' ')) symlinkSync(which.sync(name), join(bin, name))
  const env = { HOME: home, PATH: bin, LANG: 'C.UTF-8', GIT_CONFIG_NOSYSTEM: '1' }
  return { home, bin, env }
}

export function writeFiles(dir, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true })
    writeFileSync(join(dir, path), content)
  }
}

export const jsonLines = (path) =>
  readFileSync(path, 'utf8')
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line))

/** Returns a function that runs git in `cwd` and gives its output. */
export const gitIn =
  (cwd, env) =>
  (...args) =>
    execFileSync('git', args, { cwd, env, encoding: 'utf8', stdio: 'pipe', maxBuffer: 1 << 28 }).trim()

/** A repository with one commit. With `remote` (a URL or a path), that is its origin and has the commit too. */
export function makeRepo(dir, env, { files = { 'README.md': '# Sample\n' }, branch = 'main', remote = '' } = {}) {
  writeFiles(dir, files)
  const git = gitIn(dir, env)
  git('init', '-q', '-b', branch)
  git('add', '-A')
  git('commit', '-qm', 'First commit')
  if (remote) {
    git('remote', 'add', 'origin', remote)
    git('push', '-qu', 'origin', branch)
  }
  return git
}

export function makeBareRemote(dir, env, branch = 'main') {
  mkdirSync(dir, { recursive: true })
  gitIn(dir, env)('init', '-q', '--bare', '-b', branch)
  return dir
}
