import { createLocks } from '../../protocol/locks.ts'
import { QUARTER_MS, type RecordedSpending } from '../../protocol/usage.ts'
import type { Env } from '../environment/child-env.ts'
import type { Tokens } from '../providers/meter.ts'
import { recordedCharges, usageOf } from '../providers/recorded-usage.ts'
import type { Catalog, Transcript } from './catalog.ts'

/** Claude Code's own total has no dates, so it is spread over the requests by the usual ratios of their prices. */
const weightOf = ({ input, cacheRead, output }: Tokens) => input - 0.9 * cacheRead + 5 * output

type Spent = Pick<RecordedSpending, 'usage' | 'shares'>

async function read(env: Env, transcript: Transcript): Promise<Spent | null> {
  const charges = await recordedCharges(env, transcript)
  const usage = await usageOf(charges)
  const weights = new Map<number, number>()
  for (const charge of charges) {
    const at = charge.at - (charge.at % QUARTER_MS)
    if ('tokens' in charge) weights.set(at, (weights.get(at) ?? 0) + weightOf(charge.tokens))
  }
  const whole = [...weights.values()].reduce((a, b) => a + b, 0)
  const shares = [...weights].map(([at, weight]) => ({ at, share: weight / whole }))
  return usage && { usage, shares: whole > 0 ? shares : [{ at: transcript.updatedAt, share: 1 }] }
}

/** Returns the function that lists what conversations have spent since a time. It reads only those that have changed. */
export function createSpending(env: Env, catalog: Catalog) {
  const known = new Map<string, { size: number; spent: Spent | null }>()
  const inTurn = createLocks()

  return (since: number): Promise<RecordedSpending[]> =>
    inTurn('all', async () => {
      const found: RecordedSpending[] = []
      for (const transcript of await catalog.scan()) {
        if (transcript.updatedAt < since) break
        const { id, size } = transcript
        const past = await catalog.describe(transcript)
        if (past && known.get(id)?.size !== size) known.set(id, { size, spent: await read(env, transcript) })
        const spent = known.get(id)?.spent
        const shares = spent?.shares.filter(({ at }) => at >= since) ?? []
        if (past && spent && shares.length > 0) found.push({ ...past, usage: spent.usage, shares })
      }
      return found
    })
}
