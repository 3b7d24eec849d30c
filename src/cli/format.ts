import type { Finding, Publication } from '../protocol/git.ts'
import type { Scope } from '../protocol/grants.ts'
import type { DeskRequest, Message, Run } from '../protocol/model.ts'
import { describeProblem } from '../protocol/problem.ts'
import { terminalProblems } from '../protocol/problems/terminal.ts'
import { type TranscriptEntry, wordsOfAnswer } from '../protocol/reports.ts'
import { pausedScheduleOf } from '../protocol/schedule.ts'
import type { Edge, Subject } from '../protocol/session-events.ts'
import type { Proposal } from '../protocol/tool-policy.ts'
import type { Buddy } from '../protocol/village.ts'
import { indent, joinSome, lines, some } from './output.ts'

/** How much of a task a list shows. */
export const TASK_LENGTH = 50

/** A run with the fields that scripts rely on at its top. */
export const runJson = (run: Run) => ({
  ...run,
  publish: run.publication?.state ?? 'none',
  pullRequestUrl: run.publication?.pullRequest?.url ?? null,
})

/** A session with the fields that scripts rely on at its top. */
export const sessionJson = ({ state, ...buddy }: Buddy) => ({
  ...buddy,
  managed: buddy.kind !== 'external',
  state: state.status,
  since: state.since,
  subagents: state.subagents,
  session: state,
})

/** Where a run's change is, and what to do if it got no further. */
export function publicationLines(runId: string, publication: Publication | null): string[] {
  if (!publication) return []
  const { state, branch, stat, pullRequest, problem } = publication
  if (state === 'none') return problem ? [describeProblem(problem)] : []
  const size = stat ? ` (${some(stat.files, 'file')}, +${stat.additions} -${stat.deletions})` : ''
  const where = {
    local: `Saved on the local branch ${branch}${size}`,
    held: `Held on the local branch ${branch}${size}; see thorp desk`,
    pushed: `Pushed to ${branch}${size}`,
    opened: `Pull request: ${pullRequest?.url}${size}`,
  }[state]
  const cause = problem ? [describeProblem(problem), `See it: thorp diff ${runId}   Retry: thorp publish ${runId}`] : []
  return [where, ...cause]
}

/** What came of a run, and the commands that take it further. */
function outcomeOf({ id, state, publication, proposals, notes }: Run): string {
  return lines(
    ...notes.map(describeProblem),
    ...publicationLines(id, publication),
    ...proposals.map((proposal) => proposalLine(id, proposal)),
    state === 'failed' && `See what happened: thorp show ${id}   Run it again: thorp retry ${id}`,
  )
}

function formatMessage(message: Message, runs: Run[]): string {
  const { id, kind, author, threadId, createdAt, text } = message
  const time = new Date(createdAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })
  const run = runs.find(({ replyId }) => replyId === id)
  const heading = [
    kind === 'agent' ? `@${author}` : author,
    time,
    id,
    run?.id,
    message.scheduleId,
    threadId && `in thread ${threadId}`,
  ]
  const body = lines(
    message.deletedAt ? '(deleted)' : text && message.editedAt ? `${text} (edited)` : text,
    ...message.attachments.map(({ id, name }) => `Attached: ${name}   thorp download ${id} FILE`),
    message.reactions.map(({ emoji, personIds }) => `${emoji} ${personIds.length}`).join('   '),
  )
  return `${joinSome('  ', heading)}\n${indent(joinSome('\n\n', [body, run && outcomeOf(run)]))}`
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
    case 'denied':
      return `x Denied, as nobody can approve: ${event.summary}`
    case 'answered': {
      const did = { approve: event.grant ? 'allowed this for the task' : 'approved', deny: 'denied', reply: 'answered' }
      return indent(joinSome(': ', [`${event.by} ${did[event.answer.type]}`, wordsOfAnswer(event.answer)]))
    }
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
  if (subject.type === 'host') return subject.host
  return subject.type === 'edit'
    ? subject.diff.trimEnd() || subject.paths.join('\n')
    : `${subject.name} ${subject.input}`
}

const FINDINGS: Record<Finding['kind'], string> = {
  secret: 'may hold a secret',
  'large-file': 'is a large file',
  'ci-config': 'changes CI configuration',
  'local-file': 'was meant to stay local',
  conflict: 'has an unresolved merge conflict',
  'many-files': 'has very many new files',
  'other-author': "is another author's branch",
  'guarded-branch': 'is a branch that its machine pushes to only when its owner confirms',
  'first-proposal': 'is a project that you cannot write to, and this is your first pull request there',
}

const formatFinding = ({ path, kind, note }: Finding) => joinSome(' ', [path, FINDINGS[kind], note && `(${note})`])

export function formatScope(scope: Scope): string {
  switch (scope.type) {
    case 'host':
      return `the host ${scope.host}`
    case 'folder':
      return `${scope.access === 'read' ? 'reading' : 'reading and writing'} in ${scope.folder}`
    case 'tool':
      return `the tool ${scope.name}`
    case 'edits':
      return "edits in the task's folder"
    case 'command':
      return `${scope.exact ? 'the exact command' : 'commands that start with'} "${scope.command}"${scope.outside ? ', outside the sandbox' : ''}`
  }
}

function askedFor(edge: Edge | undefined): string {
  if (edge?.type === 'host') return `asks to reach ${edge.host}`
  if (edge?.type === 'folder') return `asks to ${edge.access} in ${edge.folder}, outside its task's folder`
  return edge ? 'asks to leave the sandbox' : 'asks for permission'
}

function requestLines(request: DeskRequest): string[] {
  switch (request.kind) {
    case 'permission':
      return [
        askedFor(request.edge),
        ...(request.reason ? [request.reason] : []),
        formatSubject(request.subject),
        ...(request.scope ? [`With --for task, approving covers ${formatScope(request.scope)}.`] : []),
      ]
    case 'question':
      return [
        'asks',
        ...request.questions.flatMap(({ text, options }) => [text, ...options.map((o) => `- ${o.label}`)]),
      ]
    case 'plan':
      return ['has a plan', request.plan, '', 'To have it changed, deny it and say what to change.']
    case 'attention':
      return ['needs a look', request.summary]
    case 'failure':
      return [
        pausedScheduleOf(request.problem) ? 'has a paused schedule' : 'failed',
        describeProblem(request.problem),
        ...(request.runId && request.problem.code.startsWith('usageLimit')
          ? [`To go on at the reset, or now with another agent: thorp go-on ${request.runId} [--with HANDLE]`]
          : []),
      ]
    case 'pause':
      return [
        `is paused after ${request.turns} agent turns`,
        `Approving wakes @${request.wakes.map(({ handle }) => handle).join(', @')}.`,
      ]
    case 'confirmation':
      return [
        request.question
          ? 'has a question'
          : request.answerIn
            ? 'waits for confirmation'
            : 'asks this machine to go beyond the sandbox',
        ...request.asks.map((ask) => describeProblem({ ...ask, detail: ask.detail && indent(ask.detail) })),
        ...(request.subject ? [indent(formatSubject(request.subject))] : []),
        ...(request.findings ?? []).map((finding) => indent(formatFinding(finding))),
        ...(request.scope && !request.answerIn
          ? [`With --for task, approving covers ${formatScope(request.scope)}.`]
          : []),
        ...(request.question === 'trust' ? ['Approve to keep trusting it. Deny to keep it to the sandbox.'] : []),
      ]
    case 'push':
      return [`has a push of ${request.branch} held`, ...request.findings.map(formatFinding)]
  }
}

function nextStep(request: DeskRequest): string {
  const { id, kind, answered, answerIn, runId, sessionId } = request
  const isUnpublished = 'problem' in request && ['hookRefused', 'signingFailed'].includes(request.problem.code)
  if (answerIn)
    return lines(describeProblem(answerIn), answerIn.code in terminalProblems && `thorp attach ${sessionId}`)
  if (answered) return 'Answered; waiting for it to move on.'
  const schedule = kind === 'failure' && pausedScheduleOf(request.problem)
  if (schedule) return `thorp schedule resume ${schedule}   or   thorp schedule remove ${schedule}`
  const choices =
    kind === 'failure'
      ? [runId && `thorp ${isUnpublished ? 'publish' : 'retry'} ${runId}`, `thorp dismiss ${id}`]
      : [kind === 'question' ? `thorp answer ${id} TEXT` : `thorp approve ${id}`, `thorp deny ${id}`]
  return lines(kind === 'push' && runId && `See it: thorp diff ${runId}`, joinSome('   or   ', choices))
}

export function formatRequest(request: DeskRequest, channel?: string): string {
  const [what, ...details] = requestLines(request)
  const subagent = 'subagent' in request && request.subagent && `(sub-agent ${request.subagent})`
  const heading = joinSome(' ', [
    request.name,
    subagent,
    channel && request.name !== `#${channel}` && `in #${channel}`,
    what,
  ])
  return `${request.id}  ${heading}\n${indent(lines(...details, nextStep(request)))}`
}
