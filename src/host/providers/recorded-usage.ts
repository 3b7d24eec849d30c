import type { Conversation } from '../../protocol/link.ts'
import type { Usage } from '../../protocol/session-events.ts'
import type { Env } from '../environment/child-env.ts'
import { providers } from './index.ts'
import { afterCharge, type DatedCharge } from './meter.ts'

export const recordedCharges = async (
  env: Env,
  { provider, providerSessionId }: Conversation,
): Promise<DatedCharge[]> => (await providers[provider].recordedCharges?.(env, providerSessionId)) ?? []

/** What a conversation has spent, by its provider's own records; null if they say nothing. */
export async function usageOf(charges: DatedCharge[]): Promise<Usage | null> {
  const lastTotal = charges.findLastIndex((charge) => 'total' in charge)
  let usage: Usage | null = null
  for (const charge of charges.slice(Math.max(0, lastTotal))) usage = await afterCharge(usage, charge, charge.at)
  return usage
}
