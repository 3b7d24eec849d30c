import type { Answer, Question, SessionRequest, Subject } from '../../../protocol/session-events.ts'
import { indented, summarize, summarizeSubject } from '../display.ts'
import { asObject, asObjects, asText, type Json } from '../json.ts'
import { bareCommand, editOf } from './items.ts'

/** A call that the server makes. `item` is what it is about, if the client was there when that began. */
export interface ServerRequest {
  rpcId: unknown
  method: string
  params: Json
  item: Json | undefined
}

/** What Codex waits for, and the result that each answer gives it. */
interface Choice {
  request: SessionRequest
  resultOf(answer: Answer): Json
}

export type Ask = Choice & { rpcId: unknown; threadId: string }

interface Asking {
  /** Paths are shown from here. */
  cwd: string
  subagentId?: string
  /** The edit as Codex's rollout has it, if its item was sent before this client joined. */
  recorded?: Subject
}

export const questionRequest = (id: string, questions: Question[]): SessionRequest => ({
  id,
  kind: 'question',
  summary: summarize(questions[0]?.text ?? ''),
  questions,
})

function permission(id: string, subject: Subject, params: Json, approved: Json, denied: Json): Choice {
  const reason = asText(params.reason)
  return {
    request: { id, kind: 'permission', summary: summarizeSubject(subject), subject, ...(reason && { reason }) },
    resultOf: ({ type }) => (type === 'approve' ? approved : denied),
  }
}

function userInput(id: string, params: Json): Choice {
  const questions = asObjects(params.questions).map(({ id, question, options }) => ({
    id: asText(id),
    text: asText(question),
    options: asObjects(options).map(({ label, description }) => ({
      label: asText(label),
      description: asText(description),
    })),
    multiple: false,
  }))
  return {
    request: questionRequest(id, questions),
    resultOf(answer) {
      const given = answer.type === 'reply' ? Object.entries(answer.answers) : []
      return { answers: Object.fromEntries(given.map(([id, answers]) => [id, { answers }])) }
    },
  }
}

function choiceOf(id: string, { method, params, item }: ServerRequest, { cwd, recorded }: Asking): Choice | undefined {
  const decide = (subject: Subject) => permission(id, subject, params, { decision: 'accept' }, { decision: 'decline' })
  switch (method) {
    case 'item/commandExecution/requestApproval':
      return params.command
        ? decide({ type: 'command', command: bareCommand(asText(params.command)), cwd: asText(params.cwd) })
        : decide({ type: 'tool', name: 'Shell', input: indented(params) })
    case 'item/fileChange/requestApproval':
      // An edit that cannot be shown must not be approved unseen.
      return item ? decide(editOf(item, cwd)) : recorded && decide(recorded)
    case 'item/permissions/requestApproval': {
      const { permissions } = params
      const subject = { type: 'tool', name: 'request_permissions', input: indented(permissions) } as const
      return permission(id, subject, params, { permissions, scope: 'turn' }, { permissions: {}, scope: 'turn' })
    }
    case 'mcpServer/elicitation/request': {
      const { codex_approval_kind, tool_name, tool_params } = asObject(params._meta)
      if (codex_approval_kind !== 'mcp_tool_call') return undefined
      const name = `${asText(params.serverName)}: ${asText(tool_name)}`
      const subject = { type: 'tool', name, input: indented(tool_params) } as const
      return permission(id, subject, params, { action: 'accept', content: {} }, { action: 'decline' })
    }
    case 'item/tool/requestUserInput':
      return userInput(id, params)
  }
}

/** Undefined for a request that no person can answer from Thorp. */
export function askOf(id: string, sent: ServerRequest, asking: Asking): Ask | undefined {
  const choice = choiceOf(id, sent, asking)
  if (!choice) return undefined
  const { subagentId } = asking
  const request = { ...choice.request, ...(subagentId && { subagentId }) }
  return { ...choice, request, rpcId: sent.rpcId, threadId: asText(sent.params.threadId) }
}

/** The questions in a message that Codex sends without waiting for the reply. */
export const asyncQuestionsOf = (item: Json): Question[] =>
  asObjects(item.questions).map(({ title, options }, index) => ({
    id: `q${index + 1}`,
    text: asText(title),
    options: (Array.isArray(options) ? options : []).map((label) => ({ label: asText(label) })),
    multiple: false,
  }))

export function asyncReply(questions: Question[], answer: Answer): string {
  const reply = ({ id }: Question) => (answer.type === 'reply' && answer.answers[id]?.join(', ')) || 'No answer.'
  const reason = answer.type === 'deny' && answer.reason ? [answer.reason] : []
  return [...questions.map((question) => `${question.text}\n${reply(question)}`), ...reason].join('\n\n')
}
