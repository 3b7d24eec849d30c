import type { Conversation } from '../../protocol/link.ts'
import type { Usage } from '../../protocol/session-events.ts'
import type { Env } from '../environment/child-env.ts'
import { recordedCharges as claude } from './claude/recorded-charges.ts'
import { recordedCharges as codex } from './codex/recorded-charges.ts'
import { afterCharge } from './meter.ts'

/** What a conversation has spent, by its provider's own records; null if they say nothing. */
export async function recordedUsage(env: Env, { provider, providerSessionId }: Conversation): Promise<Usage | null> {
  if (provider === 'acp') return null
  let usage: Usage | null = null
  for (const charge of await { claude, codex }[provider](env, providerSessionId)) {
    usage = await afterCharge(usage, charge, charge.at)
  }
  return usage
}
