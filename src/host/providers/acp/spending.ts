import { asNumber, asObject, type Json } from '../json.ts'
import type { Wire } from '../provider.ts'

/**
 * An ACP agent may give its running cost, each turn's tokens, both or neither. A resumed session's cost may include
 * earlier runs, so only its tokens count.
 */
export function followSpending(wire: Wire, isResumed: boolean) {
  const total = { usd: 0, inputTokens: 0, outputTokens: 0 }

  return {
    onUpdate({ sessionUpdate, cost, used, size }: Json) {
      if (sessionUpdate === 'usage_update' && asNumber(size) > 0) {
        wire.emit({ type: 'context', used: asNumber(used), size: asNumber(size) })
      }
      const { amount, currency } = asObject(cost)
      // An agent that knows no price for its model reports 0.
      if (isResumed || currency !== 'USD' || asNumber(amount) <= 0) return
      total.usd = asNumber(amount)
      wire.spend({ total: { ...total } })
    },

    onTurnEnded(model: string, usage: Json) {
      const [cacheRead, cacheWrite] = [asNumber(usage.cachedReadTokens), asNumber(usage.cachedWriteTokens)]
      const [input, output] = [asNumber(usage.inputTokens) + cacheRead + cacheWrite, asNumber(usage.outputTokens)]
      total.inputTokens += input
      total.outputTokens += output
      if (total.usd > 0) return wire.spend({ total: { ...total } })
      // A turn with no count was not free, so it is charged to no model, which has no price.
      wire.spend({ model: input + output > 0 ? model : '', tokens: { input, cacheRead, cacheWrite, output } })
    },
  }
}
