import type { Subscription } from '../../protocol/api/push.ts'
import type { Change } from '../../protocol/live.ts'
import type { DeskRequest } from '../../protocol/model.ts'
import { isMuted, type PersonMention } from '../../protocol/social.ts'
import type { Invitation } from '../../protocol/team.ts'
import { oneLine } from '../../protocol/text.ts'
import { may } from '../access.ts'
import type { Hub } from '../core/hub.ts'
import { answering } from '../desk/waiting.ts'
import { getChannel } from '../records/channels.ts'
import { isUnreadMention } from '../records/mentions.ts'
import { getMessage } from '../records/messages.ts'
import { listMutes } from '../records/mutes.ts'
import { getPerson, principalOfPerson } from '../records/people.ts'
import { type DeviceSubscription, listSubscriptions } from '../records/subscriptions.ts'
import { sendPush } from './send.ts'

const TITLE_CHARACTERS = 120
/** For a device that subscribed without a text of its own for these. */
const USUAL_TEXTS: Partial<Subscription['texts']> = {
  direct: '{{name}} sent you a direct message',
  signInLink: '{{name}} made a link that signs in as you',
}
/** The pauses before each further try, when a service cannot be reached or refuses. */
const RETRY_MS = [2000, 20_000, 120_000]

interface Notice {
  text: keyof Subscription['texts']
  params: Record<string, string>
  tag: string
  path: string
  /** Whether it is still worth telling. */
  current(): boolean | Promise<boolean>
}

/** Pushes each new request to whoever may answer it, and each message to the people whom it notifies. */
export function startPush(hub: Hub, publicUrl: string) {
  // An older request was already pushed before this process started, and is emitted now only because it changed.
  const startedAt = hub.clock.now()
  const told = new Set<string>()
  let closed = false

  async function deliver(deviceId: string, notice: Notice, tries = 0): Promise<void> {
    if (closed) return
    // Read at each try, as the device may have been signed out meanwhile.
    const to = (await listSubscriptions(hub.store.db)).find((other) => other.deviceId === deviceId)
    if (!to || !(await notice.current())) return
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

  async function tellMention(personId: string, mention: PersonMention) {
    const { db } = hub.store
    const devices = (await listSubscriptions(db)).filter((device) => device.personId === personId)
    if (devices.length === 0) return
    const { id, kind, author, channelId } = await getMessage(db, null, mention.messageId)
    const { name: channel, direct } = await getChannel(db, channelId)
    const notice: Notice = {
      text: direct ? 'direct' : 'addressed',
      params: { name: kind === 'agent' ? `@${author}` : author, channel },
      tag: id,
      path: `/messages/${id}`,
      // By a later try it may have been read, deleted or muted, or its channel shut to the person.
      current: async () =>
        (await isUnreadMention(db, personId, mention)) &&
        !isMuted(await listMutes(db, personId), mention) &&
        may(await principalOfPerson(db, personId), { to: 'read', channel: await getChannel(db, channelId) }),
    }
    await Promise.all(devices.map(({ deviceId }) => deliver(deviceId, notice)))
  }

  async function onChange(change: Change) {
    if (change.type === 'request-closed') told.delete(change.id)
    if (change.type === 'request' && change.request.seenAt >= startedAt && !told.has(change.request.id)) {
      told.add(change.request.id)
      if (!change.request.answered) await tellRequest(change.request)
    }
    if (change.type === 'mention' && change.unread) await tellMention(change.personId, change.mention)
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

/**
 * Warns a person's devices that a link has been made which will sign them out. It does not wait for the push services.
 */
export async function warnOfLink(hub: Hub, publicUrl: string, personId: string, { id, invitedBy }: Invitation) {
  const { name } = await getPerson(hub.store.db, invitedBy)
  for (const to of await listSubscriptions(hub.store.db)) {
    if (to.personId !== personId) continue
    const title = titleOf(to, { text: 'signInLink', params: { name } })
    sendPush(hub, publicUrl, to, { title, tag: id, path: '/settings/access' }).catch(hub.log)
  }
}

function titleOf({ texts }: DeviceSubscription, { text, params }: Pick<Notice, 'text' | 'params'>): string {
  const title = (texts[text] ?? USUAL_TEXTS[text] ?? '').replace(
    /{{(name|channel)}}/g,
    (_, name: string) => params[name] ?? '',
  )
  return oneLine(title, TITLE_CHARACTERS)
}
