import { asNumber, asObject, asText, type Json } from '../json.ts'
import type { Wire } from '../provider.ts'

/** How full the context is, by a `thread/tokenUsage/updated`. */
export function contextOf({ tokenUsage }: Json) {
  const { last, modelContextWindow } = asObject(tokenUsage)
  const [used, size] = [asNumber(asObject(last).totalTokens), asNumber(modelContextWindow)]
  return used > 0 && size > 0 && ({ type: 'context', used, size } as const)
}

/** Charges each model request of a thread and its sub-agents, at the model that served it. Codex gives no prices. */
export function followSpending(wire: Wire, rootModel: () => string) {
  const models = new Map<unknown, string>()
  const totals = new Map<unknown, string>()

  return (method: string, { threadId, item, toModel, tokenUsage }: Json) => {
    const { model, agentThreadId, receiverThreadIds } = asObject(item)
    for (const child of [agentThreadId, receiverThreadIds].flat()) {
      if (child && asText(model)) models.set(child, asText(model))
    }
    if (method === 'model/rerouted') models.set(threadId, asText(toModel))
    if (method !== 'thread/tokenUsage/updated') return
    const [total, last] = [asObject(asObject(tokenUsage).total), asObject(asObject(tokenUsage).last)]
    // Codex repeats itself when only its rate limits have changed.
    const mark = `${asNumber(total.inputTokens)} ${asNumber(total.outputTokens)}`
    if (totals.get(threadId) === mark) return
    totals.set(threadId, mark)
    const tokens = {
      input: asNumber(last.inputTokens),
      cacheRead: asNumber(last.cachedInputTokens),
      cacheWrite: asNumber(last.cacheWriteInputTokens),
      output: asNumber(last.outputTokens),
    }
    if (tokens.input + tokens.output > 0) wire.spend({ model: models.get(threadId) ?? rootModel(), tokens })
  }
}
