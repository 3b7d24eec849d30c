import type { TokenCounts, Usage } from './session-events.ts'
import type { Price, SessionsReport, Spend, UsageReport } from './usage-shapes.ts'

export type * from './usage-shapes.ts'

/** Every time zone's day begins on a quarter of an hour. */
export const QUARTER_MS = 900_000

const NO_TOKENS: TokenCounts = { input: 0, cacheRead: 0, output: 0 }

/** With `sign` -1 it takes `more` away. A model that has no tokens left is dropped. */
export function addUnlisted(to: Usage['unlisted'], more: Usage['unlisted'], sign = 1): Pick<Usage, 'unlisted'> {
  const sums = new Map(Object.entries(to ?? {}))
  for (const [model, { input, cacheRead, output }] of Object.entries(more ?? {})) {
    const had = sums.get(model) ?? NO_TOKENS
    sums.set(model, {
      input: had.input + sign * input,
      cacheRead: had.cacheRead + sign * cacheRead,
      output: had.output + sign * output,
    })
  }
  const left = [...sums].filter(([, { input, output }]) => input || output)
  return left.length > 0 ? { unlisted: Object.fromEntries(left) } : {}
}

export function spentSince(before: Usage | null, now: Usage): Usage {
  const unpriced = (now.unpriced ?? 0) - (before?.unpriced ?? 0)
  const usd = (now.usd ?? 0) - (before?.usd ?? 0)
  return {
    usd: usd === 0 && (unpriced > 0 || now.usd === null) ? null : usd,
    ...(now.estimated && { estimated: true }),
    ...(unpriced > 0 && { unpriced }),
    ...addUnlisted(now.unlisted, before?.unlisted, -1),
    inputTokens: now.inputTokens - (before?.inputTokens ?? 0),
    outputTokens: now.outputTokens - (before?.outputTokens ?? 0),
  }
}

export const costAt = (price: Price, { input, cacheRead, output }: TokenCounts): number =>
  ((input - cacheRead) * price.input + cacheRead * price.cachedInput + output * price.output) / 1e6

/** The same usage, with the cost of those unlisted models that have been given a price. */
export function withPrices(usage: Usage, prices: Price[]): Usage {
  let priced = usage
  for (const [model, tokens] of Object.entries(usage.unlisted ?? {})) {
    const price = prices.find((price) => price.model === model)
    if (!price) continue
    const { unpriced = 0, unlisted, ...rest } = priced
    const left = unpriced - tokens.input - tokens.output
    priced = {
      ...rest,
      usd: (rest.usd ?? 0) + costAt(price, tokens),
      estimated: true,
      ...(left > 0 && { unpriced: left }),
      ...addUnlisted(unlisted, { [model]: tokens }, -1),
    }
  }
  return priced
}

export const spendOf = ({ usd, estimated = false, unpriced, inputTokens, outputTokens }: Usage): Spend => ({
  usd,
  inputTokens,
  outputTokens,
  estimated,
  incomplete: Boolean(unpriced),
})

export function total(parts: Spend[]): Spend {
  const sum = (key: 'usd' | 'inputTokens' | 'outputTokens') => parts.reduce((all, part) => all + (part[key] ?? 0), 0)
  const incomplete = parts.some((part) => part.incomplete)
  return {
    usd: incomplete && sum('usd') === 0 ? null : sum('usd'),
    estimated: parts.some((part) => part.estimated),
    incomplete,
    inputTokens: sum('inputTokens'),
    outputTokens: sum('outputTokens'),
  }
}
/** What runs and a person's own sessions have spent together, over the same period. */
export const together = (runs: UsageReport, own: SessionsReport | undefined): Pick<UsageReport, 'total' | 'days'> => ({
  total: total(own ? [runs.total, own.total] : [runs.total]),
  days: runs.days.map((ofRuns) => ({
    day: ofRuns.day,
    ...total([ofRuns, ...(own?.days.filter(({ day }) => day === ofRuns.day) ?? [])]),
  })),
})
