import { existsSync } from 'node:fs'
import { delimiter, resolve } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { ProblemError } from '../../protocol/problem.ts'
import { runProgram } from '../os/program.ts'
import { type Env, isNeverInherited, userEnv } from './child-env.ts'
import { DIRENV_STATE } from './leftovers.ts'
import { findIn, foldersOf, type Variables, without } from './variables.ts'

/** An .envrc may build a Nix shell or a virtualenv. */
const TIME_LIMIT_MS = 120_000

/** What direnv sets in a folder, with null for what it unsets. Nothing, if the person has not allowed the .envrc. */
async function askDirenv(direnv: string, folder: string, env: Variables, signal?: AbortSignal) {
  // An empty log format would hide why direnv fails.
  const options = { cwd: folder, env: { ...env, DIRENV_LOG_FORMAT: undefined }, signal, timeoutMs: TIME_LIMIT_MS }
  const { code, stdout, stderr, timedOut } = await runProgram(direnv, ['export', 'json'], options)
  if (code === 0) return JSON.parse(stdout.toString() || '{}') as Record<string, string | null>
  if (/ is blocked\. Run `direnv allow`/.test(stderr)) return {}
  const cause = timedOut ? `No answer within ${TIME_LIMIT_MS / 1000} seconds.` : ''
  throw new ProblemError('envrcFailed', { folder }, (stripVTControlCharacters(stderr) + cause).trim())
}

/**
 * The environment that the person's shell would have in `folder`: their own, plus what direnv loads there. `folder`
 * must be in their checkout, since an agent can change a worktree's .envrc and anything that it sources.
 */
export async function projectEnv(ownEnv: Env, folder: string, signal?: AbortSignal): Promise<Variables> {
  const env = userEnv(ownEnv)
  const direnv = await findIn(foldersOf(env.PATH), 'direnv')
  if (!direnv) return env
  // The checkout may be on a branch that lacks a channel's subfolder.
  if (!existsSync(folder)) return projectEnv(ownEnv, resolve(folder, '..'), signal)
  const changes = await askDirenv(direnv, folder, env, signal)
  // A relative entry would find an agent's programs in the worktree.
  changes.PATH &&= changes.PATH.split(delimiter)
    .map((entry) => resolve(folder, entry))
    .join(delimiter)
  return without({ ...env, ...changes }, (name) => isNeverInherited(name) || DIRENV_STATE.test(name))
}
