import { dirname, resolve } from 'node:path'
import type { Answer, Edge, SessionRequest, Subject } from '../../../protocol/session-events.ts'
import { asText, type Json } from '../json.ts'

const BLOCKED = /(?:^|\n)Network access to "([\w.:-]+)" was blocked: domain is not on the allowlist[^\n]*\s*$/

/** The host for which Codex ended a command, if it did. */
export const blockedHostOf = ({ type, status, aggregatedOutput }: Json): string | undefined =>
  type === 'commandExecution' && status === 'failed'
    ? BLOCKED.exec(asText(aggregatedOutput).slice(-1000))?.[1]?.toLowerCase()
    : undefined

export const hostRequest = (id: string, host: string): SessionRequest => ({
  id,
  kind: 'permission',
  summary: host,
  subject: { type: 'host', host },
  edge: { type: 'host', host },
})

/** What the model is told once each host that it was stopped at has an answer. */
export function hostNews(answers: Map<string, Answer>): string {
  const lines = [...answers].map(([host, answer]) =>
    answer.type === 'approve'
      ? `The owner allowed ${host}, which the sandbox now reaches. Run the command again, without escalation. Start again whatever ran in the background.`
      : `The owner denied access to ${host}. Do not try it again. ${(answer.type === 'deny' && answer.reason) || ''}`,
  )
  return ['Your turn was paused while the owner was asked. Go on with the task.', ...lines].join('\n').trim()
}

/**
 * Which limit of the sandbox a request would cross, if any. Codex gives a reason only when it would act outside its
 * sandbox.
 */
export function edgeOf(subject: Subject, { reason, grantRoot }: Json, setup: Json): Edge | undefined {
  if (subject.type === 'command') return reason || setup.asksAtEdge ? { type: 'outside' } : undefined
  if (subject.type !== 'edit') return undefined
  const folders = new Set(subject.paths.map((path) => dirname(resolve(asText(setup.worktree), path))))
  const [folder = ''] = folders
  const isElsewhere = (path: string) => path.startsWith('/')
  const isHidden = (path: string) => /(^|\/)\.(git|codex|agents)(\/|$)/i.test(path)
  if (reason || grantRoot || subject.paths.some(isHidden)) return { type: 'outside' }
  if (!subject.paths.some(isElsewhere)) return setup.asksAtEdge ? { type: 'outside' } : undefined
  return folders.size === 1 ? { type: 'folder', folder, access: 'write' } : { type: 'outside' }
}
