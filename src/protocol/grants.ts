import type { Scope } from './grant-shapes.ts'
import type { Edge, Subject } from './session-events.ts'

export type * from './grant-shapes.ts'

interface Permission {
  subject: Subject
  edge?: Edge
}

/** One program with plain arguments: nothing that a shell would expand, redirect or run besides. */
const SINGLE = /^(?:[\p{L}\p{N} _@%+=:,./*~-]|'[^'\n]*'|"[^"$`\\!\n]*")+(?:2>&1)?$/u
const NAME = /^[a-z][\w:.-]*$/i
/** Programs that run whatever their arguments say, so that a grant for the name alone would allow anything. */
const OPEN_ENDED =
  /^((ba|z|da|fi|k)?sh|node|deno|tsx|python[\d.]*|ruby|perl|php|awk|sed|find|env|sudo|doas|xargs|eval|exec|command|source|time|timeout|nohup|nice|ssh|curl|wget|rm|mv|cp|dd|chmod)$/
const WITH_SUBCOMMANDS =
  /^(git|npm|npx|pnpm|yarn|bun|bunx|pip3?|uvx?|poetry|cargo|go|make|just|docker|kubectl|gh|glab|aws|gcloud|terraform|bundle|dotnet)$/
/** These subcommands run whatever is named next. */
const RUNNING = /^(run|exec|x|dlx|compose)$/

/**
 * The leading words that identify a kind of command, such as `npm test`. Null if only the whole command can be granted.
 */
function startOf(command: string): string | null {
  const words = command.split(/ +/)
  const [program = '', subcommand = ''] = words
  const name = program.replace(/^.*\//, '')
  if (!SINGLE.test(command) || !/^[\w./-]+$/.test(program) || OPEN_ENDED.test(name)) return null
  if (!WITH_SUBCOMMANDS.test(name)) return program
  const count = RUNNING.test(subcommand) ? 3 : 2
  const rest = words.slice(1, count)
  return rest.length === count - 1 && rest.every((word) => NAME.test(word)) ? [program, ...rest].join(' ') : null
}

/** What a grant for this request would cover, or null if it can only be approved once. */
export function scopeOf({ subject, edge }: Permission): Scope | null {
  if (edge?.type === 'host' || edge?.type === 'folder') return edge
  if (subject.type === 'command') {
    const command = subject.command.trim()
    const start = startOf(command)
    return { type: 'command', command: start ?? command, exact: start === null, outside: edge !== undefined }
  }
  if (edge || subject.type === 'host') return null
  return subject.type === 'edit' ? { type: 'edits' } : { type: 'tool', name: subject.name }
}

export function covers(scope: Scope, permission: Permission): boolean {
  const asked = scopeOf(permission)
  switch (scope.type) {
    case 'host':
      return asked?.type === 'host' && asked.host === scope.host
    case 'folder': {
      const isInside = asked?.type === 'folder' && `${asked.folder}/`.startsWith(`${scope.folder}/`)
      return isInside && (asked.access === 'read' || scope.access === 'write')
    }
    case 'tool':
      return asked?.type === 'tool' && asked.name === scope.name
    case 'edits':
      return asked?.type === 'edits'
    case 'command': {
      const isAlike = asked?.type === 'command' && asked.command === scope.command && asked.exact === scope.exact
      return isAlike && (scope.outside || !asked.outside)
    }
  }
}
