import { join } from 'node:path'
import type { TerminalMode } from '../../../../protocol/village.ts'
import type { Json } from '../../json.ts'
import type { TerminalPlan, TerminalSetting } from '../../terminal-provider.ts'
import { readUserConfig } from '../user-config.ts'

const asking = (sandbox: string) => ['-a', 'on-request', '-s', sandbox, '-c', 'approvals_reviewer="user"']

const MODES: Record<TerminalMode, string[]> = { ask: asking('read-only'), edit: asking('workspace-write'), own: [] }

const askingIn = (sandboxPolicy: Json) => ({ approvalPolicy: 'on-request', approvalsReviewer: 'user', sandboxPolicy })

/** The same, for each thread of a UI that resumes, since that refuses the flags. */
const SETTINGS: Record<TerminalMode, Json | null> = {
  ask: askingIn({ type: 'readOnly' }),
  edit: askingIn({ type: 'workspaceWrite' }),
  own: null,
}

export async function plan({ cli, dir, cwd, mode, resume, marks }: TerminalSetting): Promise<TerminalPlan> {
  // Codex would carry on past a broken config.toml, with other settings than the user's.
  const { dotenv } = await readUserConfig(cli)
  const socket = join(dir, 'server.sock')
  const marking = Object.entries(marks).flatMap(([name, value]) => [
    '-c',
    `shell_environment_policy.set.${name}=${JSON.stringify(value)}`,
  ])
  // Without --cd, Codex does not ask whether to trust the folder, and may record it as trusted.
  const common = ['--remote', `unix://${socket}`, '--cd', cwd]
  return {
    args: resume ? ['resume', ...common, '--', resume] : [...common, ...MODES[mode]],
    env: cli.env,
    fullEnv: { ...cli.env, ...dotenv.variables },
    files: {},
    server: { args: ['app-server', ...marking, '--listen', `unix://${socket}`], socket },
    setup: { cwd, settings: resume ? SETTINGS[mode] : null },
  }
}
