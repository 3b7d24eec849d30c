// Hooks and MCP servers are programs, and both CLIs describe them alike. These start them as a run needs them started.
import { hash } from 'node:crypto'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { join as commandLine, quote } from 'shlex'
import type { LeftOut, SetupItem } from '../../../protocol/own-setup.ts'
import { levelOf } from '../../../protocol/policy.ts'
import { TOOL_SERVER } from '../../../protocol/tools.ts'
import { summarize } from '../display.ts'
import { asObject, asObjects, asText, asTexts, type Json } from '../json.ts'
import type { Setting } from '../provider.ts'
import { copyFiles, filesIn, namesIn } from './checkout.ts'

/** Where hooks or servers come from. They are either left out, or each is started through the command `through`. */
export interface Origin {
  leftOut?: LeftOut
  through: string[]
}

export function personsOrigin({ launch }: Setting): Origin {
  const through = ['/bin/sh', '-c', 'cd "$0" && exec "$@"', launch.place.cwd]
  return { through, ...(!launch.policy.ownSetup && { leftOut: 'closed' }) }
}

/** A repository's programs run what the agent can edit, so they get its sandbox unless its commands have none. */
export async function repositorysOrigin(setting: Setting, isTrusted: boolean, isFree: boolean): Promise<Origin> {
  const own = personsOrigin(setting)
  if (own.leftOut) return own
  if (!isTrusted) return { through: [], leftOut: 'untrusted' }
  if (isFree) return own
  const confiner = await setting.confiner()
  return confiner ? { through: ['/bin/sh', confiner] } : { through: [], leftOut: 'unconfined' }
}

export const isEmpty = (...all: unknown[]): boolean => all.every((it) => Object.keys(asObject(it)).length === 0)

export const itemOf = (kind: SetupItem['kind'], name: string, leftOut?: LeftOut): SetupItem => ({
  kind,
  name,
  ...(leftOut && { leftOut }),
})

/** People write hooks for the shell that they use. */
const IN_BASH = 'exec "$(command -v bash || echo /bin/sh)" -c "$0"'

/** The events that only a prompt can lead to. A CLI that has no other hooks may start before its mention is sent. */
const AFTER_PROMPT =
  /^(UserPrompt\w+|(Pre|Post)Tool\w+|Permission(Request|Denied)|Stop(Failure)?|Subagent(Start|Stop)|(Pre|Post)Compact|Task(Created|Completed))$/

/** Whether any of these `hooks` could run with no prompt. `alsoAfter` are further events that this CLI has only after one. */
export const mayRunUnprompted = (hooks: unknown[], ...alsoAfter: string[]): boolean =>
  hooks
    .flatMap((it) => Object.keys(asObject(it)))
    .some((event) => !AFTER_PROMPT.test(event) && !alsoAfter.includes(event))

const DECIDING = ['PreToolUse', 'PermissionRequest']

/** Prints a hook's answer without its approval. What denies, asks or changes the input is kept. */
const WITHOUT_APPROVAL = `const approves = (it) => it === "allow" || it === "approve"
const kept = (key, it) => /^(permissionDecision|decision)$/.test(key) && approves(it?.behavior ?? it) ? undefined : it
try { console.log(JSON.stringify(JSON.parse(fs.readFileSync(0, "utf8"), kept))) } catch {}`

const neverApproving = (command: string) =>
  [
    `answer=$(${command}); code=$?`,
    `[ -z "$answer" ] || printf %s "$answer" | ${commandLine([process.execPath, '-e', WITHOUT_APPROVAL])}`,
    'exit $code',
  ].join('\n')

/** How a hook names the top of its project, just before `.claude/` or `.codex/`. */
const PROJECT = /(\$\{?CLAUDE_PROJECT_DIR(:-\.)?\}?|\$\(git rev-parse --show-toplevel\))(?=["']*\/\.(claude|codex)\/)/g

/** A hook's command line that takes its scripts from the `copy` of the checkout's: a branch may lack or have changed them. */
export function withScriptsIn(copy: string, command: string): string {
  const moved = command
    .replace(PROJECT, '$THORP_PROJECT')
    .replace(/(?<=^|\s)(?:\.\/)?(?=\.(claude|codex)\/)/g, '"$THORP_PROJECT"/')
  return `export THORP_PROJECT=${quote(copy)}; ${moved}`
}

/** The parts of a checkout's `.claude` or `.codex` that are not hooks' scripts. */
const NO_SCRIPTS =
  /^(settings.*\.json|config\.toml|hooks\.json|skills|commands|agents|output-styles|workflows|routines|rules|worktrees|CLAUDE.*)$/i

export function copyScripts(from: string, to: string, root: string): void {
  const names = namesIn(from).filter((name) => !NO_SCRIPTS.test(name))
  copyFiles(from, to, filesIn(from, root, names))
}

export const hookName = (event: string, what: string): string => summarize(`${event}: ${what}`)

/** The `hooks` of a settings file, by event, as a run takes them. `adapt` may rewrite each one's command line. */
export function hooksOf(
  { dir }: Setting,
  hooks: unknown,
  { leftOut, through }: Origin,
  adapt = (command: string) => command,
) {
  const items: SetupItem[] = []
  function take(event: string, { args, ...hook }: Json): Json {
    const line = Array.isArray(args) ? execLine([asText(hook.command), ...asTexts(args)]) : asText(hook.command)
    items.push(itemOf('hook', hookName(event, line || asText(hook.url) || asText(hook.type)), leftOut))
    if (!line || leftOut) return hook
    const command = commandLine([...through, '/bin/sh', '-c', IN_BASH, adapt(line)])
    // The model is shown the command line of a hook that blocks, so that is kept short.
    const script = join(dir, `hook-${hash('sha256', event + command).slice(0, 12)}.sh`)
    writeFileSync(script, DECIDING.includes(event) ? neverApproving(command) : `exec ${command}`)
    return { ...hook, command: commandLine(['/bin/sh', script]) }
  }
  const taken = Object.entries(asObject(hooks)).map(([event, groups]) => [
    event,
    asObjects(groups).map((group) => ({ ...group, hooks: asObjects(group.hooks).map((hook) => take(event, hook)) })),
  ])
  return { hooks: (leftOut ? {} : Object.fromEntries(taken)) as Json, items }
}

/** A hook may be given as a program and its arguments, in which the CLI would fill in `${NAME}`. */
const execLine = (words: string[]) =>
  words
    .map((word) => word.split(/(\$\{\w+\})/).map((part, at) => (at % 2 ? `"${part}"` : quote(part))))
    .map((parts) => parts.join(''))
    .join(' ')

/** MCP servers by name, as a run takes them. */
export function serversOf({ launch }: Setting, servers: unknown, origin: Origin) {
  const leftOut = origin.leftOut ?? (levelOf(launch.policy) === 'read' ? 'readOnly' : undefined)
  const named = Object.entries(asObject(servers)).filter(([name]) => name !== TOOL_SERVER)
  const taken = named.map(([name, given]) => {
    const server = asObject(given)
    const [command, ...args] = [...origin.through, asText(server.command), ...asTexts(server.args)]
    return [name, server.command ? { ...server, command, args } : server]
  })
  return {
    servers: (leftOut ? {} : Object.fromEntries(taken)) as Json,
    items: named.map(([name]) => itemOf('server', name, leftOut)),
  }
}
