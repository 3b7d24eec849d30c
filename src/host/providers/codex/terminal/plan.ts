import { join } from 'node:path'
import type { TerminalMode } from '../../../../protocol/village.ts'
import { asObject, asText, type Json } from '../../json.ts'
import type { Plan } from '../../provider.ts'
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

/** A value on one line of TOML, which is all that `-c` takes. */
function inline(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(',')}]`
  if (typeof value !== 'object' || value === null) return JSON.stringify(value)
  const entries = Object.entries(value).filter(([, it]) => it !== undefined && it !== null)
  return `{${entries.map(([key, it]) => `${JSON.stringify(key)}=${inline(it)}`).join(',')}}`
}

const configFlags = (config: Json) =>
  Object.entries(config).flatMap(([key, value]) => (value ? ['-c', `${key}=${inline(value)}`] : []))

/** A run gives its settings to its one thread. Here the server has them, so they hold for each thread that the UI opens. */
function inTask({ env, fullEnv, files, setup }: Plan) {
  const { cwd, environments, config, ...thread } = asObject(setup.thread)
  const { model, modelProvider, approvalPolicy, approvalsReviewer, permissions } = thread
  return {
    folder: asText(cwd),
    config: {
      ...asObject(config),
      // Other users of the machine can read a command line, so a server whose settings may hold a key is left out.
      mcp_servers: Object.fromEntries(
        Object.entries(asObject(asObject(config).mcp_servers)).filter(
          ([, server]) => !asObject(server).env && !asObject(server).http_headers,
        ),
      ),
      // The UI starts a new thread where the last one worked, and that must not load the branch's settings.
      projects: { ...asObject(asObject(config).projects), [asText(setup.worktree)]: { trust_level: 'untrusted' } },
      model,
      model_provider: modelProvider,
      approval_policy: approvalPolicy === 'untrusted' ? undefined : approvalPolicy,
    },
    settings: { environments, approvalPolicy, approvalsReviewer, permissions },
    flags: [],
    rest: { env, fullEnv, files },
  }
}

async function inOwnFolder({ cli, cwd, mode, resume, marks }: TerminalSetting) {
  // Codex would carry on past a broken config.toml, with other settings than the user's.
  const { dotenv } = await readUserConfig(cli)
  return {
    folder: cwd,
    config: { shell_environment_policy: { set: marks } },
    settings: resume ? SETTINGS[mode] : null,
    flags: MODES[mode],
    rest: { env: cli.env, fullEnv: { ...cli.env, ...dotenv.variables }, files: {} },
  }
}

export async function plan(setting: TerminalSetting, run?: Plan): Promise<TerminalPlan> {
  const { dir, cwd, resume } = setting
  const { folder, config, settings, flags, rest } = run ? inTask(run) : await inOwnFolder(setting)
  const socket = join(dir, 'server.sock')
  // Without --cd, Codex does not ask whether to trust the folder, and may record it as trusted.
  const common = ['--remote', `unix://${socket}`, '--cd', folder]
  return {
    ...rest,
    args: resume ? ['resume', ...common, '--', resume] : [...common, ...flags],
    server: { args: ['app-server', ...configFlags(config), '--listen', `unix://${socket}`], socket },
    setup: { cwd, settings },
  }
}
