import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import { join as commandLine } from 'shlex'
import { hookPaths, PORT_PLACEHOLDER } from '../../../../protocol/keeper.ts'
import type { TerminalMode } from '../../../../protocol/village.ts'
import { projectOf } from '../../../git/project.ts'
import { type Json, parseObject } from '../../json.ts'
import { type Plan, TOOL_TIMEOUT_MS } from '../../provider.ts'
import type { TerminalPlan, TerminalSetting } from '../../terminal-provider.ts'
import { connect, readProjectSettings } from '../connection.ts'
import { configDirOf } from '../external/registry.ts'
import { layered } from '../own-settings.ts'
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

const KEEPER = `http://127.0.0.1:${PORT_PLACEHOLDER}`

/** Claude Code adds these to the user's own settings. `hookTo` gives a hook that posts to a path of the keeper. */
function settingsFor({ privateDir }: TerminalSetting, hookTo: (path: string) => Json) {
  const hook = (path: string, timeout: number) => [{ hooks: [{ ...hookTo(path), timeout }] }]
  return {
    hooks: {
      ...Object.fromEntries(TOLD.map((name) => [name, hook(hookPaths.tell, TELL_TIMEOUT_S)])),
      PermissionRequest: hook(hookPaths.ask, TOOL_TIMEOUT_MS / 1000),
    },
    permissions: { deny: [`Read(${within(privateDir)})`, `Edit(${within(privateDir)})`] },
  }
}

const headersOf = ({ token }: TerminalSetting) => ({ Authorization: `Bearer ${token}` })

/** Does what an HTTP hook does. With the sandbox on, those go through its proxy, which must not reach loopback. */
const relayScript = (setting: TerminalSetting) => `
const options = { method: 'POST', agent: false, headers: ${JSON.stringify(headersOf(setting))} }
const request = require('node:http').request('${KEEPER}' + process.argv[2], options, (it) => it.pipe(process.stdout))
process.stdin.pipe(request.on('error', () => process.exit()))
`

const conversationFlag = (resume: string | undefined, id: string) => `--${resume ? 'resume' : 'session-id'}=${id}`

async function ownPlan(setting: TerminalSetting): Promise<Omit<TerminalPlan, 'setup'>> {
  const { cli, dir, cwd, mode, useKey } = setting
  const { env, direct, fullEnv } = await connect(
    cli,
    useKey,
    await readProjectSettings(cwd, projectOf(cwd).projectPath),
  )
  const settings = settingsFor(setting, (path) => ({ type: 'http', url: KEEPER + path, headers: headersOf(setting) }))
  return {
    args: ['--settings', join(dir, 'settings.json'), ...MODES[mode]],
    env,
    fullEnv,
    files: { 'settings.json': JSON.stringify({ ...settings, env: direct }) },
  }
}

function taskPlan(setting: TerminalSetting, { args, env, fullEnv, files }: Plan): Omit<TerminalPlan, 'setup'> {
  // A project's NODE_OPTIONS may name a file in the worktree.
  const relay = `NODE_OPTIONS= exec ${commandLine([process.execPath, join(setting.dir, 'relay.cjs')])}`
  const own = settingsFor(setting, (path) => ({ type: 'command', command: `${relay} ${path}` }))
  const settings = layered(parseObject(files['settings.json'] ?? ''), own)
  return {
    args,
    // This skips the question whether to trust the folder. Its settings are not loaded, and a yes would be remembered.
    env: { ...env, CLAUDE_CODE_SANDBOXED: '1' },
    fullEnv,
    files: { ...files, 'relay.cjs': relayScript(setting), 'settings.json': JSON.stringify(settings) },
  }
}

export async function plan(setting: TerminalSetting, run?: Plan): Promise<TerminalPlan> {
  const { cli, cwd, resume } = setting
  const { args, ...rest } = run ? taskPlan(setting, run) : await ownPlan(setting)
  const sessionId = resume ?? randomUUID()
  return {
    ...rest,
    args: [...args, conversationFlag(resume, sessionId)],
    setup: { cwd, sessionId, configDir: configDirOf(cli.env), plannedAt: Date.now() },
  }
}
