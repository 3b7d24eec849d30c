import type { Settings } from '../hub/hub.ts'
import { ProblemError } from '../protocol/problem.ts'

/** What the environment sets for a running Thorp. */
export function settingsOf(env: NodeJS.ProcessEnv): Settings & { port: number } {
  function whole(name: string, fallback: number, min: number, max: number): number {
    const value = env[name]?.trim()
    if (!value) return fallback
    if (/^\d+$/.test(value) && Number(value) >= min && Number(value) <= max) return Number(value)
    throw new ProblemError('badSetting', { name, value, min, max })
  }
  return {
    port: whole('THORP_PORT', 4870, 0, 65_535),
    maxRuns: whole('THORP_MAX_RUNS', 10, 1, 1000),
    maxResidents: whole('THORP_MAX_RESIDENTS', 4, 1, 1000),
    residentIdleMinutes: whole('THORP_RESIDENT_IDLE_MINUTES', 30, 1, 100_000),
  }
}
