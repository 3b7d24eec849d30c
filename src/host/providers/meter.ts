import type { TokenCounts, Usage } from '../../protocol/session-events.ts'
import { addUnlisted } from '../../protocol/usage.ts'

/** The cache's two counts are parts of `input`. */
export interface Tokens extends TokenCounts {
  cacheWrite: number
}

/** What a provider reports of its spending: its own running total, or tokens to add to the total so far. */
export type Charge = { total: Usage } | { model: string; tokens: Tokens }

export type DatedCharge = Charge & { at: number }

/** The list price in US dollars on that date. The list is large, so it is loaded when first needed. */
async function priceOf(model: string, tokens: Tokens, at: number): Promise<number | undefined> {
  if (!model) return undefined
  const { calcPrice } = await import('@pydantic/genai-prices')
  const counts = {
    input_tokens: tokens.input,
    cache_read_tokens: tokens.cacheRead,
    cache_write_tokens: tokens.cacheWrite,
    output_tokens: tokens.output,
  }
  try {
    // Gateways put the vendor before the name.
    return calcPrice(counts, model.replace(/^.*\//, ''), { timestamp: new Date(at) })?.total_price
  } catch {
    // Counts that do not add up have no price.
    return undefined
  }
}

/** A session's totals after a charge that was made at `at`. */
export async function afterCharge(before: Usage | null, charge: Charge, at: number): Promise<Usage> {
  if ('total' in charge) return charge.total
  const { model, tokens } = charge
  const usage = before ?? { usd: null, inputTokens: 0, outputTokens: 0 }
  const price = await priceOf(model, tokens, at)
  const count = model ? tokens.input + tokens.output : 0
  return {
    ...usage,
    ...(price === undefined
      ? {
          unpriced: (usage.unpriced ?? 0) + (count || 1),
          ...addUnlisted(usage.unlisted, count ? { [model]: tokens } : {}),
        }
      : { usd: (usage.usd ?? 0) + price, estimated: true }),
    inputTokens: usage.inputTokens + tokens.input,
    outputTokens: usage.outputTokens + tokens.output,
  }
}
