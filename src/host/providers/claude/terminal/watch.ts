import type { TerminalProvider } from '../../../terminals/provider.ts'
import { asNumber } from '../../json.ts'
import { IDLE_FLICKER_MS, watchRegistry } from '../external/registry.ts'
import { REGISTRY_LAG_MS } from './dialogs.ts'

/** Follows the session's entry in Claude Code's registry. */
export const watch: NonNullable<TerminalProvider['watch']> = ({ env, pid: childPid, setup }, onSignal) => {
  let ownPid = childPid
  let timer: NodeJS.Timeout | undefined
  const stop = watchRegistry(env, (pid, entry) => {
    // An older entry is one that a killed process left, with this pid or this conversation.
    if (!entry || entry.startedAt < asNumber(setup.plannedAt)) return
    // The command may be a launcher, with Claude Code as its child.
    if (ownPid === childPid && entry.sessionId === setup.sessionId) ownPid = pid
    if (pid !== ownPid) return
    const { status, waitingFor, statusUpdatedAt, sessionId } = entry
    const report = () => onSignal({ status, waitingFor, statusUpdatedAt, sessionId })
    clearTimeout(timer)
    // `waiting` can overtake the hook that says what for.
    if (status === 'busy') return report()
    timer = setTimeout(() => {
      report()
      // Said again, it cannot be mistaken for a late word on a dialog that has closed.
      if (status === 'waiting') timer = setTimeout(report, 2 * REGISTRY_LAG_MS)
    }, IDLE_FLICKER_MS)
  })
  return () => {
    clearTimeout(timer)
    stop()
  }
}
