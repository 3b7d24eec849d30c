import { join } from 'node:path'
import type { Env } from '../../environment/child-env.ts'
import { asNumber, asObject, asText, type Json, parseObject } from '../json.ts'
import type { DatedCharge } from '../meter.ts'
import { linesFrom } from '../transcripts/lines.ts'
import { namesIn, timeOf } from '../transcripts/records.ts'
import { records } from './external/records.ts'
import { tokensOf, totalOf } from './spending.ts'

/** Claude Code records its own total as it exits. That replaces the requests before it, and later ones come on top. */
export async function recordedCharges(env: Env, id: string): Promise<DatedCharge[]> {
  const main = await records.find(env, id)
  if (!main) return []
  // A request has a line for each block of its reply, and the last has the final count.
  const requests = new Map<unknown, DatedCharge>()
  let own: DatedCharge | undefined

  function note({ message, timestamp }: Json) {
    const { id, model, usage } = asObject(message)
    const [at, tokens] = [timeOf(timestamp), tokensOf(asObject(usage))]
    if (tokens.input > 0) requests.set(id, { at, model: asText(model), tokens })
  }

  let undated = false
  for await (const { bytes } of linesFrom(main, 0)) {
    if (!undated && !bytes.includes('"usage"') && !bytes.includes('"cost-state"')) continue
    const row = parseObject(bytes.toString())
    if (row.type === 'cost-state') {
      const total = totalOf(asNumber(row.totalCostUSD), row.modelUsage)
      // A total that has a guess in it, and does not say for which model, is no better than the requests.
      const guessed = row.hasUnknownModelCost && !total.unlisted
      own = guessed ? undefined : { at: Number.POSITIVE_INFINITY, total }
      undated = !guessed
    } else if (own && undated && row.timestamp) {
      // The total has no timestamp, so it is taken to cover everything before the next line that has one.
      own.at = timeOf(row.timestamp) - 1
      undated = false
    }
    note(row)
  }
  const dir = join(main.replace(/\.jsonl$/, ''), 'subagents')
  for (const name of (await namesIn(dir)).filter((name) => name.endsWith('.jsonl'))) {
    for await (const { bytes } of linesFrom(join(dir, name), 0)) {
      if (bytes.includes('"usage"')) note(parseObject(bytes.toString()))
    }
  }
  return [...(own ? [own] : []), ...requests.values()].sort((a, b) => a.at - b.at)
}
