import * as z from 'zod'
import { Message } from '../model.ts'
import { call } from './call.ts'

const text = z.string().min(1).max(200)

const subscription = z.object({
  endpoint: z.url().max(2000),
  keys: z.object({
    p256dh: z.string().regex(/^[\w-]{87}=?$/, 'Give 65 bytes in base64url'),
    auth: z.string().regex(/^[\w-]{22}(==)?$/, 'Give 16 bytes in base64url'),
  }),
  /** The titles in the device's language. The hub fills in `{{name}}`, and in `addressed` also `{{channel}}`. */
  texts: z.object({
    asks: text,
    failed: text,
    addressed: text,
    test: text,
    direct: text.optional(),
    signInLink: text.optional(),
  }),
})

export type Subscription = z.output<typeof subscription>

/** What a device is sent. It shows on a locked screen, so it holds no command and no message text. */
export interface PushPayload {
  title: string
  /** The id of the request or message. */
  tag: string
  /** The page that a click opens. */
  path: string
  /** How many requests wait for the person. */
  waiting: number
}

export const push = {
  /** The key to subscribe with, and whether the calling device is subscribed. */
  status: call(z.object({ publicKey: z.string(), subscribed: z.boolean() })),
  /** Has new requests, and the messages that notify the caller, pushed to the calling device. A device has one subscription. */
  subscribe: call(z.null()).input(subscription),
  unsubscribe: call(z.null()),
  /** Pushes a test to the calling device, and answers once its push service has taken it. */
  test: call(z.null()),
  /** The recent messages that notified the caller and are unread, oldest first. Direct messages are among them. */
  addressed: call(z.array(Message)),
}
