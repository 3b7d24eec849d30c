import type { HostCommands, HubCalls } from '../protocol/link.ts'
import { redeliverAnswers } from './desk/answer.ts'
import { dropAbandonedFiles } from './files/files.ts'
import { callsFrom } from './hosts/calls.ts'
import { createHosts, ensureLocalHost } from './hosts/hosts.ts'
import { listen } from './http/server.ts'
import type { Clock, Demo, Hub, Settings } from './hub.ts'
import { createFeed } from './live/feed.ts'
import { ensureOwner } from './people/people.ts'
import { createSignIn } from './people/sign-in.ts'
import { followPullRequests } from './pulls/follow.ts'
import { startPush } from './push/notify.ts'
import { startRunner } from './runs/runner.ts'
import { listSessions } from './sessions/records.ts'
import { watchResidents } from './sessions/residents.ts'
import { type Database, openDatabase } from './store/open.ts'
import { createTerminalRelay } from './terminals/index.ts'
import { forgetOldBuddies } from './village/buddies.ts'

export interface HubOptions {
  database: Database
  webDir: string
  port: number
  version: string
  /** The first name of the person who runs this Thorp; they can change it. */
  ownerName: string
  settings: Settings
  demo: Demo
  clock?: Clock
  onShutDown(): void
}

const systemClock: Clock = {
  now: Date.now,
  after(ms, callback) {
    const timer = setTimeout(callback, ms).unref()
    return () => clearTimeout(timer)
  },
}

export async function startHub(options: HubOptions) {
  const { settings, clock = systemClock } = options
  let closed = false
  const feed = createFeed()
  const store = await openDatabase(options.database, clock.now, feed.publish)
  const owner = await store.write((tx) => ensureOwner(tx, options.ownerName))
  await store.write(dropAbandonedFiles)
  await store.write(forgetOldBuddies)
  const hub: Hub = {
    store,
    feed,
    clock,
    settings,
    demo: options.demo,
    hosts: createHosts(feed),
    terminals: createTerminalRelay(),
    signIn: createSignIn(store, clock.now, owner.id),
    log(error) {
      if (!closed) console.error(new Date().toISOString(), error)
    },
  }
  const server = await listen(hub, options)
  const runner = startRunner(hub)
  const residents = watchResidents(hub)
  const watchers = [runner, residents, followPullRequests(hub), startPush(hub, server.url)]

  return {
    url: server.url,
    commandToken: hub.signIn.commandToken,

    /** Connects the host in this process, and goes on with whatever it was doing before a restart. */
    async connectLocalHost<Local extends { commands: HostCommands }>(name: string, create: (calls: HubCalls) => Local) {
      const host = await store.write((tx) => ensureLocalHost(tx, owner.id, name))
      const local = create(callsFrom(hub, host))
      const { commands } = local
      const sessions = (await listSessions(store.db)).filter(({ hostId }) => hostId === host.id)
      await commands.sync({ sessionIds: sessions.map(({ id }) => id) })
      await commands.watchSessions()
      hub.hosts.connect(host, commands)
      await runner.resume(host.id)
      await redeliverAnswers(hub, host.id)
      residents.check()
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
