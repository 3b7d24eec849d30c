import { existsSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { createHost } from '../host/index.ts'
import type { HostOptions, MachineOptions } from '../host/options.ts'
import type { Roster } from '../host/roster/roster.ts'
import type { Team } from '../hub/core/hub.ts'
import type { Confirmation } from '../protocol/confirmation-shapes.ts'
import { describeProblem } from '../protocol/problem.ts'
import { unlessUnreadable } from '../system/json-file.ts'
import type { Home, Joined } from './home.ts'
import { joinedOf } from './membership.ts'

/** How long a start or a reload waits for the hub. One that is slower connects later. */
const PATIENCE_MS = 5000

async function start(
  joined: Joined,
  home: Home,
  machine: Omit<HostOptions, 'stateDir' | 'remote' | 'version'>,
  roster: Roster,
) {
  const { createDialer } = await import('../host/link/dial.ts')
  const dialer = createDialer({ ...joined, version: THORP_VERSION })
  const places = { stateDir: home.teamDir, worktreesDir: home.teamWorktreesDir }
  const host = createHost({ ...machine, ...places, remote: true, version: THORP_VERSION }, dialer.calls, roster)

  /** The link goes first, so that nothing waits for a hub that will not answer. */
  async function quit(): Promise<void> {
    dialer.close()
    await host.abandon()
  }

  dialer
    .run(host.commands)
    .then((revoked) => (revoked ? quit() : undefined))
    .catch(console.error)
  return { token: joined.hostToken, dialer, host, quit }
}

/** This machine as a host of the hub that it has joined, if any. */
export function createTeamHost(home: Home, machine: MachineOptions, roster: Roster): Team & { close(): Promise<void> } {
  let running: Awaited<ReturnType<typeof start>> | undefined
  let reloads = Promise.resolve()
  let show: Parameters<Team['onConfirmations']>[0] = async () => {}
  let shown = Promise.resolve()

  async function close(): Promise<void> {
    running?.dialer.close()
    await running?.host.close()
    running = undefined
  }

  async function reload(): Promise<void> {
    const joined = unlessUnreadable(() => joinedOf(home))
    // A damaged record must not be taken to mean that the machine has left the team.
    if (!joined && existsSync(home.joined)) return
    if (!joined) await running?.quit()
    if (running?.token === joined?.hostToken) running?.dialer.redial()
    else await close()
    if (!joined) return
    const onConfirmations = (all: Confirmation[]) => {
      shown = show(new URL(joined.url).host, all)
    }
    running ??= await start(joined, home, { ...machine, onConfirmations }, roster)
    await Promise.race([running.dialer.outcome(), sleep(PATIENCE_MS, undefined, { ref: false })])
    const { problem } = running.dialer.status()
    if (problem) console.error(describeProblem(problem))
  }

  return {
    status: () => running?.dialer.status() ?? null,
    reload: () => (reloads = reloads.catch(() => {}).then(reload)),
    onConfirmations(listener) {
      show = listener
      // What an earlier process left at the desk waits no longer.
      shown = show('', [])
    },
    async decide(id, decision) {
      if (!running?.host.decide(id, decision)) return false
      await shown
      return true
    },
    stopRuns: async () => running?.quit(),
    close,
  }
}
