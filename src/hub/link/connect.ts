import type { HostCommands } from '../../protocol/link.ts'
import { redeliverAnswers } from '../actions/answer.ts'
import type { Hub } from '../core/hub.ts'
import { saveProfile } from '../records/hosts.ts'
import { listOpenSessions } from '../records/open-sessions.ts'
import { forgetApps } from '../tasks/app.ts'
import { catchUpTasks } from '../tasks/catch-up.ts'
import { forgetSessionsOf, markAway } from '../village/observe.ts'

export async function readProfile(hub: Hub, id: string, commands: HostCommands): Promise<void> {
  const profile = await commands.profile()
  await hub.store.write(async (tx) => {
    await saveProfile(tx, id, profile)
    if (!profile.summaries) await forgetSessionsOf(tx, id)
  })
  hub.hosts.change(id, profile)
}

/** Registers a connected host, local or remote. The runner then continues that host's runs. */
export async function connectHost(hub: Hub, id: string, commands: HostCommands): Promise<void> {
  await readProfile(hub, id, commands)
  const sessions = (await listOpenSessions(hub.store.db)).filter(({ hostId }) => hostId === id)
  await commands.sync({ sessionIds: sessions.map((session) => session.id), name: hub.hosts.get(id).name })
  await hub.store.write((tx) => forgetApps(tx, id))
  await commands.watchSessions()
  await hub.store.write((tx) => markAway(tx, id, false))
  hub.hosts.connect(id, commands)
  await redeliverAnswers(hub, id)
  catchUpTasks(hub, id).catch(hub.log)
}

export async function disconnectHost(hub: Hub, id: string, commands: HostCommands): Promise<void> {
  hub.terminals.dropViewersOf(commands)
  if (hub.hosts.disconnect(id, commands)) await hub.store.write((tx) => markAway(tx, id, true))
}
