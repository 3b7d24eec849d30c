import type { TFunction } from 'i18next'
import type { Api } from '../../protocol/client.ts'
import { ProblemError } from '../../protocol/problem.ts'
import { choosePush } from './push-choice.ts'

/** These stay in the titles, for the hub to fill. */
const BLANKS = { name: '{{name}}', channel: '{{channel}}' }

const base64url = (bytes: ArrayBuffer | null | undefined) =>
  btoa(String.fromCharCode(...new Uint8Array(bytes ?? new ArrayBuffer(0))))
    .replaceAll('+', '-')
    .replaceAll('/', '_')
    .replaceAll('=', '')

async function browserSubscription(publicKey: string) {
  await navigator.serviceWorker.register('/sw.js')
  const { pushManager } = await navigator.serviceWorker.ready
  const old = await pushManager.getSubscription()
  // Another workspace at the same address has another key.
  if (old && base64url(old.options.applicationServerKey) !== publicKey) await old.unsubscribe()
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: publicKey })
}

/** Subscribes this device, or brings its subscription up to date: a new endpoint, sign-in or language. */
export async function subscribe(api: Api, t: TFunction): Promise<void> {
  if (Notification.permission !== 'granted') return unsubscribe(api)
  const { publicKey } = await api.push.status()
  const subscription = await browserSubscription(publicKey).catch((error: Error) => {
    throw new ProblemError('pushUnavailable', undefined, error.message)
  })
  await api.push.subscribe({
    endpoint: subscription.endpoint,
    keys: { p256dh: base64url(subscription.getKey('p256dh')), auth: base64url(subscription.getKey('auth')) },
    texts: {
      asks: t('notify.asks', BLANKS),
      failed: t('notify.failed', BLANKS),
      addressed: t('push.addressed', BLANKS),
      direct: t('direct.pushed', BLANKS),
      signInLink: t('push.signInLink', BLANKS),
      test: t('push.test'),
    },
  })
  choosePush(true)
}

export async function unsubscribe(api: Api): Promise<void> {
  await api.push.unsubscribe()
  choosePush(false)
  const registration = await navigator.serviceWorker.getRegistration()
  await (await registration?.pushManager.getSubscription())?.unsubscribe()
}
