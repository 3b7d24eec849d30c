import type { Usage } from './session-events.ts'
import type { Spend } from './usage-shapes.ts'

export type * from './usage-shapes.ts'

export function spentSince(before: Usage | null, now: Usage): Usage {
  const unpriced = (now.unpriced ?? 0) - (before?.unpriced ?? 0)
  const usd = (now.usd ?? 0) - (before?.usd ?? 0)
  return {
    usd: usd === 0 && (unpriced > 0 || now.usd === null) ? null : usd,
    ...(now.estimated && { estimated: true }),
    ...(unpriced > 0 && { unpriced }),
    inputTokens: now.inputTokens - (before?.inputTokens ?? 0),
    outputTokens: now.outputTokens - (before?.outputTokens ?? 0),
  }
}

export const spendOf = ({ estimated = false, unpriced, ...usage }: Usage): Spend => ({
  ...usage,
  estimated,
  incomplete: Boolean(unpriced),
})
