import type { HostCommands, HubCalls } from '../protocol/link.ts'
import { createLocks } from '../protocol/locks.ts'
import { watchUpdates } from './collisions/update.ts'
import { watchCollisions } from './collisions/watch.ts'
import { createFeed } from './core/feed.ts'
import { createHosts } from './core/hosts.ts'
import type { Clock, Demo, Hub, Settings, Team } from './core/hub.ts'
import { createRates } from './core/rates.ts'
import { createSignIn } from './core/sign-in.ts'
import { createTerminalRelay } from './core/terminal-relay.ts'
import { watchConfirmations } from './desk/confirmations.ts'
import { watchStuckTasks } from './desk/stuck-tasks.ts'
import { listen, type ServerOptions } from './http/server.ts'
import { callsFrom } from './link/calls.ts'
import { connectHost } from './link/connect.ts'
import { finishErasures } from './messages/erase.ts'
import { watchLockouts } from './people/lockouts.ts'
import { followPullRequests } from './pulls/follow.ts'
import { startPush } from './push/notify.ts'
import { dropAbandonedFiles } from './records/files.ts'
import { ensureLocalHost, listHosts } from './records/hosts.ts'
import { ensureOwner } from './records/people.ts'
import { forgetOldSessions } from './records/sessions.ts'
import { statusOf } from './routers/status.ts'
import { startRunner } from './runs/runner.ts'
import { watchResets } from './runs/usage-limit.ts'
import { watchSchedules } from './schedules/watch.ts'
import { watchResidents } from './sessions/residents.ts'
import { type Database, openDatabase } from './store/open.ts'
import { watchTakeovers } from './takeovers/hand-back.ts'
import { markAway } from './village/observe.ts'

interface HubOptions extends ServerOptions {
  database: Database
  /** The first name of the person who runs this Thorp; they can change it. */
  ownerName: string
  /** The name of this machine, if it is to be a host. */
  hostName?: string
  settings: Settings
  demo: Demo
  team: Team
  clock?: Clock
}

const systemClock: Clock = {
  now: Date.now,
  after(ms, callback) {
    const timer = setTimeout(callback, ms).unref()
    return () => clearTimeout(timer)
  },
}

export async function startHub(options: HubOptions) {
  const { settings, hostName, clock = systemClock } = options
  let closed = false
  const feed = createFeed()
  const store = await openDatabase(options.database, clock.now, feed.publish)
  const owner = await store.write((tx) => ensureOwner(tx, options.ownerName))
  const shared = options.database.url !== undefined
  const hostId = hostName && (await store.write((tx) => ensureLocalHost(tx, owner.id, hostName, shared)))
  const hosts = await listHosts(store.db)
  for (const { id } of hosts) if (id !== hostId) await store.write((tx) => markAway(tx, id, true))
  await store.write(dropAbandonedFiles)
  await store.write(forgetOldSessions)
  await store.write(finishErasures)
  const hub: Hub = {
    store,
    feed,
    clock,
    settings,
    demo: options.demo,
    hosts: createHosts(feed, hosts),
    team: options.team,
    terminals: createTerminalRelay(),
    signIn: createSignIn(store, clock.now, { id: owner.id, hostId }),
    rates: createRates(clock.now),
    locks: createLocks(),
    startRun: (run) => runner.start(run),
    followPull: (pull) => pulls.follow(pull),
    collisions: { list: () => collisions.list(), refresh: () => collisions.refresh() },
    log(error) {
      if (!closed) console.error(new Date().toISOString(), error)
    },
  }
  const collisions = watchCollisions(hub)
  const runner = startRunner(hub)
  const pulls = followPullRequests(hub)
  const watchers = [runner, watchResidents(hub), watchResets(hub), pulls, watchLockouts(hub), watchTakeovers(hub)]
  const server = await listen(hub, options)
  watchers.push(
    startPush(hub, server.publicUrl),
    watchStuckTasks(hub),
    watchConfirmations(hub, owner.id),
    collisions,
    watchUpdates(hub),
    watchSchedules(hub),
  )

  return {
    url: server.url,
    status: () => statusOf(hub, server),
    commandToken: hub.signIn.commandToken,

    /** Connects the host in this process, which goes on with whatever it was doing before a restart. */
    async connectLocalHost<Local extends { commands: HostCommands }>(create: (calls: HubCalls) => Local) {
      if (!hostId) return undefined
      const local = create(callsFrom(hub, hub.hosts.get(hostId), { remote: shared }))
      await connectHost(hub, hostId, local.commands)
      return local
    },

    /** Stops recording. Runs stay as they are recorded, and go on at the next start. */
    async close(): Promise<void> {
      closed = true
      for (const watcher of watchers) watcher.close()
      await server.close()
      await store.close()
    },
  }
}
