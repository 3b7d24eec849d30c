import { IDLE_FLICKER_MS } from '../../finder.ts'
import { asNumber, asText } from '../../json.ts'
import type { TerminalProvider } from '../../terminal-provider.ts'
import { watchRegistry } from '../external/registry.ts'
import { REGISTRY_LAG_MS } from './dialogs.ts'

/** Claude Code is `idle` for a moment before it opens the notices that it has for a start. */
const SETTLE_MS = 1200

/** How long after a status is read it is reported, each time only if it still holds. */
function reportsOf(status: string, settled: boolean): number[] {
  if (status === 'busy') return [0]
  // Reported three times: at once, to stop all typing; when a hook has had time to say what it waits for; and once it
  // can no longer be mistaken for a stale status.
  if (status === 'waiting') return [0, IDLE_FLICKER_MS, 2 * REGISTRY_LAG_MS]
  return settled ? [IDLE_FLICKER_MS] : [IDLE_FLICKER_MS, SETTLE_MS]
}

/** Follows the session's entry in Claude Code's registry. */
export const watch: NonNullable<TerminalProvider['watch']> = ({ pid: childPid, setup }, onSignal) => {
  let ownPid = childPid
  let settled = false
  let timers: NodeJS.Timeout[] = []
  const clearTimers = () => timers.map(clearTimeout)
  const stop = watchRegistry({ CLAUDE_CONFIG_DIR: asText(setup.configDir) }, (pid, entry) => {
    // An older entry is one that a killed process left, with this pid or this conversation.
    if (!entry || entry.startedAt < asNumber(setup.plannedAt)) return
    // The command may be a launcher, with Claude Code as its child.
    if (ownPid === childPid && entry.sessionId === setup.sessionId) ownPid = pid
    if (pid !== ownPid || !entry.status) return
    const { status, waitingFor, statusUpdatedAt, sessionId } = entry
    clearTimers()
    timers = reportsOf(status, settled).map((heldMs) =>
      setTimeout(() => {
        settled ||= status === 'busy' || (status !== 'waiting' && heldMs >= SETTLE_MS)
        onSignal({ status, waitingFor, statusUpdatedAt, sessionId, heldMs, settled })
      }, heldMs),
    )
  })
  return () => {
    clearTimers()
    stop()
  }
}
