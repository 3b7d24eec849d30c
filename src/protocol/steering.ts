import type { Run } from './model.ts'
import type { ProviderId } from './provider.ts'

/** Whether a provider takes a message in mid-turn. ACP takes one only when the turn has ended. */
export const steersInTurn = (provider: ProviderId): boolean => provider !== 'acp'

/**
 * Whether a person's reply is for this run's turn. `trusted` are the people whom its owner trusts on its machine.
 * Anybody else can steer only a run that is already held to their level.
 */
export function canSteer(run: Run, personId: string, trusted: string[]): boolean {
  const isUnderWay = run.step !== 'queued' && run.step !== 'ended' && !run.stopping
  return isUnderWay && (personId === run.ownerId || trusted.includes(personId) || run.trusted === false)
}
