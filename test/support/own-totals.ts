import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { jsonLines } from './scratch.ts'

/** A model of each provider that the price list knows, and what one scripted request to Codex's costs by that list. */
export const PRICED = { claude: 'claude-opus-4-6', codex: 'gpt-6-sol' }
export const CODEX_REQUEST_USD = (60 * 2 + 40 * 0.2 + 10 * 10) / 1e6

/** The totals that Codex itself has recorded for a thread and its sub-agents. */
export function codexTotals(home, threadId) {
  const dir = join(home, '.codex/sessions')
  const totals = readdirSync(dir, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.jsonl'))
    .map((name) => jsonLines(join(dir, name)).map(({ payload }) => payload))
    .filter(([{ id, parent_thread_id }]) => id === threadId || parent_thread_id === threadId)
    .map((rows) => rows.findLast(({ info }) => info?.total_token_usage).info.total_token_usage)
  const sum = (key) => totals.reduce((all, total) => all + total[key], 0)
  return { inputTokens: sum('input_tokens'), outputTokens: sum('output_tokens') }
}
