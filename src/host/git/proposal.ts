// What a checkout has that a fresh worktree would lack.
import { existsSync } from 'node:fs'
import { basename, join } from 'node:path'
import type { FolderCheck } from '../../protocol/git.ts'
import type { Env } from '../environment/child-env.ts'
import { createGit, readable } from './git.ts'

/** By language, the lock files and what installs exactly that. The first that a folder has counts. */
const INSTALLERS: [string, string][][] = [
  [
    ['pnpm-lock.yaml', 'pnpm install --frozen-lockfile'],
    ['bun.lock', 'bun install --frozen-lockfile'],
    ['bun.lockb', 'bun install --frozen-lockfile'],
    ['.yarnrc.yml', 'yarn install --immutable'],
    ['yarn.lock', 'yarn install --frozen-lockfile'],
    ['package-lock.json', 'npm ci'],
    ['npm-shrinkwrap.json', 'npm ci'],
  ],
  [
    ['uv.lock', 'uv sync --frozen'],
    ['poetry.lock', 'POETRY_VIRTUALENVS_IN_PROJECT=true poetry install'],
    ['pdm.lock', 'pdm sync'],
    ['Pipfile.lock', 'PIPENV_VENV_IN_PROJECT=1 pipenv sync --dev'],
    ['requirements.txt', 'python3 -m venv .venv && .venv/bin/pip install -r requirements.txt'],
  ],
  [['Cargo.lock', 'cargo fetch --locked']],
  [['go.sum', 'go mod download']],
  [['Gemfile.lock', 'bundle install']],
  [['composer.lock', 'composer install']],
  [['mix.lock', 'mix deps.get']],
]
const SUBMODULES = 'git submodule update --init --recursive'

/** Local settings, as frameworks name them. Those for production are left for the person to name. */
const LOCAL = /^(\.env(\..+)?|.+\.env|\.dev\.vars|local\.(properties|settings\.json)|.+\.local\.(json|ya?ml|toml))$/i
const NOT_OFFERED = /prod|(^|\/)\.(claude|codex)\//i
const MOST_FILES = 20

/** The files with which a repository would start programs or change settings in a run. */
const NEEDING_TRUST = [
  ...['.claude/settings.json', '.claude/settings.local.json', '.mcp.json'],
  ...['.codex/config.toml', '.codex/hooks.json', '.codex/rules'],
]

export async function lookAtCheckout({ folder, root }: Pick<FolderCheck, 'folder' | 'root'>, env: Env) {
  const git = createGit(env).with({ cwd: root })
  const names = [...INSTALLERS.flat().map(([name]) => name), '.gitmodules']
  // A lock file that git does not have would be missing in the worktree.
  const trackedIn = (cwd: string) => git.with({ cwd }).fields(['ls-files', '-z', '--', ...names])
  const [here, atTop, ignored] = await Promise.all([
    trackedIn(folder),
    trackedIn(root),
    git.fields(['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory']),
  ])
  const fromTop = (command: string) =>
    folder === root ? command : `(cd "$(git rev-parse --show-toplevel)" && ${command})`
  const installs = INSTALLERS.flatMap((installers) => {
    const [own, shared] = [here, atTop].map((files) => installers.find(([name]) => files.includes(name))?.[1])
    return own ?? (shared ? fromTop(shared) : [])
  })
  const isLocal = (path: string) => !path.endsWith('/') && LOCAL.test(basename(path)) && !NOT_OFFERED.test(path)
  return {
    setupCommand: [...(atTop.includes('.gitmodules') ? [fromTop(SUBMODULES)] : []), ...installs].join(' && ') || null,
    files: ignored.map(readable).filter(isLocal).slice(0, MOST_FILES),
    needingTrust: NEEDING_TRUST.filter((name) => [root, folder].some((it) => existsSync(join(it, name)))),
  }
}
