import type { Publication } from '../protocol/git.ts'
import type { DeskRequest, Message, Run } from '../protocol/model.ts'
import { describeProblem } from '../protocol/problem.ts'
import type { TranscriptEntry } from '../protocol/reports.ts'
import type { Subject } from '../protocol/session-events.ts'
import type { Proposal } from '../protocol/tool-policy.ts'
import { indent } from './output.ts'

/** A run with the fields that scripts rely on at its top. */
export const runJson = (run: Run) => ({
  ...run,
  publish: run.publication?.state ?? 'none',
  pullRequestUrl: run.publication?.pullRequest?.url ?? null,
})

/** Where a run's change is, and what to do if it got no further. */
export function publicationLines(runId: string, publication: Publication | null): string[] {
  if (!publication) return []
  const { state, branch, stat, pullRequest, problem } = publication
  if (state === 'none') return problem ? [describeProblem(problem)] : []
  const size = stat
    ? ` (${stat.files} ${stat.files === 1 ? 'file' : 'files'}, +${stat.additions} -${stat.deletions})`
    : ''
  const where = {
    local: `Saved on the local branch ${branch}${size}`,
    held: `Held on the local branch ${branch}${size}; see thorp desk`,
    pushed: `Pushed to ${branch}${size}`,
    opened: `Pull request: ${pullRequest?.url}${size}`,
  }[state]
  const cause = problem ? [describeProblem(problem), `See it: thorp diff ${runId}   Retry: thorp publish ${runId}`] : []
  return [where, ...cause]
}

function formatMessage(message: Message, runs: Run[]): string {
  const { id, kind, author, threadId, createdAt, text } = message
  const time = new Date(createdAt).toLocaleString(undefined, { dateStyle: 'short', timeStyle: 'short' })
  const heading = [kind === 'agent' ? `@${author}` : author, time, id, ...(threadId ? [`in thread ${threadId}`] : [])]
  const run = runs.find(({ replyId }) => replyId === id)
  const body = [
    ...(message.deletedAt ? ['(deleted)'] : text ? [message.editedAt ? `${text} (edited)` : text] : []),
    ...message.attachments.map(({ id, name }) => `Attached: ${name}   thorp download ${id} PATH`),
    ...(run
      ? [...publicationLines(run.id, run.publication), ...run.proposals.map((p) => proposalLine(run.id, p))]
      : []),
  ]
  return `${heading.join('  ')}\n${indent(body.join('\n'))}`
}

export const formatMessages = (messages: Message[], runs: Run[]): string =>
  messages.map((message) => formatMessage(message, runs)).join('\n\n')

function proposalLine(runId: string, { id, action: { tool, ...details }, doneBy }: Proposal): string {
  return `Proposed: ${tool} ${JSON.stringify(details)}   ${doneBy ? `Done by ${doneBy}.` : `thorp act ${runId} ${id}`}`
}

export function formatEntry({ event }: TranscriptEntry): string | undefined {
  switch (event.type) {
    case 'prompt':
      return event.text.replace(/^/gm, '| ')
    case 'text':
      return event.subagentId ? indent(event.text) : event.text
    case 'tool-started':
      return `${event.tool.subagentId ? '  ' : ''}> ${event.tool.name} ${event.tool.summary}`
    case 'tool-ended':
      return indent([event.ok ? '' : '(failed)', event.output?.trimEnd()].filter(Boolean).join('\n')) || undefined
    case 'request-opened':
      return `? ${event.request.summary}`
    case 'subagent-started':
      return `+ Sub-agent: ${event.description}`
    case 'subagent-ended':
      return undefined
    case 'retrying':
      return `! Retrying: ${event.cause}`
    case 'failed':
      return `! ${describeProblem(event.problem)}`
  }
}

function formatSubject(subject: Subject): string {
  if (subject.type === 'command') return `$ ${subject.command}`
  return subject.type === 'edit' ? subject.diff || subject.paths.join('\n') : `${subject.name} ${subject.input}`
}

function requestLines(request: DeskRequest): string[] {
  switch (request.kind) {
    case 'permission':
      return ['asks for permission', ...(request.reason ? [request.reason] : []), formatSubject(request.subject)]
    case 'question':
      return [
        'asks',
        ...request.questions.flatMap(({ text, options }) => [text, ...options.map((o) => `- ${o.label}`)]),
      ]
    case 'attention':
      return ['needs a look', request.summary]
    case 'failure':
      return ['failed', describeProblem(request.problem)]
    case 'pause':
      return [
        `is paused after ${request.turns} agent turns`,
        `Approving wakes @${request.wakes.map(({ handle }) => handle).join(', @')}.`,
      ]
    case 'push':
      return [`has a push of ${request.branch} held`, ...request.findings.map((f) => `${f.path}: ${f.kind} ${f.note}`)]
  }
}

function nextStep({ id, kind, answered, answerIn }: DeskRequest): string {
  if (answerIn) return describeProblem(answerIn)
  if (answered) return 'Answered; waiting for it to move on.'
  if (kind === 'failure') return `thorp dismiss ${id}`
  return `${kind === 'question' ? `thorp answer ${id} TEXT` : `thorp approve ${id}`}   or   thorp deny ${id}`
}

export function formatRequest(request: DeskRequest): string {
  const [what, ...details] = requestLines(request)
  return `${request.id}  ${request.name} ${what}\n${indent([...details, nextStep(request)].join('\n'))}`
}
