import type { Answer, Question, SessionRequest, Subject } from '../../../protocol/session-events.ts'
import { fileDiff, indented, shownPath, summarize, summarizeSubject } from '../display.ts'
import { asObject, asObjects, asText, type Json } from '../json.ts'

/** The file whose present content a `can_use_tool` request's diff needs, if any. */
export const fileOf = ({ tool_name, input }: Json): string =>
  tool_name === 'Write' || tool_name === 'Edit' ? asText(asObject(input).file_path) : ''

function editDiff(path: string, input: Json, content: string | null): string {
  if ('content' in input) return fileDiff(path, content, asText(input.content))
  const [before, after] = [asText(input.old_string), asText(input.new_string)]
  // Claude Code matches with line ends made plain.
  const plain = content?.replaceAll('\r\n', '\n')
  if (!before || !plain?.includes(before)) return fileDiff(path, before, after)
  return fileDiff(
    path,
    plain,
    plain[input.replace_all ? 'replaceAll' : 'replace'](before, () => after),
  )
}

function subjectOf(request: Json, worktree: string, content: string | null): Subject {
  const input = asObject(request.input)
  if (request.tool_name === 'Bash') return { type: 'command', command: asText(input.command) }
  if (request.tool_name === 'SandboxNetworkAccess') return { type: 'host', host: asText(input.host) }
  if (!fileOf(request)) return { type: 'tool', name: asText(request.tool_name), input: indented(input) }
  const path = shownPath(worktree, fileOf(request))
  return { type: 'edit', paths: [path], diff: editDiff(path, input, content) }
}

const questionsOf = (request: Json): Question[] =>
  asObjects(asObject(request.input).questions).map(({ question, options, multiSelect }, index) => ({
    id: `q${index + 1}`,
    text: asText(question),
    options: asObjects(options).map(({ label, description }) => ({
      label: asText(label),
      description: asText(description),
    })),
    multiple: multiSelect === true,
  }))

export function toRequest(id: string, request: Json, worktree: string, content: string | null): SessionRequest {
  const common = { id, ...(request.agent_id ? { subagentId: asText(request.agent_id) } : {}) }
  if (request.tool_name === 'AskUserQuestion') {
    const questions = questionsOf(request)
    return { ...common, kind: 'question', summary: summarize(questions[0]?.text ?? ''), questions }
  }
  const subject = subjectOf(request, worktree, content)
  const reason = asText(asObject(request.input).description)
  return { ...common, kind: 'permission', summary: summarizeSubject(subject), subject, ...(reason && { reason }) }
}

/** Never carries `updatedPermissions`, which Claude Code would save in the user's settings. */
export function toDecision(request: Json, answer: Answer): Json {
  if (answer.type === 'deny') return { behavior: 'deny', message: answer.reason || 'The owner denied this.' }
  if (answer.type === 'approve') return { behavior: 'allow', updatedInput: request.input }
  const answers = questionsOf(request).map(({ id, text }) => [text, (answer.answers[id] ?? []).join(', ')])
  return { behavior: 'allow', updatedInput: { ...asObject(request.input), answers: Object.fromEntries(answers) } }
}
