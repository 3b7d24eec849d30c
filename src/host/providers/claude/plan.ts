import { dirname, join, relative } from 'node:path'
import type { PermissionLevel } from '../../../protocol/provider.ts'
import { TOOL_SERVER } from '../../../protocol/tools.ts'
import type { Cli, Plan, Setting } from '../provider.ts'
import { readInside } from '../read-inside.ts'
import { checkoutConnection, connect } from './connection.ts'
import { outside, within } from './rules.ts'

const READING = ['Read', 'Grep', 'Glob', 'Agent', 'TaskStop']
const EDITING = ['Edit', 'Write', 'NotebookEdit']
const RUNNING = ['Bash', 'WebFetch', 'WebSearch']

/** A tool that is not listed does not exist for the agent or its sub-agents, whatever any rule allows. */
const TOOLS: Record<PermissionLevel, string[]> = {
  ask: [...READING, ...EDITING, ...RUNNING, 'AskUserQuestion'],
  read: READING,
  edit: [...READING, ...EDITING],
  run: [...READING, ...EDITING, ...RUNNING],
}

function settingsFor({ launch: { permissions: level, place }, privateDir }: Setting) {
  const decided = level === 'edit' || level === 'run'
  const checkout = decided && !place.worktree.startsWith(`${place.root}/`) ? [within(place.root)] : []
  // These rules bind commands such as mkdir too, which under `run` may need a temporary folder.
  const closed = level === 'edit' ? [...checkout, ...outside(place.worktree)] : checkout
  return {
    // A hook can approve a tool call, and one of the user's may run a script that the agent has edited.
    disableAllHooks: true,
    sandbox: { autoAllowBashIfSandboxed: false },
    permissions: {
      allow: [
        `mcp__${TOOL_SERVER}`,
        ...(decided ? [`Edit(${within(place.worktree)})`] : []),
        ...(level === 'run' ? RUNNING : []),
      ],
      ask: level === 'ask' ? [...EDITING, ...RUNNING] : [],
      deny: [
        `Read(${within(privateDir)})`,
        `Edit(${within(privateDir)})`,
        // An isolated sub-agent gets a branch and a worktree of its own, unasked.
        'Agent(isolation:*)',
        ...closed.map((pattern) => `Edit(${pattern})`),
      ],
    },
  }
}

function foldersDownTo(cwd: string, worktree: string): string[] {
  return cwd.length <= worktree.length ? [worktree] : [...foldersDownTo(dirname(cwd), worktree), cwd]
}

/** Claude Code falls back on AGENTS.md only with the project's settings on, and those would bring its hooks too. */
async function agentsFile(worktree: string, folder: string): Promise<string> {
  const [own, nested, agents] = await Promise.all(
    ['CLAUDE.md', '.claude/CLAUDE.md', 'AGENTS.md'].map((name) => readInside(worktree, join(folder, name))),
  )
  return own === null && nested === null && agents ? `Project instructions, from ${folder}/AGENTS.md:\n\n${agents}` : ''
}

export async function plan(setting: Setting): Promise<Plan> {
  const { launch, cli, dir, useKey } = setting
  const { worktree, cwd, root } = launch.place
  const folders = foldersDownTo(cwd, worktree)
  const instructions = await Promise.all(folders.map((folder) => agentsFile(worktree, folder)))
  const project = await checkoutConnection(cli, join(root, relative(worktree, cwd)), root)
  const connection = await connect(cli, useKey, [project])
  // The watchdog retries an unreachable model for ever.
  const { CLAUDE_CODE_RETRY_WATCHDOG: _, ...env }: Cli['env'] = connection.env
  return {
    args: [
      ...['-p', '--input-format', 'stream-json', '--output-format', 'stream-json', '--verbose'],
      ...['--replay-user-messages', '--forward-subagent-text', '--include-partial-messages'],
      ...['--setting-sources', 'user', '--settings', join(dir, 'settings.json'), '--strict-mcp-config'],
      ...['--append-system-prompt-file', join(dir, 'brief.md')],
      ...['--tools', TOOLS[launch.permissions].join(',')],
      ...(launch.permissions === 'ask'
        ? ['--permission-mode', 'manual', '--permission-prompt-tool', 'stdio']
        : ['--permission-mode', 'dontAsk']),
      ...(launch.model ? [`--model=${launch.model}`] : []),
      // With the variable below, this loads CLAUDE.md although the project's settings are off.
      ...['--add-dir', ...folders],
    ],
    env: {
      ...env,
      CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD: '1',
      CLAUDE_CODE_EMIT_SESSION_STATE_EVENTS: '1',
    },
    fullEnv: connection.fullEnv,
    files: {
      'settings.json': JSON.stringify({
        ...settingsFor(setting),
        ...project,
        env: { ...project.env, ...connection.direct },
      }),
      'brief.md': [...instructions, launch.brief].filter(Boolean).join('\n\n'),
    },
    setup: { worktree, asks: launch.permissions === 'ask' },
  }
}
