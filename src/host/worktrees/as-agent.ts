import { join } from 'node:path'
import type { Policy } from '../../protocol/policy.ts'
import { withoutForgeTokens } from '../environment/child-env.ts'
import { projectEnv } from '../environment/project-env.ts'
import { without } from '../environment/variables.ts'
import { type Outcome, type ProgramOptions, runProgram } from '../os/program.ts'
import { runConfined } from '../sandbox/run.ts'
import type { Context } from './context.ts'
import type { Worktree } from './records.ts'

/** A stranger's script runs without approval, and could send any other variable to a package registry. */
const FOR_STRANGERS = /^(PATH|HOME|USER|SHELL|LANG|LC_\w+|TZ|XDG_\w+|\w+_(HOME|ROOT)|npm_config_registry)$/i

type Options = Partial<Pick<ProgramOptions, 'cwd' | 'input' | 'timeoutMs' | 'maxBytes' | 'onOutput'>>

/**
 * Runs a shell script in a worktree whose files are not to be trusted. It is confined, unless the `policy` lets its
 * agent's commands reach the whole machine. Throws where it would be confined and no sandbox can start.
 */
export async function runAsAgent(
  context: Context,
  worktree: Worktree,
  policy: Pick<Policy, 'reach' | 'hosts' | 'folders'> | undefined,
  script: string,
  options: Options,
): Promise<Outcome> {
  const { path, subfolder, gitDir, store = '', root } = worktree
  const { signal } = context
  const whole = withoutForgeTokens(await projectEnv(context.env, join(root, subfolder), signal))
  context.secrets.learnEnv(whole)
  const env = worktree.isStrangers ? without(whole, (name) => !FOR_STRANGERS.test(name)) : whole
  const how = { cwd: join(path, subfolder), env, signal, ...options }
  if (policy?.reach === 'machine' && !worktree.isStrangers)
    return runProgram('/bin/sh', ['-c', script], { ...how, endsChildren: true, lowPriority: context.lowPriority })
  const place = { worktree: path, cwd: how.cwd, gitDir, store, root }
  return runConfined(context, ['/bin/sh', '-c', script], { ...how, place, policy })
}
