import * as z from 'zod'
import { providerIds } from '../../protocol/provider.ts'
import type { SessionEvent } from '../../protocol/session-events.ts'
import type { TerminalFrame } from '../../protocol/terminal.ts'
import { abilities, type SessionSummary, terminalModes } from '../../protocol/village.ts'
import { flag, number, problem, shapeOf, text, texts, time } from './shape.ts'

const typed = <Type extends string, Fields extends z.ZodRawShape>(type: Type, fields: Fields) =>
  z.object({ type: z.literal(type), ...fields })

const subagentId = text.optional()
export const billing = z.enum(['subscription', 'key', 'other'])
export const delivery = z.enum(['held', 'sent', 'delivered'])
const status = z.enum(['working', 'needs-help', 'resting', 'done', 'error', 'unknown'])
const tool = z.object({ id: text, name: text, summary: text, subagentId })

export const usage = z.object({
  usd: number.nullable(),
  estimated: flag.optional(),
  unpriced: number.optional(),
  inputTokens: number,
  outputTokens: number,
})

const subject = z.discriminatedUnion('type', [
  typed('command', { command: text, cwd: text.optional() }),
  typed('edit', { paths: texts, diff: text }),
  typed('tool', { name: text, input: text }),
  typed('host', { host: text }),
])
const edge = z.discriminatedUnion('type', [
  typed('host', { host: text }),
  typed('folder', { folder: text, access: z.enum(['read', 'write']) }),
  typed('outside', {}),
])
const option = z.object({ label: text, description: text.optional() })
const question = z.object({ id: text, text, options: z.array(option), multiple: flag })
const asking = { id: text, summary: text, subagentId, answerIn: problem.optional() }
const request = z.discriminatedUnion('kind', [
  z.object({ ...asking, kind: z.literal('attention') }),
  z.object({ ...asking, kind: z.literal('permission'), subject, edge: edge.optional(), reason: text.optional() }),
  z.object({ ...asking, kind: z.literal('question'), questions: z.array(question) }),
])

export const event = shapeOf<SessionEvent>()(
  z.discriminatedUnion('type', [
    typed('info', { providerSessionId: text.optional(), model: text.optional(), billing: billing.optional() }),
    typed('working', {}),
    typed('idle', {}),
    typed('unclear', {}),
    typed('retrying', { cause: text }),
    typed('prompt', { text }),
    typed('typing', { text }),
    typed('text', { text, subagentId }),
    typed('tool-started', { tool, input: text.optional() }),
    typed('tool-ended', { id: text, ok: flag, output: text.optional() }),
    typed('request-opened', { request }),
    typed('request-closed', { id: text }),
    typed('denied', { summary: text }),
    typed('subagent-started', { id: text, description: text }),
    typed('subagent-ended', { id: text }),
    typed('background-started', { id: text, description: text }),
    typed('background-ended', { id: text }),
    typed('usage', { usage }),
    typed('turn-ended', { outcome: z.enum(['completed', 'interrupted']) }),
    typed('failed', { problem }),
    typed('exited', { problem: problem.optional() }),
  ]),
)

const state = z.object({
  status,
  since: time,
  activity: z.enum(['unknown', 'working', 'idle', 'exited']),
  providerSessionId: text.nullable(),
  model: text.nullable(),
  billing: billing.nullable(),
  tools: z.array(tool),
  toolCount: number,
  requests: z.array(request),
  subagents: z.array(z.object({ id: text, description: text })),
  background: z.array(z.object({ id: text, description: text })).optional(),
  usage: usage.nullable(),
  retrying: text.nullable(),
  typing: text,
  problem: problem.nullable(),
  lastKnown: status.nullable(),
})

/** A run's buddy is the hub's own to make. */
export const summary = shapeOf<Omit<SessionSummary, 'kind'> & { kind: 'terminal' | 'external' }>()(
  z.object({
    id: text,
    kind: z.enum(['terminal', 'external']),
    provider: z.enum(providerIds),
    cwd: text,
    projectPath: text,
    branch: text.nullable(),
    task: text,
    lastWords: text,
    state,
    source: z.enum(['stream', 'hooks', 'registry', 'transcript', 'daemon', 'process']),
    can: z.record(z.enum(abilities), z.object({ ok: flag, note: problem.nullable() })),
    mode: z.enum(terminalModes).nullable(),
    outbox: z.array(
      z.object({
        id: text,
        excerpt: text,
        text: text.optional(),
        delivery: z.enum([...delivery.options, 'lost']),
        at: time,
      }),
    ),
    startedAt: time,
  }),
)

const size = { cols: number, rows: number }
export const frame = shapeOf<TerminalFrame>()(
  z.discriminatedUnion('type', [
    typed('snapshot', { data: text, ...size }),
    typed('output', { data: text }),
    typed('size', size),
    typed('heartbeat', {}),
    typed('ended', { problem: problem.optional() }),
  ]),
)
