import { join } from 'node:path'
import { levelOf, usesSandbox, withoutSandbox } from '../../protocol/policy.ts'
import { type Env, withoutForgeTokens } from '../environment/child-env.ts'
import { projectEnv } from '../environment/project-env.ts'
import { choicesFor } from '../git/repository-choices.ts'
import { providers } from '../providers/index.ts'
import { checkoutFolderOf } from '../providers/own-setup/checkout.ts'
import type { Setting } from '../providers/provider.ts'
import { confine, type Place, sandboxesIn, settingsFolderOf } from '../sandbox/confinement.ts'
import { sweepFolders } from '../sandbox/folders.ts'
import { writeConfiner } from '../sandbox/run.ts'
import { whyNoSandbox } from '../sandbox/support.ts'

type Given = Omit<Setting, 'sandbox' | 'shown' | 'isTrusted' | 'confiner'>

/** The environment of a task's agent. */
export const agentEnv = async (env: Env, place: Place) =>
  withoutForgeTokens(await projectEnv(env, checkoutFolderOf(place)))

async function confineLaunch(env: Env, { launch, cli, privateDir }: Given) {
  const { provider, policy, place } = launch
  if (provider === 'acp' || !usesSandbox(policy)) return { policy, sandbox: null }
  if (await whyNoSandbox(env)) return { policy: withoutSandbox(policy), sandbox: null }
  return { policy, sandbox: await confine({ place, policy, env: cli.env, privateDir, program: cli.path }) }
}

/** How to start a task's agent within its policy, be it for a run or for a person's terminal. `env` is Thorp's own. */
export async function planLaunch(env: Env, sessionId: string, given: Given) {
  const { launch, cli, dir, privateDir } = given
  const { place } = launch
  const { policy, sandbox } = await confineLaunch(env, given)
  sweepFolders(sandboxesIn(privateDir)).catch(console.error)
  const task = { place, policy, env: cli.env, privateDir }
  return providers[launch.provider].plan({
    ...given,
    launch: { ...launch, policy },
    sandbox,
    shown: join(settingsFolderOf(privateDir, place.worktree), sessionId),
    isTrusted: choicesFor(privateDir, place.root).trusted,
    confiner: async () => ((await whyNoSandbox(env)) ? null : writeConfiner(dir, task, levelOf(policy) !== 'read')),
  })
}
