import type { Subscription } from '../../protocol/api/push.ts'
import type { Change } from '../../protocol/live.ts'
import type { DeskRequest, Message } from '../../protocol/model.ts'
import type { Invitation } from '../../protocol/team.ts'
import { oneLine } from '../../protocol/text.ts'
import { may } from '../access.ts'
import type { Hub } from '../core/hub.ts'
import { answering } from '../desk/waiting.ts'
import { getChannel } from '../records/channels.ts'
import { getPerson, principalOfPerson } from '../records/people.ts'
import { type DeviceSubscription, listSubscriptions } from '../records/subscriptions.ts'
import { sendPush } from './send.ts'

const TITLE_CHARACTERS = 120
/** For a device that subscribed without a text of its own for this. */
const SIGN_IN_LINK = '{{name}} made a link that signs in as you'
/** The pauses before each further try, when a service cannot be reached or refuses. */
const RETRY_MS = [2000, 20_000, 120_000]

interface Notice {
  text: keyof Subscription['texts']
  params: Record<string, string>
  tag: string
  path: string
  /** Whether it is still worth telling. */
  current(): boolean
}

/** A message comes by again only for a reply under it, an edit or its deletion. */
const isNew = ({ lastReplyAt, editedAt, deletedAt }: Message) => !lastReplyAt && !editedAt && !deletedAt

/** Pushes each new request to whoever may answer it, and each agent's message to the people it addresses. */
export function startPush(hub: Hub, publicUrl: string) {
  // An older request had its push from an earlier process, and comes by here only because it changed.
  const startedAt = hub.clock.now()
  const told = new Set<string>()
  let closed = false

  async function deliver(deviceId: string, notice: Notice, tries = 0): Promise<void> {
    if (closed || !notice.current()) return
    // Read at each try, as the device may have been signed out meanwhile.
    const to = (await listSubscriptions(hub.store.db)).find((other) => other.deviceId === deviceId)
    if (!to) return
    const { tag, path } = notice
    await sendPush(hub, publicUrl, to, { title: titleOf(to, notice), tag, path }).catch((error: unknown) => {
      const pause = RETRY_MS[tries]
      if (pause === undefined) throw error
      hub.clock.after(pause, () => deliver(deviceId, notice, tries + 1).catch(hub.log))
    })
  }

  async function tell(isFor: (personId: string) => boolean | Promise<boolean>, notice: Notice) {
    const all = await listSubscriptions(hub.store.db)
    await Promise.all(all.map(async ({ personId, deviceId }) => (await isFor(personId)) && deliver(deviceId, notice)))
  }

  async function tellRequest(request: DeskRequest) {
    const { db } = hub.store
    const { id, kind, name } = request
    await tell(async (personId) => may(await principalOfPerson(db, personId), await answering(db, request)), {
      text: kind === 'failure' ? 'failed' : 'asks',
      params: { name },
      tag: id,
      path: '/desk',
      current: () => told.has(id),
    })
  }

  const tellMessage = async ({ id, author, channelId, notified }: Message) =>
    tell((personId) => notified.includes(personId), {
      text: 'addressed',
      params: { name: `@${author}`, channel: (await getChannel(hub.store.db, channelId)).name },
      tag: id,
      path: `/messages/${id}`,
      current: () => true,
    })

  async function onChange(change: Change) {
    if (change.type === 'request-closed') told.delete(change.id)
    if (change.type === 'request' && change.request.seenAt >= startedAt && !told.has(change.request.id)) {
      told.add(change.request.id)
      if (!change.request.answered) await tellRequest(change.request)
    }
    if (change.type === 'message' && change.message.notified.length > 0 && isNew(change.message)) {
      await tellMessage(change.message)
    }
  }

  const unsubscribe = hub.feed.subscribe(({ changes }) => {
    for (const change of changes) onChange(change).catch(hub.log)
  })
  return {
    close() {
      closed = true
      unsubscribe()
    },
  }
}

/** Tells a person's devices that a link has been made whose use will end them. It does not wait for the push services. */
export async function warnOfLink(hub: Hub, publicUrl: string, personId: string, { id, invitedBy }: Invitation) {
  const { name } = await getPerson(hub.store.db, invitedBy)
  for (const to of await listSubscriptions(hub.store.db)) {
    if (to.personId !== personId) continue
    const title = titleOf(to, { text: 'signInLink', params: { name } })
    sendPush(hub, publicUrl, to, { title, tag: id, path: '/settings/access' }).catch(hub.log)
  }
}

function titleOf({ texts }: DeviceSubscription, { text, params }: Pick<Notice, 'text' | 'params'>): string {
  const title = (texts[text] ?? SIGN_IN_LINK).replace(/{{(name|channel)}}/g, (_, name: string) => params[name] ?? '')
  return oneLine(title, TITLE_CHARACTERS)
}
