import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest'
import { createAudience } from '../../src/hub/live/audience.ts'
import { contract } from '../../src/protocol/contract.ts'
import { Change } from '../../src/protocol/live-shapes.ts'
import { LINK_VERSION } from '../../src/protocol/wire.ts'
import { trustFolders } from '../support/models.ts'
import { reply, scene, write } from '../support/scenes.ts'
import { listenLive } from '../support/team.ts'
import { openViewer } from '../support/terminal-stream.ts'
import { startThorp } from '../support/thorp.ts'
import { events, routes, yearly } from './access-table.ts'

const ROLES = ['outsider', 'member', 'owner']
/** In all that is the channel's or the owner's own. */
const SECRET = /hush/

let [thorp, it] = []
const callers = {}

async function furnish() {
  const { api, models } = thorp
  const here = await scene(thorp, 'acp', {
    permissions: 'ask',
    command: models.acpCommand(),
    channel: { room: true, private: true, topic: 'hush' },
  })
  const channel = here.channelId
  await api.channels.addMember({ channel, person: 'member' })
  const done = await here.mention([write('hush.txt'), reply('hush', { to: ['member', callers.owner.name] })], {
    text: 'hush',
  })
  await api.desk.answer({ id: (await done.request()).id, answer: { type: 'approve' } })
  await done.ended()
  await here.ask([{ status: 500 }])
  const request = (await (await here.mention([{ shell: 'touch hush' }])).request()).id
  // The walk adds and removes one such agent, and the session needs another to be adopted by.
  await api.agents.add({ channel, provider: 'claude' })
  trustFolders(thorp.env, [here.repo.path])
  const session = await api.sessions.create({ folder: here.repo.path, provider: 'claude', prompt: 'hush' })
  await expect.poll(async () => (await api.sessions.get(session)).lastWords).toBe('ok')
  await expect.poll(async () => (await api.sessions.get(session)).state.status).toBe('resting')
  const spare = await thorp.addPerson('spare')
  const code = (await spare.api.auth.link({})).url.split('#signin=')[1]
  const texts = { asks: 'x', failed: 'x', addressed: 'x', test: 'x' }
  return {
    channel,
    channels: await api.channels.list({}),
    request,
    handle: here.handle,
    repo: here.repo.path,
    run: done.id,
    task: (await done.now()).taskId,
    schedule: (await api.schedules.add({ channel, text: `@${here.handle} hush`, ...yearly })).id,
    link: LINK_VERSION,
    session: session.id,
    project: session.projectId,
    host: session.hostId,
    message: (await here.say('hush')).id,
    failure: (await api.desk.list()).find(({ kind }) => kind === 'failure').id,
    space: (await api.spaces.create({ name: 'hush space' })).id,
    invitation: (await api.people.invite({ name: 'hush guest' })).id,
    device: (await api.devices.createToken({ name: 'hush token' })).id,
    spareHost: (await api.auth.join({ code, name: 'spare', link: LINK_VERSION, version: '1' })).hostId,
    subscription: {
      endpoint: 'https://push.example.test/x',
      keys: { p256dh: 'B'.repeat(87), auth: 'a'.repeat(22) },
      texts,
    },
  }
}

beforeAll(async () => {
  thorp = await startThorp()
  const { token } = await thorp.api.devices.createToken({ name: 'walk' })
  const [{ id, name }] = await thorp.api.people.list()
  callers.owner = { id, name, token, api: thorp.apiWith(() => token) }
  for (const name of ['outsider', 'member']) callers[name] = await thorp.addPerson(name)
  for (const caller of Object.values(callers)) caller.live = await listenLive(thorp.url, caller.token)
})
// Polling needs a test under way.
beforeEach(async () => {
  it ??= await furnish()
})
afterAll(() => thorp.close())

test('the table has every route of the contract, and every kind of change', () => {
  const inContract = Object.entries(contract).flatMap(([group, calls]) =>
    Object.keys(calls).map((call) => `${group}.${call}`),
  )
  expect(Object.keys(routes(it, '')).sort()).toEqual(inContract.sort())
  const kinds = Change.options.flatMap(({ shape }) => shape.type.options ?? shape.type.value)
  expect(Object.values(events).flat().sort()).toEqual(kinds.sort())
})

test("a file is its channel's, and a terminal its owner's", async () => {
  const call = async (who, path, init = {}) =>
    fetch(thorp.url + path, { ...init, headers: { authorization: `Bearer ${callers[who].token}` } })
  const upload = (who) => call(who, `/api/files?channel=${it.channel}&name=hush.txt`, { method: 'POST', body: 'hush' })
  const statuses = (attempt) => Promise.all(ROLES.map(async (who) => (await attempt(who)).status))
  const { id } = await (await upload('owner')).json()
  expect(await statuses(upload)).toEqual([404, 200, 200])
  expect(await statuses((who) => call(who, `/api/files/${id}`))).toEqual([404, 403, 200])
  await thorp.api.messages.post({ channel: it.channel, text: '', attachments: [id] })
  expect(await statuses((who) => call(who, `/api/files/${id}`))).toEqual([404, 200, 200])

  const view = (who) =>
    openViewer(thorp.url, it.session, { headers: { authorization: `Bearer ${callers[who].token}` } })
  for (const who of ['outsider', 'member']) await expect(view(who)).rejects.toThrow('404')
  await (await view('owner')).close()
})

test('each route answers outsider, member and owner as the table says, and tells an outsider nothing', async () => {
  for (const route of Object.keys(routes(it, ''))) {
    const [group, call] = route.split('.')
    const outcomes = []
    for (const who of ROLES) {
      const answer = await callers[who].api[group][call](routes(it, who)[route][0]).then(
        (value) => ({ code: 'ok', value }),
        (error) => error.problem ?? Promise.reject(error),
      )
      outcomes.push(answer.code)
      if (who === 'outsider') expect.soft(JSON.stringify(answer), route).not.toMatch(SECRET)
    }
    expect.soft(outcomes, route).toEqual(routes(it, '')[route][1])
  }
})

test('each kind of change reached those whom the table names, and nobody else', async () => {
  await Promise.all(ROLES.map((who) => callers[who].live.closed))
  expect(JSON.stringify(callers.outsider.live.frames)).not.toMatch(SECRET)
  const theOwners = (change) =>
    JSON.stringify(change).match(new RegExp(`${it.channel}|${callers.owner.id}|${it.spareHost}`))
  const theirOwn = (who) => (change) => change.personId === callers[who].id
  // The walk does not bring these about, so they are put to the audience itself.
  const channelIds = [it.channel, it.channel]
  const unmade = [
    { type: 'buddy-removed', id: it.session, ownerId: callers.owner.id },
    { type: 'project-removed', id: it.project, ownerId: callers.owner.id },
    { type: 'collision', collision: { id: 'pair', channelIds } },
    { type: 'collision-removed', id: 'pair', channelIds },
  ]
  function got(who) {
    const audience = createAudience({ type: 'person', id: callers[who].id, role: 'member' }, it.channels)
    const live = callers[who].live.changes()
    const made = live.filter((change) => theOwners(change) && (who === 'owner' || !theirOwn(who)(change)))
    return new Set([...made, ...unmade.flatMap(audience.shown)].map(({ type }) => type))
  }
  expect(got('outsider')).toEqual(new Set(events.outsider))
  expect(got('member')).toEqual(new Set([...events.outsider, ...events.member]))
  expect(got('owner')).toEqual(new Set([...events.outsider, ...events.member, ...events.owner]))
})
