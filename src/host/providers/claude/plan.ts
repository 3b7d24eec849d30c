import { join } from 'node:path'
import type { Cli, Plan, Setting } from '../provider.ts'
import { connect, isSandboxTurnedOff } from './connection.ts'
import { configDirOf } from './external/registry.ts'
import { layered } from './own-settings.ts'
import { loadOwnSetup } from './own-setup.ts'
import { mapPolicy, modeOf } from './policy.ts'

const OVER_PIPES = [
  ...['-p', '--input-format', 'stream-json', '--output-format', 'stream-json', '--verbose'],
  ...['--replay-user-messages', '--forward-subagent-text', '--include-partial-messages'],
  // A plan is asked about at every level.
  ...['--permission-prompt-tool', 'stdio'],
]

export async function plan(setting: Setting): Promise<Plan> {
  const { launch, cli, dir, useKey } = setting
  const { worktree } = launch.place
  const own = await loadOwnSetup(setting)
  const connection = await connect(cli, useKey, [own.project])
  const policy = await mapPolicy(setting, connection.fullEnv, own.settings)
  // The watchdog retries an unreachable model for ever.
  const { CLAUDE_CODE_RETRY_WATCHDOG: _, ...env }: Cli['env'] = connection.env
  return {
    args: [
      ...(setting.terminal ? [] : OVER_PIPES),
      ...['--settings', join(dir, 'settings.json')],
      ...['--append-system-prompt-file', join(dir, 'brief.md')],
      ...policy.args,
      ...(launch.resume ? [`--resume=${launch.resume}`] : []),
      ...(launch.model ? [`--model=${launch.model}`] : []),
      ...(launch.effort ? [`--effort=${launch.effort}`] : []),
      ...own.args,
    ],
    env: {
      ...env,
      ...policy.env,
      ...own.env,
      CLAUDE_CODE_EMIT_SESSION_STATE_EVENTS: '1',
    },
    fullEnv: connection.fullEnv,
    sources: own.sources,
    files: {
      ...own.files,
      ...policy.files,
      'settings.json': JSON.stringify(layered(own.settings, policy.settings, { env: connection.direct })),
      'brief.md': [...own.instructions, launch.brief].filter(Boolean).join('\n\n'),
    },
    setup: {
      worktree,
      loaded: own.loaded,
      ownSetup: launch.policy.ownSetup,
      mode: modeOf(launch.policy),
      plans: join(configDirOf(cli.env), 'plans'),
      asks: launch.policy.edge === 'ask',
      confined: setting.sandbox !== null && !(await isSandboxTurnedOff(cli)),
      resumes: Boolean(launch.resume),
    },
  }
}
