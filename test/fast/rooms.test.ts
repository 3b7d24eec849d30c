import { expect, test } from 'vitest'
import { useHub } from '../support/hub.ts'
import { gate, reply, scene, write } from '../support/scenes.ts'
import { outcomeOf } from '../support/team.ts'

const thorp = useHub()

/** A room with an agent of each provider; the first is the scene's own. */
async function room([first, ...others], { repo, ...settings } = {}) {
  const { api, models } = thorp
  const add = (provider) => ({
    provider,
    permissions: provider === 'acp' ? 'ask' : 'edit',
    ...(provider === 'acp' && { command: models.acpCommand() }),
  })
  const here = await scene(thorp, first, { ...add(first), repo, channel: { room: true, ...settings } })
  const { channel } = here
  const handles = [here.handle]
  for (const provider of others) handles.push((await api.agents.add({ channel, ...add(provider) })).handle)
  const runs = () => api.runs.list({ channel })
  return {
    ...here,
    handles,
    runs,
    notices: async () => (await here.history()).flatMap(({ problem }) => problem?.code ?? []),
    settled: () => expect.poll(async () => (await runs()).every(({ step }) => step === 'ended')).toBe(true),
    halt: async () => (await api.channels.list()).find(({ name }) => name === channel).halt,
    /** The first two agents wake each other for ever. */
    ring() {
      const [ping, pong] = [[], []]
      ping.push(reply(`ping ${models.script(pong)}`, { to: [handles[1]] }))
      pong.push(reply(`pong ${models.script(ping)}`, { to: [handles[0]] }))
      return here.mention(ping)
    },
  }
}

const modelRequests = () => ['claude', 'codex'].flatMap((provider) => thorp.models.requests(provider)).length

test('a woken agent starts on the published branch of the one that woke it', async () => {
  const here = await room(['claude', 'codex'], { repo: thorp.makeRepo() })
  const review = thorp.models.script([{ shell: 'cat draft.txt >> review.txt' }, reply('Reviewed')])
  const { run } = await here.ask([
    write('draft.txt', 'first draft\n'),
    reply(`Please review ${review}`, { to: [`@${here.handles[1].toUpperCase()}`] }),
  ])
  await here.settled()
  const [, woken] = await here.runs()
  expect(woken).toMatchObject({
    state: 'done',
    branch: run.branch,
    mentionId: run.replyId,
    wokenBy: { runId: run.id, handle: here.handle },
  })
  expect([run.base, woken.base]).toMatchObject([
    { continued: false },
    { commit: run.publication.commit, continued: true },
  ])
  expect(here.repo.git('show', `origin/${run.branch}:review.txt`)).toBe('first draft')
})

test('only the final post wakes, only by to, and only up to the limit; all who are left out are told why', async () => {
  const here = await room(['acp', 'acp', 'acp'], { wakeLimit: 1 })
  const [self, second, third] = here.handles
  const mention = await here.ask([
    reply(`Halfway, @${third}`, { final: false, to: [second] }),
    reply(`Done, @${third} ${thorp.models.script([reply('Seen')])}`, {
      to: [self, second, second, third, 'nobody', 'you'],
    }),
  ])
  await here.settled()
  expect((await here.runs()).map(({ handle }) => handle)).toEqual([self, second])
  expect(await here.notices()).toEqual(['wakeProgress', 'wakeSelf', 'wakeLimit', 'wakeUnknown'])
  expect(mention.requests().find(({ toolResults }) => toolResults.length > 1).toolResults[1]).toContain(
    `@${third} was not woken`,
  )
  const [owner] = await thorp.api.people.list()
  expect(await mention.answers()).toMatchObject([{ notified: [owner.id] }])
})

test('the stop switch ends a ring, and no model request starts after it, across a restart too', async () => {
  const here = await room(['claude', 'codex'])
  await here.ring()
  await expect.poll(async () => (await here.runs()).length).toBeGreaterThan(2)
  await thorp.cli('room', 'stop', here.channel)
  const [requests, runs] = [modelRequests(), (await here.runs()).length]

  await thorp.restart()
  expect(await thorp.cli('post', here.channel, `@${here.handle} again`)).toMatchObject({ woke: [] })
  expect((await thorp.run(['post', here.channel, `@${here.handle} again`])).stderr).toContain('is stopped')
  await here.settled()
  expect(await here.halt()).toMatchObject({ cause: 'switch', by: 'You' })
  expect(await here.notices()).toEqual(expect.arrayContaining(['roomSwitched', 'roomStopped']))

  await thorp.cli('room', 'resume', here.channel)
  expect([modelRequests(), (await here.runs()).length]).toEqual([requests, runs])
  expect((await here.ask([reply('Back')])).run.state).toBe('done')
})

test('the switch drops queued wakes, saves the work under way, and refuses a retry', async () => {
  const here = await room(['claude'], { repo: thorp.makeRepo() })
  const held = gate()
  const first = await here.mention([write('half.txt'), held.step])
  const queued = await here.mention([reply('Never')], { thread: first.message.id })
  await held.reached
  await thorp.api.rooms.stop({ channel: here.channel })
  expect(await first.ended()).toMatchObject({ state: 'stopped', publication: { state: 'local' } })
  expect(await queued.ended()).toMatchObject({ state: 'stopped', sessionId: null })
  expect(await outcomeOf(thorp.api.runs.retry({ id: first.id }))).toBe('roomStopped')
})

test('the budget ends a ring, and the room resumes only with a higher one', async () => {
  const here = await room(['claude', 'claude'])
  const { channel } = here
  const { run } = await here.ask([reply('One turn')])
  await thorp.cli('channel', 'set', channel, '--budget', String(2.6 * run.session.usage.usd))
  await here.ring()
  await expect.poll(here.halt).toMatchObject({ cause: 'budget' })
  await here.settled()
  expect(await here.runs()).toHaveLength(3)
  expect(await outcomeOf(thorp.api.rooms.resume({ channel }))).toBe('budgetReached')
  await thorp.cli('channel', 'set', channel, '--budget', 'none')
  expect(await thorp.api.rooms.resume({ channel })).toMatchObject({ halt: null, budgetUsd: null })
})

test('a long exchange pauses at the desk, where it is continued or ended', async () => {
  const here = await room(['acp', 'acp'], { turnLimit: 2 })
  const paused = async () => (await thorp.api.desk.list()).find(({ kind }) => kind === 'pause')
  await here.ring()
  await expect.poll(paused).toMatchObject({ turns: 2, answerable: true, wakes: [{ handle: here.handle }] })
  expect(await here.runs()).toMatchObject([{ state: 'done' }, { state: 'done' }])

  await thorp.restart()
  await thorp.cli('approve', (await paused()).id)
  await expect.poll(paused).toBeDefined()
  await thorp.cli('deny', (await paused()).id)
  expect(await paused()).toBeUndefined()
  expect((await here.runs()).map(({ state }) => state)).toEqual(['done', 'done', 'done', 'done'])
  expect(await here.notices()).toEqual(['exchangePaused', 'exchangePaused', 'exchangeEnded'])
})

test('an ordinary channel has no switch and no budget', async () => {
  await thorp.api.channels.create({ name: 'plain' })
  expect(await outcomeOf(thorp.api.rooms.stop({ channel: 'plain' }))).toBe('notARoom')
  expect(await outcomeOf(thorp.api.channels.update({ channel: 'plain', budgetUsd: 5 }))).toBe('notARoom')
})
