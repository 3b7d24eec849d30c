import type { Env } from '../../environment/child-env.ts'
import { asNumber, asObject, asText, parseObject } from '../json.ts'
import type { DatedCharge } from '../meter.ts'
import { linesFrom } from '../transcripts/lines.ts'
import { timeOf } from '../transcripts/records.ts'
import { allRollouts, createdAt, findRollout } from './external/rollouts.ts'

/** How long after a thread's last request one of its sub-agents may still start another. */
const STRAGGLER_MS = 3_600_000

/** A thread's own requests, if it belongs to this session. A forked thread's rollout also holds its parent's past. */
async function chargesOf(path: string, threadId: string, sessionId: string): Promise<DatedCharge[]> {
  const charges: DatedCharge[] = []
  for await (const { bytes, start } of linesFrom(path, 0)) {
    if (start === 0 && !bytes.includes(sessionId)) break
    if (!bytes.includes('"token_usage_record"')) continue
    const { type, timestamp, payload } = parseObject(bytes.toString())
    const { thread_id, session_id, model, usage } = asObject(payload)
    if (type !== 'token_usage_record' || thread_id !== threadId || session_id !== sessionId) continue
    const count = (key: string) => asNumber(asObject(usage)[key])
    const tokens = {
      input: count('input_tokens'),
      cacheRead: count('cached_input_tokens'),
      cacheWrite: count('cache_write_input_tokens'),
      output: count('output_tokens'),
    }
    charges.push({ at: timeOf(timestamp), model: asText(model), tokens })
  }
  return charges
}

/** The requests of a thread and its sub-agents, over all the times that it was resumed. */
export async function recordedCharges(env: Env, id: string): Promise<DatedCharge[]> {
  const main = await findRollout(env, id)
  let charges = main ? await chargesOf(main, id, id) : []
  const until = (charges.at(-1)?.at ?? 0) + STRAGGLER_MS
  for (const [other, path] of await allRollouts(env)) {
    const mayBelong = other !== id && createdAt(other) >= createdAt(id) && createdAt(other) < until
    if (mayBelong) charges = charges.concat(await chargesOf(path, other, id))
  }
  return charges
}
