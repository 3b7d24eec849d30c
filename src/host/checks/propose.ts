import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { textAt } from '../os/paths.ts'
import { scriptsIn } from './weakening.ts'

const LOCK_FILES = { 'pnpm-lock.yaml': 'pnpm', 'bun.lock': 'bun', 'bun.lockb': 'bun', 'yarn.lock': 'yarn' }
const PYTEST = {
  'uv.lock': 'uv run pytest',
  'poetry.lock': 'POETRY_VIRTUALENVS_IN_PROJECT=true poetry run pytest',
  'pdm.lock': 'pdm run pytest',
  'requirements.txt': '.venv/bin/python -m pytest',
}
const BY_MANIFEST = { 'Cargo.toml': 'cargo test', 'go.mod': 'go test ./...', 'mix.exs': 'mix test' }

/** The command with which a project tests itself, if its files tell. */
export function proposeCheck(folder: string, root: string): string | null {
  const textOf = (name: string) => textAt(join(folder, name))
  const firstOf = (byFile: Record<string, string>, ...folders: string[]) =>
    Object.entries(byFile).find(([name]) => folders.some((it) => existsSync(join(it, name))))?.[1]

  const scripts = scriptsIn(textOf('package.json'))
  // `npm init` writes a test script that only fails.
  const names = ['check', 'test'].filter((name) => scripts[name] && !/no test specified/.test(scripts[name]))
  const manager = firstOf(LOCK_FILES, folder, root) ?? 'npm'
  // Without a lock file, no setup command is proposed, so its dependencies would not be installed.
  const isLocked = firstOf({ ...LOCK_FILES, 'package-lock.json': 'npm' }, folder, root)
  const install = !isLocked && /"(devD|d)ependencies"/.test(textOf('package.json')) ? ['npm install'] : []
  if (names.length > 0) return [...install, ...names.map((name) => `${manager} run ${name}`)].join(' && ')

  const target = ['check', 'test'].find((name) => new RegExp(`^${name} *:(?!=)`, 'm').test(textOf('Makefile')))
  if (target) return `make ${target}`
  const hasPytest = ['pyproject.toml', 'requirements.txt'].some((name) => textOf(name).includes('pytest'))
  return (hasPytest ? firstOf(PYTEST, folder) : undefined) ?? firstOf(BY_MANIFEST, folder) ?? null
}
