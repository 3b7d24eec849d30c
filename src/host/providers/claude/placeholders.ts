import { existsSync } from 'node:fs'
import { isAbsolute, join, relative, resolve } from 'node:path'
import type { Variables } from '../../environment/variables.ts'
import { isUnder, textAt } from '../../os/paths.ts'
import type { Confinement, Place } from '../../sandbox/confinement.ts'
import { writeFilesIn } from '../../sandbox/folders.ts'
import { asObject, asTexts, type Json } from '../json.ts'

/** The first part of a path that does not exist in `folder`. */
function missingIn(folder: string, path: string): string[] {
  const parts = relative(folder, path).split('/')
  const count = parts.findIndex((_, at) => !existsSync(join(folder, ...parts.slice(0, at + 1)))) + 1
  return count > 0 ? [parts.slice(0, count).join('/')] : []
}

/**
 * While a command runs, Claude Code's sandbox creates a placeholder, which git cannot add, at each denied path that
 * does not exist. Returns the variables that make git ignore those paths too.
 */
export function ignoringPlaceholders(sandbox: Confinement, { worktree, cwd }: Place, settings: Json): Variables {
  const ruled = asTexts(asObject(settings.permissions).deny).flatMap(
    (rule) => /^(?:Edit|Write|Read)\((.+)\)$/.exec(rule)?.[1] ?? [],
  )
  const paths = [...ruled, ...asTexts(asObject(asObject(settings.sandbox).filesystem).denyWrite)]
    .map((path) => path.replace(/\/\*\*$/, ''))
    .filter((path) => !path.includes('*') && !path.startsWith('~'))
    .map((path) => (isAbsolute(path) ? resolve(path) : resolve(cwd, path)))
  const names = paths.filter((path) => isUnder(worktree, path)).flatMap((path) => missingIn(worktree, path))
  if (names.length === 0) return {}
  // A folder that the agent makes under such a name is not ignored.
  const patterns = names.map((name) => `/${name}\n!/${name}/\n`).join('')
  writeFilesIn(sandbox.settings, { 'gitignore-denied': textAt(join(sandbox.settings, 'gitignore')) + patterns })
  return { GIT_CONFIG_PARAMETERS: `${sandbox.env.GIT_CONFIG_PARAMETERS}`.replace("/gitignore'", "/gitignore-denied'") }
}
