import type { Conversation } from '../../protocol/link.ts'
import type { Usage } from '../../protocol/session-events.ts'
import type { Env } from '../environment/child-env.ts'
import { providers } from './index.ts'
import { afterCharge } from './meter.ts'

/** What a conversation has spent, by its provider's own records; null if they say nothing. */
export async function recordedUsage(env: Env, { provider, providerSessionId }: Conversation): Promise<Usage | null> {
  let usage: Usage | null = null
  for (const charge of (await providers[provider].recordedCharges?.(env, providerSessionId)) ?? []) {
    usage = await afterCharge(usage, charge, charge.at)
  }
  return usage
}
