import type { TranscriptEntry } from '../../protocol/reports.ts'

type Event = TranscriptEntry['event']
type Ending = 'tool-ended' | 'subagent-ended'

/** One row of a transcript: an entry, with the later one that ended it. */
export interface Step {
  key: string
  at: number
  event: Exclude<Event, { type: Ending }>
  end?: TranscriptEntry & { event: { type: Ending } }
  /** The call had to ask for permission. */
  asked?: boolean
  /** What a sub-agent did. */
  children: Step[]
  /** The key of the sub-agent's step that it stands under. */
  parent?: string
}

function subagentOf(event: Step['event']) {
  if (event.type === 'text') return event.subagentId
  if (event.type === 'tool-started') return event.tool.subagentId
  return event.type === 'request-opened' ? event.request.subagentId : undefined
}

const isCallFor = (summary: string, { event, end, asked }: Step) =>
  event.type === 'tool-started' && !end && !asked && event.tool.summary === summary

/** Joins each call with its request and its result, and gathers a sub-agent's steps under its start. */
export function toSteps(entries: TranscriptEntry[]): Step[] {
  const steps: Step[] = []
  const tools = new Map<string, Step>()
  const subagents = new Map<string, Step>()
  for (const { seq, at, event } of entries) {
    if (event.type === 'tool-ended' || event.type === 'subagent-ended') {
      const started = (event.type === 'tool-ended' ? tools : subagents).get(event.id)
      if (started) started.end = { seq, at, event }
      continue
    }
    const again = event.type === 'subagent-started' && subagents.get(event.id)
    if (again) {
      again.end = undefined
      continue
    }
    const parent = subagents.get(subagentOf(event) ?? '')
    const siblings = parent?.children ?? steps
    const call = event.type === 'request-opened' && siblings.findLast((step) => isCallFor(event.request.summary, step))
    if (call) {
      call.asked = true
      continue
    }
    const step: Step = { key: String(seq), at, event, children: [], parent: parent?.key }
    siblings.push(step)
    if (event.type === 'tool-started') tools.set(event.tool.id, step)
    if (event.type === 'subagent-started') subagents.set(event.id, step)
  }
  return steps
}
