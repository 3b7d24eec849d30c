import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import { hookPaths, PORT_PLACEHOLDER } from '../../../../protocol/keeper.ts'
import type { TerminalMode } from '../../../../protocol/village.ts'
import { projectOf } from '../../../git/project.ts'
import { TOOL_TIMEOUT_MS } from '../../provider.ts'
import type { TerminalPlan, TerminalSetting } from '../../terminal-provider.ts'
import { connect, readProjectSettings } from '../connection.ts'
import { configDirOf } from '../external/registry.ts'
import { within } from '../rules.ts'

const TOLD = [
  ...['UserPromptSubmit', 'PreToolUse', 'PostToolUse', 'PostToolUseFailure', 'PostToolBatch'],
  ...['Stop', 'StopFailure', 'Interrupt', 'SubagentStart', 'SubagentStop'],
]
const TELL_TIMEOUT_S = 10

const MODES: Record<TerminalMode, string[]> = {
  ask: ['--permission-mode', 'manual'],
  edit: ['--permission-mode', 'acceptEdits'],
  own: [],
}

/** Claude Code adds these to the user's own settings. */
function settingsFor({ token, privateDir }: TerminalSetting) {
  const headers = { Authorization: `Bearer ${token}` }
  const hook = (path: string, timeout: number) => [
    { hooks: [{ type: 'http', url: `http://127.0.0.1:${PORT_PLACEHOLDER}${path}`, headers, timeout }] },
  ]
  return {
    hooks: {
      ...Object.fromEntries(TOLD.map((name) => [name, hook(hookPaths.tell, TELL_TIMEOUT_S)])),
      PermissionRequest: hook(hookPaths.ask, TOOL_TIMEOUT_MS / 1000),
    },
    permissions: { deny: [`Read(${within(privateDir)})`, `Edit(${within(privateDir)})`] },
  }
}

export async function plan(setting: TerminalSetting): Promise<TerminalPlan> {
  const { cli, dir, cwd, mode, resume, useKey } = setting
  const { env, direct, fullEnv } = await connect(
    cli,
    useKey,
    await readProjectSettings(cwd, projectOf(cwd).projectPath),
  )
  const sessionId = resume ?? randomUUID()
  return {
    args: [
      '--settings',
      join(dir, 'settings.json'),
      ...MODES[mode],
      `--${resume ? 'resume' : 'session-id'}=${sessionId}`,
    ],
    env,
    fullEnv,
    files: { 'settings.json': JSON.stringify({ ...settingsFor(setting), env: direct }) },
    setup: { cwd, sessionId, configDir: configDirOf(cli.env), plannedAt: Date.now() },
  }
}
