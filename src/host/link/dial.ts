import { setTimeout as sleep } from 'node:timers/promises'
import { WebSocket } from 'ws'
import { MARK } from '../../protocol/client.ts'
import {
  type Greeting,
  greeting,
  type HostCommands,
  type HubCalls,
  hostCommands,
  hubCalls,
} from '../../protocol/link.ts'
import { checkedCalls, readerOf } from '../../protocol/link-checks.ts'
import { HEARTBEAT_MS } from '../../protocol/live.ts'
import { createLocks } from '../../protocol/locks.ts'
import { errorOf, type Problem, ProblemError } from '../../protocol/problem.ts'
import type { TeamStatus } from '../../protocol/team.ts'
import { LINK_PATH, LINK_VERSION, speak } from '../../protocol/wire.ts'

const FIRST_PAUSE_MS = 100
const LONGEST_PAUSE_MS = 5000
/** The pause after the hub has refused this host, which only an upgrade can fix. */
const REFUSED_PAUSE_MS = 30_000
const HANDSHAKE_MS = 10_000

const isCut = (error: unknown) => error instanceof ProblemError && error.problem.code === 'hubUnreachable'
const unlessCut = (error: unknown) => (isCut(error) ? undefined : Promise.reject(error))

/**
 * A command that the hub repeats over a new link may still be running from the old one, so each run's commands run one
 * at a time.
 */
function inTurns(commands: HostCommands): HostCommands {
  const locks = createLocks()
  return {
    ...commands,
    prepare: (order) => locks(order.runId, () => commands.prepare(order)),
    save: (order) => locks(order.runId, () => commands.save(order)),
    publish: (order) => locks(order.taskId, () => commands.publish(order)),
  }
}

/** A host's link to a hub on another machine. It connects outwards, and keeps reconnecting. */
export function createDialer({ url, hostToken, version }: { url: string; hostToken: string; version: string }) {
  const closing = new AbortController()
  const cut: Problem = { code: 'hubUnreachable', params: { url } }
  const status: TeamStatus = { url, connected: false, problem: null }
  let socket: WebSocket | undefined
  let hub: HubCalls | undefined
  /** Those who wait for a link, and those who wait for an attempt's outcome. */
  const [wantLink, wantOutcome] = [new Set<() => void>(), new Set<() => void>()]
  const next = (waiting: Set<() => void>) => new Promise<void>((resolve) => waiting.add(resolve))
  function wake(waiting: Set<() => void>) {
    for (const resolve of waiting) resolve()
    waiting.clear()
  }

  /** Holds a call while there is no link, and repeats it if the link drops during the call. */
  async function patiently<Result>(call: (hub: HubCalls) => Promise<Result>): Promise<Result> {
    for (;;) {
      closing.signal.throwIfAborted()
      const asked = hub
      try {
        if (asked) return await call(asked)
      } catch (error) {
        if (!isCut(error)) throw error
      }
      if (hub === asked || !hub) await next(wantLink)
    }
  }

  const calls: HubCalls = {
    report: (call) => patiently((hub) => hub.report(call)),
    stream: (call) => patiently((hub) => hub.stream(call)),
    callTool: (call) => patiently((hub) => hub.callTool(call)),
    worktreesRemoved: (call) => patiently((hub) => hub.worktreesRemoved(call)),
    readFile: (call) => patiently((hub) => hub.readFile(call)),
    writeFile: (call) => patiently((hub) => hub.writeFile(call)),
    appChanged: (call) => patiently((hub) => hub.appChanged(call)),
    settingUp: async (call) => hub?.settingUp(call),
    // Each new link starts with the full list of sessions.
    observe: async (call) => hub?.observe(call).catch(unlessCut),
    confirming: async (call) => hub?.confirming(call).catch(unlessCut),
    showTerminal: async (call) => (hub ? hub.showTerminal(call) : Promise.reject(errorOf(cut))),
  }

  /** One link, from dialling to its end. Gives the reason for that. */
  function attempt(commands: HostCommands): Promise<Problem> {
    let reason = cut
    const link = new WebSocket(url + LINK_PATH, {
      headers: { authorization: `Bearer ${hostToken}` },
      handshakeTimeout: HANDSHAKE_MS,
    })
    socket = link
    const greeter: Greeting = {
      hello: async () => ({ link: LINK_VERSION, version }),
      async refused({ problem }) {
        reason = problem
      },
      async welcome() {
        Object.assign(status, { connected: true, problem: null })
        wake(wantOutcome)
      },
    }
    const sync: HostCommands['sync'] = (order) => {
      hub = remote
      wake(wantLink)
      return commands.sync(order)
    }
    const local = checkedCalls({ ...hostCommands, ...greeting }, { ...commands, ...greeter, sync })
    const remote = speak<HubCalls>(link, local, cut, readerOf(hubCalls))
    // The hub pings. After a sleep, or on a dead network, the socket only looks open.
    const silence = setTimeout(() => link.terminate(), 2.5 * HEARTBEAT_MS)
    link.on('ping', () => silence.refresh())
    link.on('unexpected-response', (_, { statusCode, headers }) => {
      const revoked = statusCode === 401 && headers[MARK]
      reason = revoked ? { code: 'machineRevoked', params: { url } } : { ...cut, detail: `HTTP ${statusCode}` }
      link.terminate()
    })
    link.on('error', ({ message }) => (reason = reason === cut ? { ...cut, detail: message } : reason))
    return new Promise((resolve) =>
      link.once('close', () => {
        clearTimeout(silence)
        hub = undefined
        resolve(reason)
      }),
    )
  }

  return {
    calls,
    status: (): TeamStatus => ({ ...status }),
    /** Resolves when the hub has taken the host in, or the attempt has failed. */
    outcome: () => next(wantOutcome),

    /** Keeps a link up until it is closed. True if it ended because the hub no longer knows this machine. */
    async run(commands: HostCommands): Promise<boolean> {
      const taking = inTurns(commands)
      for (let pause = FIRST_PAUSE_MS; !closing.signal.aborted; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
        const problem = await attempt(taking)
        if (status.connected) pause = FIRST_PAUSE_MS
        // A link that was up is simply dialled again.
        if (!status.connected) wake(wantOutcome)
        Object.assign(status, { connected: false, problem })
        if (problem.code === 'machineRevoked') return true
        const wait = problem.code === cut.code ? pause * (0.5 + Math.random()) : REFUSED_PAUSE_MS
        await sleep(wait, undefined, { signal: closing.signal }).catch(() => {})
      }
      return false
    },

    /** Starts a new link, in which the hub learns anew what this machine allows. */
    redial: () => socket?.terminate(),

    close() {
      closing.abort()
      socket?.terminate()
      wake(wantLink)
      wake(wantOutcome)
    },
  }
}
