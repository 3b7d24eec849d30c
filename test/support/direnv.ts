import { execFileSync } from 'node:child_process'
import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import which from 'which'
import { writeFiles } from './scratch.ts'

const binary = which.sync('direnv', { nothrow: true })

export const direnvMissing = !binary && process.env.CI !== 'true'

/** Installs direnv in a bare environment. */
export function addDirenv(env) {
  symlinkSync(binary, join(env.PATH, 'direnv'))
  const run = (cwd, ...args) => execFileSync(binary, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' })
  return {
    allow(folder, script) {
      writeFiles(folder, { '.envrc': `${script}\n` })
      run(folder, 'allow')
    },
    /** The environment of a shell that has gone into `folder`. */
    enter(folder) {
      const entries = Object.entries({ ...env, ...JSON.parse(run(folder, 'export', 'json')) })
      return Object.fromEntries(entries.filter(([, value]) => value !== null))
    },
  }
}
