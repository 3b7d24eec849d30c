import type { Run } from './model.ts'
import type { ProviderId } from './provider.ts'

/** Whether a provider takes a message in mid-turn. ACP takes one only when the turn has ended. */
export const steersInTurn = (provider: ProviderId): boolean => provider !== 'acp'

/**
 * Whether a person's reply may steer this run. `trusted` lists the people whom its owner trusts on its machine. Anybody
 * else can steer only a run that already has the restrictions for untrusted people.
 */
export function canSteer(run: Run, personId: string, trusted: string[]): boolean {
  const isUnderWay = run.step !== 'queued' && run.step !== 'ended' && !run.stopping
  return isUnderWay && (personId === run.ownerId || trusted.includes(personId) || run.trusted === false)
}
