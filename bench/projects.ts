// The projects that `dependencies` is measured on. Their packages are fetched once, and install offline from then on.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { execa, execaSync } from 'execa'
import which from 'which'
import { writeWheel } from '../test/support/packages.ts'
import { writeFiles } from '../test/support/scratch.ts'
import { sourceFiles } from './senders.ts'

const PNPM = 'pnpm@10.34.11'
const SMALL = ['commander', 'execa', 'react', 'react-dom', 'ws', 'zod']
const own = (name) => readFileSync(fileURLToPath(new URL(`../${name}`, import.meta.url)), 'utf8')
const python = () => execaSync('python3', ['-c', 'import sys; print(sys.executable)']).stdout

/** The large project has Thorp's own packages, and the small one a few of them. */
async function fetchNode(run, dir, isLarge) {
  const { name, overrides, dependencies, devDependencies } = JSON.parse(own('package.json'))
  const few = Object.fromEntries(SMALL.map((it) => [it, devDependencies[it]]))
  const manifest = { name, overrides, ...(isLarge ? { dependencies, devDependencies } : { devDependencies: few }) }
  writeFiles(dir, { 'package.json': JSON.stringify(manifest), 'package-lock.json': own('package-lock.json') })
  await run('npm install --ignore-scripts')
}

async function fetchPnpm(run, dir, isLarge) {
  await fetchNode(run, dir, isLarge)
  await run('rm -r node_modules && pnpm import && rm package-lock.json && pnpm install --ignore-scripts')
}

/** Made-up wheels of 150 modules each. */
function writeWheels(cache, count) {
  const body = Array.from({ length: 40 }, (_, n) => `def step${n}(value):\n    return value + ${n}\n`).join('\n')
  const names = Array.from({ length: count }, (_, n) => `part${n}`)
  for (const name of names.filter((it) => !existsSync(join(cache, `wheels/${it}-1.0-py3-none-any.whl`)))) {
    const modules = Array.from({ length: 150 }, (_, n) => [`${name}/module${n}.py`, `${body}# ${name} ${n}\n`])
    const files = { ...Object.fromEntries(modules), [`${name}/__init__.py`]: 'def main(): pass\n' }
    writeWheel(python(), join(cache, 'wheels'), name, files)
  }
  return names.map((name) => `${name}==1.0`)
}

const KINDS = {
  npm: { setup: 'npm ci', lock: 'package-lock.json', installs: 'node_modules/zod', fetch: fetchNode },
  pnpm: {
    setup: 'pnpm install --frozen-lockfile',
    lock: 'pnpm-lock.yaml',
    installs: 'node_modules/zod',
    fetch: fetchPnpm,
  },
  pip: {
    setup: 'python3 -m venv .venv && .venv/bin/pip install -r requirements.txt',
    lock: 'requirements.txt',
    installs: '.venv/bin/part0',
    fetch: (_run, dir, isLarge, cache) =>
      writeFiles(dir, { 'requirements.txt': `${writeWheels(cache, isLarge ? 40 : 4).join('\n')}\n` }),
  },
  uv: {
    setup: 'uv sync --frozen',
    lock: 'uv.lock',
    installs: '.venv/bin/part0',
    fetch(run, dir, isLarge, cache) {
      const dependencies = JSON.stringify(writeWheels(cache, isLarge ? 40 : 4))
      writeFiles(dir, {
        'pyproject.toml': `[project]\nname = "sample"\nversion = "1"\ndependencies = ${dependencies}\n`,
      })
      return run('uv sync --no-index')
    },
  },
}

/** Those for uv are left out where it is not installed. */
export const projectNames = () =>
  Object.keys(KINDS)
    .filter((kind) => kind !== 'uv' || which.sync('uv', { nothrow: true }))
    .flatMap((kind) => [`${kind}-small`, `${kind}-large`])

const settingsFor = (cache) => ({
  npm_config_cache: join(cache, 'npm'),
  npm_config_audit: 'false',
  npm_config_fund: 'false',
  npm_config_update_notifier: 'false',
  XDG_DATA_HOME: join(cache, 'data'),
  PIP_FIND_LINKS: join(cache, 'wheels'),
  PIP_NO_INDEX: '1',
  PIP_DISABLE_PIP_VERSION_CHECK: '1',
  UV_CACHE_DIR: join(cache, 'uv'),
  UV_FIND_LINKS: join(cache, 'wheels'),
})

/** A project's manifests, lock file and sources. The first call for it needs the npm registry. */
export async function projectOf(name, cache) {
  const [kind, size] = name.split('-')
  if (!projectNames().includes(name)) throw new Error(`Choose from ${projectNames().join(', ')}.`)
  const [dir, done] = [resolve(cache, name), resolve(cache, `${name}.fetched`)]
  if (!existsSync(done)) {
    rmSync(dir, { recursive: true, force: true })
    mkdirSync(dir, { recursive: true })
    const env = { ...settingsFor(cache), PATH: `${join(cache, 'tools/node_modules/.bin')}:${process.env.PATH}` }
    const run = (script) => execa('sh', ['-c', script], { cwd: dir, env })
    if (kind === 'pnpm') await run(`npm install --prefix ../tools ${PNPM}`)
    await KINDS[kind].fetch(run, dir, size === 'large', cache)
    await run('rm -rf node_modules .venv')
    writeFileSync(done, '')
  }
  const files = Object.fromEntries(readdirSync(dir).map((file) => [file, readFileSync(join(dir, file))]))
  const sources = sourceFiles(size === 'large' ? 2000 : 200)
  return { ...KINDS[kind], files: { ...files, ...sources, '.gitignore': 'node_modules\n.venv\n' } }
}

/** Gives a scratch machine the package managers, and has them install from the `cache` alone. */
export function addPackageManagers({ bin, env }, cache) {
  const programs = {
    npm: which.sync('npm'),
    pnpm: join(cache, 'tools/node_modules/.bin/pnpm'),
    python3: which.sync('python3', { nothrow: true }) && python(),
    uv: which.sync('uv', { nothrow: true }),
  }
  for (const [name, path] of Object.entries(programs)) if (path) symlinkSync(path, join(bin, name))
  Object.assign(env, settingsFor(cache), { npm_config_offline: 'true', UV_OFFLINE: '1' })
}
