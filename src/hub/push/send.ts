import type { PushPayload } from '../../protocol/api/push.ts'
import { ProblemError } from '../../protocol/problem.ts'
import type { Hub } from '../core/hub.ts'
import { waitingFor } from '../desk/waiting.ts'
import { principalOfPerson } from '../records/people.ts'
import { type DeviceSubscription, dropEndpoint } from '../records/subscriptions.ts'
import { checkEndpoint } from './endpoints.ts'
import { vapidKeys } from './keys.ts'

/** How long the service keeps a push for a device that is off. */
const KEEP_SECONDS = 24 * 60 * 60
const PATIENCE_MS = 15_000
const GONE = [404, 410]

/** A sender must name itself by an https or a mailto address, and a Thorp on loopback has neither. */
const subjectOf = (publicUrl: string) => (publicUrl.startsWith('https:') ? publicUrl : 'mailto:thorp@example.com')

/** Hands one push to a device's service. False if the subscription is gone, in which case it is dropped. */
export async function sendPush(
  { store }: Hub,
  publicUrl: string,
  to: DeviceSubscription,
  content: Omit<PushPayload, 'waiting'>,
): Promise<boolean> {
  checkEndpoint(to.endpoint)
  const waiting = (await waitingFor(store.db, await principalOfPerson(store.db, to.personId))).length
  const { generateRequestDetails } = await import('web-push')
  const { method, headers, body } = generateRequestDetails(to, JSON.stringify({ ...content, waiting }), {
    vapidDetails: { subject: subjectOf(publicUrl), ...(await vapidKeys(store)) },
    TTL: KEEP_SECONDS,
    urgency: 'high',
  })
  const failure = (detail: string) => new ProblemError('pushFailed', { origin: new URL(to.endpoint).origin }, detail)
  const response = await fetch(to.endpoint, {
    method,
    headers,
    body: Uint8Array.from(body),
    // A redirect could lead to an address that was never checked.
    redirect: 'manual',
    signal: AbortSignal.timeout(PATIENCE_MS),
  }).catch((error: Error) => {
    throw failure(String(error.cause ?? error))
  })
  await response.body?.cancel()
  if (response.ok) return true
  if (!GONE.includes(response.status)) throw failure(`HTTP ${response.status}`)
  await store.write((tx) => dropEndpoint(tx, to.endpoint))
  return false
}
