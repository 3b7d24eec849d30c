import { useEffect, useEffectEvent } from 'react'
import { useTranslation } from 'react-i18next'
import { useLocation } from 'wouter'
import type { DeskRequest } from '../../protocol/model.ts'
import { isMuted } from '../../protocol/social.ts'
import { oneLine } from '../../protocol/text.ts'
import { messagePath } from '../addresses.ts'
import { useRequestSummary } from '../requests/use-request-summary.ts'
import { useWorkspace } from '../state/context.ts'
import { myRequests, type Place, type State } from '../state/state.ts'
import { visible } from '../ui/visible.ts'
import { canNotify } from './permission.ts'
import { pushChoice } from './push-choice.ts'

const BODY_CHARACTERS = 200

interface Note {
  title: string
  body: string
  path: string
}

const allowed = () => Notification.permission === 'granted'

const mentionsOf = ({ mentions }: State) => mentions.map((mention) => ({ ...mention, id: mention.messageId }))

async function closePushed(tag: string) {
  const registration = await navigator.serviceWorker.getRegistration()
  for (const notification of (await registration?.getNotifications({ tag })) ?? []) notification.close()
}

/** Follows a list: a new item raises a notification, and an item that leaves closes it. */
function follow<Item extends { id: string }>(first: Item[], raise: (item: Item) => Promise<Notification | undefined>) {
  const open = new Map<string, Promise<Notification | undefined> | null>(first.map(({ id }) => [id, null]))
  return (items: Item[]) => {
    for (const [id, raised] of open) {
      if (items.some((item) => item.id === id)) continue
      open.delete(id)
      void raised?.then((notification) => notification?.close())
      if (pushChoice.getState().on) closePushed(id).catch(console.warn)
    }
    // Android's browsers refuse a page's own notifications, and have only pushed ones.
    for (const item of items.filter(({ id }) => !open.has(id)))
      open.set(
        item.id,
        raise(item).catch(() => undefined),
      )
  }
}

/** Raises a system notification for each new request, and for each message that is meant for the reader. */
export function useNotifications() {
  const { t } = useTranslation()
  const { api, mirror } = useWorkspace()
  const summaryOf = useRequestSummary()
  const [, navigate] = useLocation()

  async function raise(tag: string, { title, body, path }: Note) {
    if (!allowed()) return
    // Browsers require every push to be shown, so on a device that has both, the page shows no notification itself.
    if (pushChoice.getState().on && (await api.push.status()).subscribed) return
    const notification = new Notification(title, { body: visible(body), tag, icon: '/icons/192.png' })
    notification.onclick = () => {
      focus()
      navigate(path)
    }
    return notification
  }
  const raiseRequest = useEffectEvent(async (request: DeskRequest) =>
    request.answered
      ? undefined
      : raise(request.id, {
          title: t(request.kind === 'failure' ? 'notify.failed' : 'notify.asks', { name: request.name }),
          body: summaryOf(request),
          path: '/desk',
        }),
  )
  const raiseMessage = useEffectEvent(async (mention: Place & { id: string }) => {
    const { channels, mutes } = mirror.store.getState()
    const channel = channels.find(({ id }) => id === mention.channelId)
    if (!channel || !allowed() || isMuted(mutes, mention)) return
    // The page holds only the messages in view.
    const { id, kind, author, text } = await api.messages.get({ id: mention.id })
    const name = kind === 'agent' ? `@${author}` : author
    const title = t(channel.direct ? 'direct.pushed' : 'push.addressed', { name, channel: channel.name })
    return raise(id, { title, body: oneLine(text, BODY_CHARACTERS), path: messagePath(id) })
  })

  useEffect(() => {
    if (!canNotify()) return
    const closing = new AbortController()
    function watch() {
      const state = mirror.store.getState()
      const showRequests = follow(myRequests(state), raiseRequest)
      const showMessages = follow(mentionsOf(state), raiseMessage)
      return mirror.store.subscribe((state, before) => {
        if (state.requests !== before.requests) showRequests(myRequests(state))
        if (state.mentions !== before.mentions) showMessages(mentionsOf(state))
      })
    }
    // Of several tabs, only the one with the lock shows notifications. When it closes, the next takes over.
    void navigator.locks.request('thorp.notify', async () => {
      if (closing.signal.aborted) return
      const unsubscribe = watch()
      await new Promise((resolve) => closing.signal.addEventListener('abort', resolve))
      unsubscribe()
    })
    return () => closing.abort()
  }, [api, mirror])
}
