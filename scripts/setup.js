// What `npm start`, `npm test` and `npm run bench` share. It runs on a fresh clone, so it imports only Node.
import { spawnSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

export const root = fileURLToPath(new URL('..', import.meta.url))

/** Runs a program in the project's folder. A failure ends this script with the same code. */
export function run(command, args, options = {}) {
  const { status, error } = spawnSync(command, args, { cwd: root, stdio: 'inherit', ...options })
  if (error) throw error
  if (status !== 0) process.exit(status ?? 1)
}

/** Installs a folder's packages, unless that was done for this very lock file. */
export function install(folder = '.', flags = ['--ignore-scripts']) {
  const cwd = join(root, folder)
  const stamp = join(cwd, 'node_modules/.installed')
  const wanted = createHash('sha256')
    .update(readFileSync(join(cwd, 'package-lock.json')))
    .digest('hex')
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === wanted) return
  // An install from git runs this under the outer npm's settings, which may be global or leave out build tools.
  const local = ['--global=false', '--location=project', `--prefix=${cwd}`, '--include=dev', '--dry-run=false']
  run('npm', ['ci', ...local, '--no-audit', '--no-fund', ...flags], { cwd, stdio: ['ignore', 2, 2] })
  writeFileSync(stamp, wanted)
}

const changedAt = (path) => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0

/** Builds, unless the build is newer than everything it is made from. */
export function build() {
  const filesIn = (folder) => readdirSync(join(root, folder), { recursive: true }).map((path) => join(folder, path))
  const newest = Math.max(
    ...[...filesIn('src'), ...filesIn('scripts'), 'package.json', 'package-lock.json'].map(changedAt),
  )
  if (Math.min(changedAt('dist/thorp.js'), changedAt('dist/web/openapi.json')) > newest) return
  run(process.execPath, ['scripts/build.js'], { stdio: ['ignore', 2, 2] })
}

/** Node 20 cannot run TypeScript by itself. */
export async function importTypeScript(path) {
  const { runnerImport } = await import('vite')
  return (await runnerImport(join(root, path), { root })).module
}

const isInstalled = (program) => spawnSync('sh', ['-c', `command -v ${program}`]).status === 0

/** Installs Debian packages if that takes no password, and says whether it could. */
function installWithApt(packages) {
  const asRoot = process.getuid() === 0 ? [] : ['sudo', '-n']
  if (!isInstalled('apt-get') || (asRoot.length > 0 && spawnSync('sudo', ['-n', 'true']).status !== 0)) return false
  const [command, ...args] = [...asRoot, 'sh', '-c']
  run(command, [...args, `apt-get update -qq && apt-get install -y -qq --no-install-recommends ${packages}`])
  return true
}

function installSandboxTools() {
  if (process.platform !== 'linux' || ['bwrap', 'socat', 'curl'].every(isInstalled)) return
  if (installWithApt('bubblewrap socat curl')) return
  console.error('The tests of the sandbox need bubblewrap, socat and curl. Install them with your package manager.')
  process.exit(1)
}

/** Everything that tests and benchmarks need: the build, both CLIs, what their sandboxes use, and a browser. */
export async function installTestTools() {
  install()
  install('test/tools', [])
  installSandboxTools()
  build()
  const { findBrowser } = await importTypeScript('test/support/browser.ts')
  if (findBrowser()) return
  const download = spawnSync('npx', ['playwright-core', 'install', 'chromium'], { cwd: root, stdio: 'inherit' })
  if (download.status === 0 || installWithApt('chromium')) return
  console.error('No browser could be downloaded. Install Chromium or Chrome, or name one in THORP_TEST_BROWSER.')
  process.exit(1)
}
