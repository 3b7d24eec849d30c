import { dirname, join, relative } from 'node:path'
import type { Cli, Plan, Setting } from '../provider.ts'
import { readInside } from '../read-inside.ts'
import { checkoutConnection, connect } from './connection.ts'
import { AS_THEY_ARE, layered, narrowedSettings } from './own-settings.ts'
import { mapPolicy, prompts } from './policy.ts'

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
  const policy = await mapPolicy(setting, connection.fullEnv)
  const own = prompts(launch.policy) ? await narrowedSettings(cli, launch.policy.reach === 'sandbox') : AS_THEY_ARE
  // The watchdog retries an unreachable model for ever.
  const { CLAUDE_CODE_RETRY_WATCHDOG: _, ...env }: Cli['env'] = connection.env
  return {
    args: [
      ...['-p', '--input-format', 'stream-json', '--output-format', 'stream-json', '--verbose'],
      ...['--replay-user-messages', '--forward-subagent-text', '--include-partial-messages'],
      ...[
        '--setting-sources',
        own.loads ? 'user' : '',
        '--settings',
        join(dir, 'settings.json'),
        '--strict-mcp-config',
      ],
      ...['--append-system-prompt-file', join(dir, 'brief.md')],
      ...policy.args,
      ...(launch.resume ? [`--resume=${launch.resume}`] : []),
      ...(launch.model ? [`--model=${launch.model}`] : []),
      // With the variable below, this loads CLAUDE.md although the project's settings are off.
      ...['--add-dir', ...folders],
    ],
    env: {
      ...env,
      ...policy.env,
      CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD: '1',
      CLAUDE_CODE_EMIT_SESSION_STATE_EVENTS: '1',
    },
    fullEnv: connection.fullEnv,
    files: {
      ...policy.files,
      'settings.json': JSON.stringify(
        layered(own.settings, { ...policy.settings, ...project, env: { ...project.env, ...connection.direct } }),
      ),
      'brief.md': [own.instructions, ...instructions, launch.brief].filter(Boolean).join('\n\n'),
    },
    setup: {
      worktree,
      asks: launch.policy.edge === 'ask',
      confined: setting.sandbox !== null,
      resumes: Boolean(launch.resume),
    },
  }
}
