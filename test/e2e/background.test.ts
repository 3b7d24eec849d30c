import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { controlledClock } from '../support/clock.ts'
import { inBackground, isCommandRunning, uniqueSleep } from '../support/keeper.ts'
import { gate, PROVIDERS, reply, scene, write } from '../support/scenes.ts'
import { startThorp } from '../support/thorp.ts'

const clock = controlledClock()
let thorp
beforeAll(async () => {
  thorp = await startThorp({ clock })
})
afterAll(() => thorp.close())

const pause = { text: 'The tests are running.' }
const suite = (go = 'go') => `until [ -e ${go} ]; do sleep 0.1; done; rm ${go}; echo passed > ${go}.txt`
const finish = ({ worktree }, go = 'go') => writeFileSync(join(worktree, go), '')
const notices = async (here) => (await here.history()).flatMap(({ problem }) => problem ?? [])

async function paused(mention) {
  await expect.poll(async () => (await mention.now()).waitsUntil).toBeDefined()
  return mention.now()
}

describe.each(PROVIDERS)('work that %s leaves in the background', (provider) => {
  test('is waited for, also through a restart, and what it writes is pushed', async () => {
    const own = await startThorp()
    onTestFinished(() => own.close())
    const here = await scene(own, provider, { permissions: 'run' })
    const mention = await here.mention([inBackground(suite()), pause, { text: 'They pass.' }])
    const run = await paused(mention)
    expect(run).toMatchObject({ state: 'running', session: { background: [{ description: suite() }] } })
    await own.kill()
    await own.start()
    finish(run)

    const { state, branch, waitsUntil } = await mention.ended()
    expect([state, waitsUntil]).toEqual(['done', undefined])
    expect(await mention.answers()).toMatchObject([{ text: 'They pass.' }])
    expect(here.repo.git('show', `origin/${branch}:go.txt`)).toBe('passed')
    expect(await notices(here)).toEqual([])
  })

  test('is not missed when it ends while the agent says that it waits', async () => {
    const here = await scene(thorp, provider, { permissions: 'run' })
    const thinking = gate()
    const commands = [inBackground(suite('one')), inBackground(suite('two'))]
    const mention = await here.mention([...commands, pause, thinking.step, reply('Both pass.')])
    const run = await paused(mention)
    finish(run, 'one')
    await thinking.reached
    const { entryCount } = await mention.now()
    finish(run, 'two')
    const hasEnded = (now) => now.session.background.length === 0 || now.entryCount > entryCount
    await expect.poll(async () => hasEnded(await mention.now())).toBe(true)
    thinking.open(pause)
    await mention.ended()
    expect(await mention.answers()).toMatchObject([{ text: 'Both pass.' }])
  })

  test('holds the run for 15 minutes at most, and is then stopped and named', async () => {
    const here = await scene(thorp, provider, { permissions: 'run' })
    const server = uniqueSleep()
    const mention = await here.mention([write('page.html'), inBackground(server), pause, { text: 'It serves.' }])
    expect((await paused(mention)).waitsUntil - clock.now()).toBeGreaterThan(14 * 60_000)
    clock.advance(15)

    expect(await mention.ended()).toMatchObject({ state: 'done', publication: { state: 'pushed' } })
    expect(mention.requests().at(-1).text).toContain(`waits no longer: ["${server}"]`)
    expect(await mention.answers()).toMatchObject([{ text: 'It serves.' }])
    expect(await notices(here)).toMatchObject([{ code: 'backgroundStopped', detail: server }])
    expect(isCommandRunning(server)).toBe(false)
  })

  test('of a resident outlives its reply and holds no later run, and an interrupt ends it', async () => {
    const here = await scene(thorp, provider, { permissions: 'run', memory: 'resident' })
    const [server, tests] = [uniqueSleep(), uniqueSleep()]
    const { run } = await here.ask([inBackground(server), reply('It serves.')])
    await here.ask([{ text: 'Still here.' }])
    expect([isCommandRunning(server), await notices(here)]).toEqual([true, []])

    const waiting = await here.mention([inBackground(tests), pause])
    await paused(waiting)
    await thorp.api.sessions.interrupt({ id: run.sessionId })
    await expect.poll(() => isCommandRunning(tests)).toBe(false)
    const after = await here.ask([reply('Again.')])
    expect(after.run.sessionId).toBe(run.sessionId)
    expect(await after.answers()).toMatchObject([{ text: 'Again.' }])
  })

  test('by a sub-agent is waited for, and the agent then replies', async () => {
    const here = await scene(thorp, provider)
    const child = gate()
    const mention = await here.mention([{ subagent: [child.step] }, pause, reply('The helper is done.')])
    const said = async () =>
      (await thorp.api.runs.transcript({ id: mention.id })).entries.map(({ event }) => event.text)
    await expect.poll(said).toContain(pause.text)
    child.open({ text: 'Found it.' })
    await mention.ended()
    expect(await mention.answers()).toMatchObject([{ text: 'The helper is done.' }])
  })

  test('by a sub-agent that outlasts the final post is stopped and named', async () => {
    const here = await scene(thorp, provider)
    const mention = await here.mention([{ subagent: [gate().step] }, reply('Done.')])
    await expect.poll(mention.answers).toHaveLength(1)
    clock.advance(1)
    expect((await mention.ended()).state).toBe('done')
    expect(await notices(here)).toMatchObject([{ code: 'backgroundStopped', detail: expect.stringMatching(/^helper/) }])
  })
})
