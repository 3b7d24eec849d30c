import { expect, test } from 'vitest'
import { nextTimes } from '../../src/hub/schedules/times.ts'
import { useHub } from '../support/hub.ts'
import { gate, reply, scene } from '../support/scenes.ts'
import { outcomeOf } from '../support/team.ts'

const thorp = useHub()
const DAY = 24 * 60

/** A schedule that is first due in about twelve hours. `plays` gives its agent's steps from then on. */
async function daily(here, api = thorp.api) {
  let step = reply('Done.')
  const text = `@${here.handle} tidy up ${thorp.models.script([(request) => (step.call ? step(request) : step)])}`
  const cron = `0 ${(new Date(thorp.clock.now()).getUTCHours() + 12) % 24} * * *`
  const { id } = await api.schedules.add({ channel: here.channel, cron, timeZone: 'UTC', text })
  const now = () => thorp.api.schedules.get({ id })
  const until = (shape) => expect.poll(now).toMatchObject(shape)
  /** Moves the clock just past its next time, and waits until that has been dealt with. */
  async function comesDue() {
    const [at, after] = (await now()).next
    thorp.clock.sleep((at - thorp.clock.now()) / 60_000 + 0.01)
    await expect.poll(async () => (await now()).next[0] ?? after).toBe(after)
  }
  async function ends(outcome) {
    await comesDue()
    await until({ last: { outcome } })
  }
  return { id, now, until, comesDue, ends, plays: (next) => (step = next) }
}

const desk = async (api = thorp.api) => (await api.desk.list()).filter(({ runId }) => !runId)

test.each([
  ['keeps its hour in summer time', '0 9 * * *', '2027-03-27', ['03-27T08:00', '03-28T07:00']],
  ['comes after an hour that is left out', '30 2 * * *', '2027-03-28', ['03-28T01:00', '03-29T00:30']],
  ['comes once in an hour that repeats', '30 2,14 * * *', '2027-10-31', ['10-31T00:30', '10-31T13:30']],
  ['keeps its interval through that hour', '0 * * * *', '2027-10-31', ['10-31T01:00', '10-31T02:00']],
])('a time in Paris %s', (_, cron, day, times) => {
  const next = nextTimes({ cron, timeZone: 'Europe/Paris' }, Date.parse(day))
  expect(next.slice(0, 2).map((at) => new Date(at).toISOString().slice(5, 16))).toEqual(times)
})

test('the command adds, lists, changes and removes one, and says what is wrong with its input', async () => {
  const { channel, handle } = await scene(thorp)
  const add = (cron, text = `@${handle} go`, ...more) => thorp.run(['schedule', 'add', channel, cron, text, ...more])
  for (const cron of ['', '0 9 * *', '* * * * * *', '0 25 * * *', '2030-01-01T00:00:00', '@reboot'])
    expect((await add(cron)).stderr).toContain('is not a cron pattern')
  expect((await add('0 0 31 2 *')).stderr).toContain('No date fits')
  expect((await add('@daily', `\`@${handle}\` go`)).stderr).toContain('mentions no agent')
  expect((await add('@daily', undefined, '--time-zone', 'Paris')).stderr).toContain('Not a time zone')

  const { id } = await thorp.cli('schedule', 'add', channel, ' ０ ９  * * mon\r\n', `@${handle} go`)
  const { next } = await thorp.cli('schedule', 'set', id, '--time-zone', 'asia/tokyo')
  expect(new Date(next[0]).toUTCString()).toMatch(/^Mon.* 00:00:00/)
  expect(await thorp.cli('schedule', 'list')).toMatchObject([{ id, cron: '0 9 * * mon', timeZone: 'Asia/Tokyo' }])
  expect((await thorp.run(['schedule', 'show', id])).stdout).toMatch(/Next times, in Asia\/Tokyo:\n {2}Mon.*09:00/)
  expect(await thorp.cli('schedule', 'remove', id)).toEqual({ id })
  expect(await thorp.cli('schedule', 'list')).toEqual([])
})

test("each time is a task of its own, asked for by the schedule's owner", async () => {
  const here = await scene(thorp)
  const member = await thorp.addPerson('Mika')
  await thorp.api.channels.addMember({ channel: here.channel, person: member.id })
  const it = await daily(here, member.api)
  await it.ends('done')
  await it.ends('done')
  const runs = await here.runs()
  // Mika is not trusted with this agent, so it asks first.
  expect(runs).toMatchObject(Array(2).fill({ askedBy: [member.id], permissions: 'ask' }))
  expect(runs[0].taskId).not.toBe(runs[1].taskId)
  expect((await here.history())[0]).toMatchObject({ kind: 'person', authorId: member.id, scheduleId: it.id })
  expect((await it.now()).last.missed).toBeNull()
})

test.each(['asleep', 'down'])('it makes up once for the times that Thorp was %s', async (how) => {
  const here = await scene(thorp)
  const it = await daily(here)
  const { next } = await it.now()
  if (how === 'down') await thorp.stop()
  thorp.clock.sleep(3 * DAY)
  if (how === 'down') await thorp.start()
  await it.until({ last: { outcome: 'done', missed: next[0] } })
  await thorp.restart()
  expect((await it.now()).next[0]).toBe(next[3])
  expect(await here.runs()).toHaveLength(1)
})

test('it leaves out a time while its last run goes on, also over a restart, or while its room is stopped', async () => {
  const here = await scene(thorp, 'claude', { channel: { room: true } })
  const it = await daily(here)
  const held = gate()
  it.plays(held.step)
  await it.comesDue()
  await held.reached
  await thorp.restart()
  await it.comesDue()
  expect((await it.now()).skipped.problem.code).toBe('scheduleBusy')
  expect(await outcomeOf(thorp.api.schedules.run(it))).toBe('scheduleBusy')
  held.open(reply('Done.'))
  await it.until({ last: { outcome: 'done' } })

  await thorp.api.rooms.stop(here)
  await it.comesDue()
  expect(await it.now()).toMatchObject({ skipped: { problem: { code: 'roomStopped' } }, paused: null })
  expect(await here.runs()).toHaveLength(1)
  await thorp.api.rooms.resume(here)
  await it.ends('done')
  expect((await it.now()).skipped).toBeNull()
})

test('an exchange that it began keeps it waiting while that is paused', async () => {
  const here = await scene(thorp, 'claude', { channel: { room: true, turnLimit: 1 } })
  const { handle } = await thorp.api.agents.add({ channel: here.channel, provider: 'codex' })
  const it = await daily(here)
  it.plays(reply('Over to you.', { to: [handle] }))
  await it.comesDue()
  await here.nth(1)
  await it.comesDue()
  expect((await it.now()).skipped.problem.code).toBe('scheduleBusy')
  await thorp.api.desk.answer({ id: (await desk())[0].id, answer: { type: 'deny' } })
  await it.until({ last: { outcome: 'done' } })
})

test('three failures in a row pause it at the desk, until it is resumed', async () => {
  const here = await scene(thorp)
  const it = await daily(here)
  for (const outcome of ['failed', 'failed', 'done', 'failed', 'failed']) {
    it.plays(outcome === 'done' ? reply('Done.') : { status: 500 })
    await it.ends(outcome)
  }
  expect(await it.now()).toMatchObject({ failures: 2, paused: null })
  await it.ends('failed')
  expect(await it.now()).toMatchObject({ next: [], paused: { problem: { code: 'scheduleKeptFailing' } } })
  expect((await thorp.run(['desk'])).stdout).toContain(`thorp schedule resume ${it.id}`)

  thorp.clock.sleep(2 * DAY)
  const { next, failures } = await thorp.api.schedules.resume(it)
  expect([next[0] > thorp.clock.now(), failures, await desk()]).toEqual([true, 0, []])
  expect(await here.runs()).toHaveLength(6)
})

test.each([
  ['scheduleLostAgent', (here) => thorp.api.agents.remove(here), 'scheduleWakesNobody'],
  ['scheduleArchived', ({ channel }) => thorp.api.channels.update({ channel, archived: true }), 'channelArchived'],
])('it pauses at the desk with %s', async (code, change, refusal) => {
  const here = await scene(thorp)
  const it = await daily(here)
  await change(here)
  await expect.poll(desk).toMatchObject([{ problem: { code } }])
  expect(await outcomeOf(thorp.api.schedules.resume(it))).toBe(refusal)
  await thorp.api.schedules.remove(it)
  expect(await desk()).toEqual([])
})

test.each([
  ['leaves', ({ channel }, { id, api }) => api.channels.removeMember({ channel, person: id })],
  ['is revoked', (_, { id }) => thorp.api.people.revoke({ person: id })],
])('once its owner %s it stays paused, and nobody else can speak with it', async (_, leave) => {
  const here = await scene(thorp)
  const member = await thorp.addPerson('Mika')
  await thorp.api.channels.addMember({ channel: here.channel, person: member.id })
  const it = await daily(here, member.api)
  await leave(here, member)
  await it.until({ next: [], paused: { problem: { code: 'scheduleOwnerLeft' } } })
  expect(await here.history()).toMatchObject([{ kind: 'notice', problem: { code: 'scheduleOwnerLeft' } }])
  for (const call of ['resume', 'run', 'update']) {
    expect(await outcomeOf(thorp.api.schedules[call](it))).toBe('forbidden')
    expect(await outcomeOf(member.api.schedules[call](it))).toMatch(/notMember|signedOut/)
  }
  expect(await outcomeOf(thorp.api.schedules.remove(it))).toBe('ok')
})
