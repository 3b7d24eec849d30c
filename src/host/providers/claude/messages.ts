import type { BillingSource } from '../../../protocol/provider.ts'
import type { SessionEvent } from '../../../protocol/session-events.ts'
import { clip, indented, shownPath, summarize } from '../display.ts'
import { type Failure, failureOfStatus } from '../failures.ts'
import { asNumber, asObject, asObjects, asText, type Json, textOfBlocks } from '../json.ts'

export function summaryOf(input: Json, worktree: string): string {
  const path = asText(input.file_path) || asText(input.notebook_path)
  if (path) return shownPath(worktree, path)
  return (
    ['command', 'pattern', 'url', 'query', 'description', 'text'].map((key) => asText(input[key])).find(Boolean) ?? ''
  )
}

/** The events in an `assistant` or a `user` message. */
export function eventsOf(message: Json, worktree: string, subagentId: string): SessionEvent[] {
  const by = subagentId ? { subagentId } : {}
  return asObjects(asObject(message.message).content).flatMap((block): SessionEvent[] => {
    if (block.type === 'tool_result') {
      const output = clip(textOfBlocks(block.content))
      return [{ type: 'tool-ended', id: asText(block.tool_use_id), ok: block.is_error !== true, output }]
    }
    if (block.type === 'tool_use') {
      const summary = summarize(summaryOf(asObject(block.input), worktree))
      const tool = { id: asText(block.id), name: asText(block.name).replace(/^mcp__.+?__/, ''), summary, ...by }
      return [{ type: 'tool-started', tool, input: clip(indented(block.input)) }]
    }
    const text = asText(block.text)
    return message.type === 'assistant' && text.trim() ? [{ type: 'text', text, ...by }] : []
  })
}

const FAILURES = new Map<string, Failure>([
  ['authentication_failed', 'cliSignedOut'],
  ['billing_error', 'noCredit'],
  ['rate_limit', 'usageLimit'],
  ['model_not_found', 'modelUnknown'],
  ['overloaded', 'modelOverloaded'],
])

/** `error` is the word on the assistant message that reported the failure. */
export function failureOf(result: Json, error: string): Failure {
  const status = asNumber(result.api_error_status)
  const noAnswer = !status && (error === 'server_error' || /connect|timed out/i.test(asText(result.result)))
  return FAILURES.get(error) ?? (noAnswer ? 'modelUnreachable' : failureOfStatus(status))
}

export function billingOf({
  apiProvider,
  apiKeySource,
  tokenSource,
  subscriptionType,
}: Json): BillingSource | undefined {
  if ((apiProvider && apiProvider !== 'firstParty') || tokenSource === 'ANTHROPIC_AUTH_TOKEN') return 'other'
  if (apiKeySource && apiKeySource !== 'none') return 'key'
  return subscriptionType || (tokenSource && tokenSource !== 'none') ? 'subscription' : undefined
}
