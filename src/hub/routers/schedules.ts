import { limits } from '../../protocol/limits.ts'
import { errorOf, ProblemError } from '../../protocol/problem.ts'
import type { Schedule } from '../../protocol/schedule.ts'
import { authorize, may, type PersonPrincipal } from '../access.ts'
import { refuseAgents } from '../people/not-an-agent.ts'
import { channelFor, channelsFor, getChannel } from '../records/channels.ts'
import { deleteSchedule, getSchedule, listSchedules, saveSchedule } from '../records/schedules.ts'
import { pauseSchedule, takeOffDesk, wakesAnybody } from '../schedules/pause.ts'
import { obstacleToPost, postScheduled, settle } from '../schedules/run.ts'
import { nextTimes } from '../schedules/times.ts'
import { type Db, newId } from '../store/store.ts'
import { api } from './api.ts'

/** Only its owner can make a schedule post in their name. Whoever manages its channel can also pause or remove it. */
async function scheduleFor(db: Db, me: PersonPrincipal, to: 'read' | 'use' | 'silence', id: string): Promise<Schedule> {
  const schedule = await getSchedule(db, id)
  const { ownerId, channelId } = schedule
  const channel = await getChannel(db, channelId)
  if (!may(me, { to: 'read', channel })) throw new ProblemError('noSuchSchedule', { id })
  if (to === 'use' || (to === 'silence' && !may(me, { to: 'manage', channel })))
    authorize(me, { to: 'control', ownerId })
  return schedule
}

/** Refuses what the caller could not post now, or what would start no work. */
async function checkPost(db: Db, me: PersonPrincipal, post: Pick<Schedule, 'channelId' | 'text'>): Promise<void> {
  const { name: channel } = await channelFor(db, me, 'post', post.channelId)
  if (!(await wakesAnybody(db, post))) throw new ProblemError('scheduleWakesNobody', { channel })
}

export const schedules = {
  list: api.schedules.list.handler(async ({ input, context: { hub, me } }) => {
    const ids = (await channelsFor(hub.store.db, me, input.channel)).map(({ id }) => id)
    return (await listSchedules(hub.store.db)).filter(({ channelId }) => ids.includes(channelId))
  }),

  get: api.schedules.get.handler(({ input, context: { hub, me } }) => scheduleFor(hub.store.db, me, 'read', input.id)),

  preview: api.schedules.preview.handler(({ input, context: { hub } }) => ({
    next: nextTimes(input, hub.clock.now()),
  })),

  add: api.schedules.add.handler(async ({ input: { channel, ...settings }, context: { hub, me, port } }) => {
    await refuseAgents({ hub, port })
    return hub.store.write(async (tx) => {
      const { id: channelId, direct } = await channelFor(tx.db, me, 'post', channel)
      if (direct) throw new ProblemError('directIsFixed')
      const next = nextTimes(settings, tx.now)
      await checkPost(tx.db, me, { ...settings, channelId })
      if ((await listSchedules(tx.db, { ownerId: me.id })).length >= limits.schedules)
        throw new ProblemError('tooManySchedules', { most: limits.schedules })
      const identity = { id: newId('sched'), channelId, ownerId: me.id, createdAt: tx.now }
      return saveSchedule(tx, { ...identity, ...settings, next, paused: null, last: null, skipped: null, failures: 0 })
    })
  }),

  update: api.schedules.update.handler(async ({ input, context: { hub, me, port } }) => {
    await refuseAgents({ hub, port })
    return hub.store.write(async (tx) => {
      const before = await scheduleFor(tx.db, me, 'use', input.id)
      const schedule = { ...before, ...input }
      const next = nextTimes(schedule, tx.now)
      await checkPost(tx.db, me, schedule)
      const isRetimed = schedule.cron !== before.cron || schedule.timeZone !== before.timeZone
      return saveSchedule(tx, isRetimed && !schedule.paused ? { ...schedule, next } : schedule)
    })
  }),

  pause: api.schedules.pause.handler(({ input, context: { hub, me } }) =>
    hub.store.write(async (tx) => {
      const schedule = await scheduleFor(tx.db, me, 'silence', input.id)
      return schedule.paused ? schedule : pauseSchedule(tx, schedule, null)
    }),
  ),

  resume: api.schedules.resume.handler(async ({ input, context: { hub, me, port } }) => {
    await refuseAgents({ hub, port })
    return hub.store.write(async (tx) => {
      const schedule = await scheduleFor(tx.db, me, 'use', input.id)
      if (!schedule.paused) return schedule
      await checkPost(tx.db, me, schedule)
      await takeOffDesk(tx, schedule)
      return saveSchedule(tx, { ...schedule, paused: null, failures: 0, next: nextTimes(schedule, tx.now) })
    })
  }),

  run: api.schedules.run.handler(({ input, context: { hub, me } }) =>
    hub.store.write(async (tx) => {
      const schedule = await settle(tx, await scheduleFor(tx.db, me, 'use', input.id))
      await checkPost(tx.db, me, schedule)
      const obstacle = await obstacleToPost(tx.db, schedule)
      if (obstacle) throw errorOf(obstacle)
      hub.rates.count('posts', me.id, schedule.text)
      return postScheduled(hub, tx, schedule, null)
    }),
  ),

  remove: api.schedules.remove.handler(({ input, context: { hub, me } }) =>
    hub.store.write(async (tx) => {
      const schedule = await scheduleFor(tx.db, me, 'silence', input.id)
      await takeOffDesk(tx, schedule)
      await deleteSchedule(tx, schedule)
      return input
    }),
  ),
}
