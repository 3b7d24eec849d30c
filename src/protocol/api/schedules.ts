import * as z from 'zod'
import { Schedule } from '../schedule-shapes.ts'
import { channel, id, messageText, timeZone } from '../schemas.ts'
import { time } from '../shape.ts'
import { call } from './call.ts'

const timing = z.object({
  /** Minute, hour, day of the month, month and weekday, such as `0 9 * * MON-FRI`; or a name such as `@daily`. */
  cron: z
    .string()
    .max(200)
    .overwrite((text) => text.normalize('NFKC').trim().replace(/\s+/g, ' ')),
  timeZone,
})

const one = call(Schedule).input(z.object({ id }))

export const schedules = {
  /** Oldest first. */
  list: call(z.array(Schedule)).input(z.object({ channel: channel.optional() })),
  get: one,
  /** The next times that a schedule with this timing would have. */
  preview: call(z.object({ next: z.array(time) })).input(timing),
  /** `text` must mention an agent of the channel. */
  add: call(Schedule).input(timing.extend({ channel, text: messageText })),
  /** Only its owner can. One that is paused stays so. */
  update: call(Schedule).input(timing.extend({ text: messageText }).partial().extend({ id })),
  /** Its owner can, and whoever manages its channel. Work under way goes on. */
  pause: one,
  /** Only its owner can. It makes up for no time of its pause. */
  resume: one,
  /** Posts it now, even if it is paused. Only its owner can. */
  run: one,
  /** Its owner can, and whoever manages its channel. Its messages and tasks stay. */
  remove: call(z.object({ id })).input(z.object({ id })),
}
