// How one of the agent's tool calls, with all its updates merged, is shown.
import type { SessionEvent, Subject } from '../../../protocol/session-events.ts'
import { clip, fileDiff, indented, shownPath, summarize, summarizeSubject } from '../display.ts'
import { asObject, asObjects, asText, type Json, textOfBlocks } from '../json.ts'

const nameOf = ({ name, kind, title }: Json) => asText(name) || (kind !== 'other' && asText(kind)) || asText(title)

function editOf({ content }: Json, worktree: string): Extract<Subject, { type: 'edit' }> | undefined {
  const edits = asObjects(content)
    .filter(({ type }) => type === 'diff')
    .map(({ path, oldText, newText }) => {
      const shown = shownPath(worktree, asText(path))
      return { shown, diff: fileDiff(shown, typeof oldText === 'string' ? oldText : null, asText(newText)) }
    })
  if (edits.length === 0) return
  return { type: 'edit', paths: edits.map(({ shown }) => shown), diff: edits.map(({ diff }) => diff).join('') }
}

/** ACP gives a command no field of its own. With anything else in the input, the command alone could mislead. */
function commandOf({ kind, rawInput }: Json): Subject | undefined {
  const { command, cwd, description, timeout, ...rest } = asObject(rawInput)
  if (kind !== 'execute' || !asText(command) || Object.keys(rest).length > 0) return
  return { type: 'command', command: asText(command), ...(asText(cwd) && { cwd: asText(cwd) }) }
}

const textOf = ({ content }: Json) => textOfBlocks(asObjects(content).map((item) => item.content))

const hasInput = ({ rawInput }: Json): boolean => indented(rawInput) !== '{}'

export function subjectOf(call: Json, worktree: string): Subject {
  const input = hasInput(call) ? call.rawInput : { text: textOf(call) || undefined, locations: call.locations }
  const name = asText(call.title) || nameOf(call)
  return editOf(call, worktree) ?? commandOf(call) ?? { type: 'tool', name, input: indented(input) }
}

export function startOf(call: Json, worktree: string): SessionEvent {
  const subject = subjectOf(call, worktree)
  const isAboutFile = ['read', 'edit', 'delete', 'move'].includes(asText(call.kind))
  const path = subject.type === 'tool' && isAboutFile && asText(asObjects(call.locations)[0]?.path)
  const summary = path ? summarize(shownPath(worktree, path)) : summarizeSubject(subject)
  const input = subject.type === 'edit' ? subject.diff : hasInput(call) && indented(call.rawInput)
  const tool = { id: asText(call.toolCallId), name: summarize(nameOf(call)), summary }
  return { type: 'tool-started', tool, ...(input && { input: clip(input) }) }
}

export function endOf(call: Json, worktree: string): SessionEvent {
  const output = textOf(call) || editOf(call, worktree)?.diff || (call.rawOutput ? indented(call.rawOutput) : '')
  const ok = call.status === 'completed'
  return { type: 'tool-ended', id: asText(call.toolCallId), ok, ...(output && { output: clip(output) }) }
}
