import type { Usage } from '../../../protocol/session-events.ts'
import { spentSince } from '../../../protocol/usage.ts'
import { asNumber, asObject, asText, type Json } from '../json.ts'
import type { Tokens } from '../meter.ts'
import type { Wire } from '../provider.ts'

/**
 * Under a subscription, each query for the totals also makes Claude Code fetch the plan's limits, which is
 * rate-limited.
 */
const REQUESTS_PER_QUESTION = 10

/** The `usage` of one model request. */
export function tokensOf(usage: Json): Tokens {
  const [cacheRead, cacheWrite] = [asNumber(usage.cache_read_input_tokens), asNumber(usage.cache_creation_input_tokens)]
  const input = asNumber(usage.input_tokens) + cacheRead + cacheWrite
  return { input, cacheRead, cacheWrite, output: asNumber(usage.output_tokens) }
}

/** Claude Code's running totals, sub-agents included. What it guesses for a model that it does not know is left out. */
export function totalOf(cost: number, byModel: unknown): Usage {
  const models = Object.values(asObject(byModel)).map(asObject)
  const unknown = models.filter(({ costBasis }) => costBasis === 'unknown')
  const sum = (some: Json[], ...keys: string[]) =>
    some.flatMap((model) => keys.map((key) => asNumber(model[key]))).reduce((a, b) => a + b, 0)
  const input = ['inputTokens', 'cacheReadInputTokens', 'cacheCreationInputTokens']
  const usage = { usd: cost, inputTokens: sum(models, ...input), outputTokens: sum(models, 'outputTokens') }
  if (unknown.length === 0) return usage
  const usd = unknown.length < models.length ? cost - sum(unknown, 'costUSD') : null
  const unlisted = Object.entries(asObject(byModel)).flatMap(([name, model]) => {
    const own = unknown.filter((other) => other === model)
    const tokens = {
      input: sum(own, ...input),
      cacheRead: sum(own, 'cacheReadInputTokens'),
      output: sum(own, 'outputTokens'),
    }
    return own.map(() => [name, tokens] as const)
  })
  return { ...usage, usd, unpriced: sum(unknown, ...input, 'outputTokens'), unlisted: Object.fromEntries(unlisted) }
}

/**
 * Follows what a session spends. Claude Code tells its totals at a turn's end, and is asked for them after each model
 * request. Where it cannot be asked that often, the requests since are charged by their tokens. The same messages say
 * how full the context is.
 */
export function followSpending(wire: Wire, control: (id: string, request: Json) => void) {
  const counted = new Set<unknown>()
  let asks: 'always' | 'seldom' | 'never' = 'always'
  let streaming: Json = {}
  /** What the conversation had spent before this session, which Claude Code's totals include. */
  let earlier: Usage | null | 'unknown' = null
  let onEarlier: (() => void) | undefined
  let context = { model: '', used: 0, size: 0 }
  let [questions, waiting, untold, tokensTold] = [0, false, 0, 0]

  function ask(least = asks === 'always' ? 1 : REQUESTS_PER_QUESTION) {
    if (asks === 'never' || waiting || untold < least) return
    ;[waiting, untold] = [true, 0]
    control(`usage-${++questions}`, { subtype: 'get_usage', skip_behaviors: true, detached: true })
  }

  function tell(cost: unknown, byModel: unknown) {
    noteContext({ size: asNumber(asObject(asObject(byModel)[context.model]).contextWindow) || context.size })
    if (typeof cost !== 'number' || earlier === 'unknown') return
    const total = totalOf(cost, byModel)
    // The result of a crash has zeros.
    if (total.inputTokens < tokensTold) return
    tokensTold = total.inputTokens
    wire.spend({ total: spentSince(earlier, total) })
  }

  function noteContext(change: Partial<typeof context>) {
    const before = context
    context = { ...before, ...change }
    const { used, size } = context
    if (used > 0 && size > 0 && (used !== before.used || size !== before.size))
      wire.emit({ type: 'context', used, size })
  }

  function onRequestEnded({ id, model, usage }: Json) {
    if (counted.has(id)) return
    counted.add(id)
    if (asks !== 'always') wire.spend({ model: asText(model), tokens: tokensOf(asObject(usage)) })
    untold++
    ask()
  }

  function onAnswer({ error, response }: Json) {
    waiting = false
    if (error) asks = 'never'
    const session = asObject(asObject(response).session)
    if (onEarlier) {
      earlier = error ? 'unknown' : totalOf(asNumber(session.total_cost_usd), session.model_usage)
      onEarlier()
      onEarlier = undefined
    } else tell(session.total_cost_usd, session.model_usage)
    ask()
  }

  function onStream({ type, message, usage }: Json) {
    if (type === 'message_start') streaming = asObject(message)
    const counts = Object.entries(asObject(usage)).filter(([, count]) => count !== null)
    if (type === 'message_delta') streaming.usage = { ...asObject(streaming.usage), ...Object.fromEntries(counts) }
    if (type !== 'message_stop') return
    const { input, output } = tokensOf(asObject(streaming.usage))
    noteContext({ used: input + output })
    onRequestEnded(streaming)
  }

  return {
    onSubscription() {
      asks = 'seldom'
    },

    /** For a resumed conversation, before its first prompt. */
    leaveOutEarlier(then: () => void) {
      onEarlier = then
      ask(0)
    },

    receive(message: Json) {
      if (message.subtype === 'init') noteContext({ model: asText(message.model) })
      const { type, parent_tool_use_id: parent } = message
      const answer = asObject(message.response)
      if (type === 'control_response' && answer.request_id === `usage-${questions}`) onAnswer(answer)
      if (type === 'stream_event' && !parent) onStream(asObject(message.event))
      // A sub-agent's requests are not streamed, and its words can come before they are in the totals.
      if (type === 'assistant' && parent && !message.error) onRequestEnded(asObject(message.message))
      if (type === 'user' && parent && asks === 'always') ask(0)
      if (type === 'result') {
        untold = 0
        tell(message.total_cost_usd, message.modelUsage)
      }
      // Sub-agents that are interrupted after their parent's turn give no result.
      if (message.subtype === 'session_state_changed' && message.state === 'idle') ask(1)
    },
  }
}
