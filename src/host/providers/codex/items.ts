import type { SessionEvent, Subject } from '../../../protocol/session-events.ts'
import { clip, diffName, fileDiff, indented, shownPath, summarize } from '../display.ts'
import { type Failure, failureOfStatus } from '../failures.ts'
import { asNumber, asObject, asObjects, asText, type Json, textOfBlocks } from '../json.ts'

/** For an added or deleted file, Codex's `diff` is the bare content; for a changed one, the hunks. */
export function editOf(item: Json, worktree: string): Extract<Subject, { type: 'edit' }> {
  const changes = asObjects(item.changes).map((change) => {
    const { type, move_path } = asObject(change.kind)
    const [path, text] = [shownPath(worktree, asText(change.path)), asText(change.diff)]
    if (type === 'add') return { paths: [path], diff: fileDiff(path, null, text) }
    if (type === 'delete') return { paths: [path], diff: fileDiff(path, text, null) }
    const to = move_path ? shownPath(worktree, asText(move_path)) : path
    const hunks = move_path ? text.replace(/\n\nMoved to: .*$/, '') : text
    return { paths: [...new Set([path, to])], diff: `--- ${diffName('a', path)}\n+++ ${diffName('b', to)}\n${hunks}` }
  })
  return { type: 'edit', paths: changes.flatMap(({ paths }) => paths), diff: changes.map(({ diff }) => diff).join('') }
}

/** The command as the model wrote it, when Codex has only wrapped it, unchanged, in the system's shell. */
export const bareCommand = (command: string): string =>
  /^(?:\/usr)?\/bin\/(?:ba|z)?sh -l?c '([^']*)'$/.exec(command)?.[1] ?? command

function toolOf(item: Json, worktree: string): { name: string; summary: string; input?: string } | undefined {
  switch (item.type) {
    case 'commandExecution':
      return { name: 'Shell', summary: bareCommand(asText(item.command)), input: asText(item.command) }
    case 'fileChange': {
      const { paths, diff } = editOf(item, worktree)
      return { name: 'Edit', summary: paths.join(', '), input: diff }
    }
    case 'mcpToolCall':
      return {
        name: asText(item.tool),
        summary: asText(asObject(item.arguments).text),
        input: indented(item.arguments),
      }
    case 'collabAgentToolCall':
      return { name: asText(item.tool), summary: asText(item.prompt) }
    case 'webSearch':
      return { name: 'WebSearch', summary: asText(item.query) }
    case 'imageView':
      return { name: 'ViewImage', summary: shownPath(worktree, asText(item.path)) }
  }
}

/** The event for an item that has started or completed, if it is a tool's use. */
export function toolEvent(
  item: Json,
  done: boolean,
  worktree: string,
  by: { subagentId?: string },
): SessionEvent | undefined {
  const tool = toolOf(item, worktree)
  if (!tool) return undefined
  const id = asText(item.id)
  if (!done) {
    const { name, summary, input } = tool
    return { type: 'tool-started', tool: { id, name, summary: summarize(summary), ...by }, input: input && clip(input) }
  }
  const output =
    asText(item.aggregatedOutput) || textOfBlocks(asObject(item.result).content) || asText(asObject(item.error).message)
  if (item.status === 'declined') return { type: 'tool-ended', id, ok: false, output: 'This was denied.' }
  return { type: 'tool-ended', id, ok: (item.status ?? 'completed') === 'completed', output: clip(output) }
}

const FAILURES = new Map<unknown, Failure>([
  ['unauthorized', 'cliSignedOut'],
  ['usageLimitExceeded', 'usageLimit'],
  ['rateLimitExceeded', 'usageLimit'],
  ['apiKeySpendLimitExceeded', 'noCredit'],
  ['projectSpendLimitExceeded', 'noCredit'],
  ['organizationSpendLimitExceeded', 'noCredit'],
  ['serverOverloaded', 'modelOverloaded'],
  ['internalServerError', 'modelOverloaded'],
  ['modelNotFound', 'modelUnknown'],
])

export function failureOf({ codexErrorInfo: info, message }: Json): Failure {
  // An account with no credit has the same error code as a plan's usage limit.
  if (info === 'usageLimitExceeded' && /^Quota exceeded/i.test(asText(message))) return 'noCredit'
  const [http] = Object.values(asObject(info)).map(asObject)
  if (http && 'httpStatusCode' in http) {
    return http.httpStatusCode ? failureOfStatus(asNumber(http.httpStatusCode)) : 'modelUnreachable'
  }
  return FAILURES.get(info) ?? (/^stream disconnected/.test(asText(message)) ? 'modelUnreachable' : 'turnFailed')
}

/** When the last of the used-up windows resets, in epoch seconds; 0 if none is used up. */
export const resetOf = ({ primary, secondary }: Json): number =>
  Math.max(
    ...[primary, secondary].map(asObject).map((it) => (asNumber(it.usedPercent) >= 100 ? asNumber(it.resetsAt) : 0)),
  )
