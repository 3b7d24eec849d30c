import type { SessionEvent } from '../../protocol/session-events.ts'
import { asNumber, asObject, type Json } from './json.ts'

const CLAUDE_WINDOWS: Record<string, number> = { five_hour: 5 * 60, seven_day: 7 * 24 * 60 }

interface Reported {
  minutes: unknown
  /** From 0 to 1, or more once it is overdrawn. */
  used: unknown
  resetsAt: unknown
}

/** Both vendors give times in epoch seconds. */
const timeOf = (seconds: unknown) =>
  asNumber(seconds) > 0 && asNumber(seconds) < 1e11 ? asNumber(seconds) * 1000 : null

function eventsOf(reported: Reported[], limitEnds: number): SessionEvent[] {
  const windows = reported.flatMap(({ minutes, used, resetsAt }) =>
    asNumber(minutes) > 0 && typeof used === 'number'
      ? [{ minutes: asNumber(minutes), left: Math.min(1, Math.max(0, 1 - used)), resetsAt: timeOf(resetsAt) }]
      : [],
  )
  const resetsAt = timeOf(limitEnds)
  return windows.length > 0 || resetsAt ? [{ type: 'allowance', windows, resetsAt }] : []
}

/** From Claude Code's `rate_limit_info`. At its top it tells of the nearest limit alone. */
export function claudeAllowance(info: Json, limitEnds: number): SessionEvent[] {
  const nearest = { utilization: limitEnds ? 1 : info.utilization, resetsAt: info.resetsAt }
  const all = { [String(info.rateLimitType)]: nearest, ...asObject(info.unifiedWindows) }
  const reported = Object.entries(CLAUDE_WINDOWS).map(([name, minutes]) => {
    const { utilization, resetsAt } = asObject(all[name])
    return { minutes, used: utilization, resetsAt }
  })
  return eventsOf(reported, limitEnds)
}

/** From Codex's `rateLimits`. */
export function codexAllowance({ primary, secondary }: Json, limitEnds: number): SessionEvent[] {
  const reported = [primary, secondary].map(asObject).map(({ windowDurationMins, usedPercent, resetsAt }) => ({
    minutes: windowDurationMins,
    used: typeof usedPercent === 'number' ? usedPercent / 100 : null,
    resetsAt,
  }))
  return eventsOf(reported, limitEnds)
}
