import { cut } from '../../protocol/text.ts'
import { getMessage } from '../records/messages.ts'
import type { RunRecord } from '../records/runs.ts'
import { type Kept, readTranscript } from '../records/transcripts.ts'
import type { Db } from '../store/store.ts'
import { dataLine, untrustedBlock } from './context.ts'

const ENTRIES = 300
const TEXT_CHARACTERS = 2000
/** Leaves most of a model's context for the work. */
const MAX_LENGTH = 40_000

function stepOf(event: Kept): object[] {
  if (event.type === 'text' && !event.subagentId) return [{ said: cut(event.text, TEXT_CHARACTERS).kept }]
  if (event.type === 'tool-started') return [{ used: event.tool.name, on: event.tool.summary }]
  return event.type === 'tool-ended' && !event.ok ? [{ failed: true }] : []
}

/**
 * A summary of what an agent said and did in a run, for another agent that continues it. It holds only what the
 * channel's members can read.
 */
export async function accountOf(db: Db, { id, channelId, handle, planId }: RunRecord): Promise<string> {
  const { entries } = await readTranscript(db, id, { limit: ENTRIES, withOutput: false })
  const plan = planId && (await getMessage(db, channelId, planId))
  let room = MAX_LENGTH
  const fits = (line: string) => {
    room -= line.length
    return room >= 0
  }
  // The plan is given once, under its message's id, so that deleting the message finds it.
  const isPlan = (event: Kept) => plan && event.type === 'text' && plan.text && event.text.includes(plan.text.trim())
  const steps = entries.flatMap(({ event }) => (isPlan(event) ? [] : stepOf(event))).map(dataLine)
  const about = `@${handle} worked on this mention until it met a usage limit. Its changes are on your branch: go on from there. These were its last steps.`
  return untrustedBlock(about, [
    ...(plan && !plan.deletedAt ? [dataLine({ id: plan.id, approvedPlan: true, text: plan.text })] : []),
    ...steps.reverse().filter(fits).reverse(),
  ])
}
