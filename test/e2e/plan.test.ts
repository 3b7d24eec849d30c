import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { addSandbox } from '../support/sandbox.ts'
import { PROVIDERS, presents, reply, scene, write } from '../support/scenes.ts'
import { startThorp } from '../support/thorp.ts'

let thorp
beforeAll(async () => {
  thorp = await startThorp()
  addSandbox(thorp.bin)
})
afterAll(() => thorp.close())

const answer = ({ id }, answer) => thorp.api.desk.answer({ id, answer })
const tries = [{ shell: 'touch early.txt' }, write('early.txt'), reply('Too early')]

describe.each(PROVIDERS)('%s plans first', (provider) => {
  test('edits nothing until a revised plan is approved, also across a restart, and goes on in the conversation', async () => {
    const here = await scene(thorp, provider, { permissions: 'sandbox' })
    const steps = [...tries, ...presents[provider]('# First\n\nOne step.'), ...presents[provider]('# Second\n\nTwo.')]
    const work = [{ shell: 'touch ran.txt' }, write('done.txt'), reply('Done')]
    const mention = await here.mention([...steps, ...work], { plan: true })
    const first = await mention.request()
    expect(first).toMatchObject({ kind: 'plan', summary: 'First', plan: expect.stringContaining('One step.') })
    await answer(first, { type: 'deny', reason: 'Use two steps' })
    await expect.poll(async () => (await mention.request()).summary).toBe('Second')
    expect(JSON.stringify(mention.requests().at(-1).body)).toContain('Use two steps')
    expect(existsSync(join((await mention.now()).worktree, 'early.txt'))).toBe(false)

    await thorp.kill()
    await thorp.start()
    await thorp.cli('approve', (await mention.request()).id)
    const run = await mention.ended()
    expect(run).toMatchObject({ state: 'done', planning: false, notes: [], publication: { stat: { files: 2 } } })
    expect((await here.history()).slice(1).map(({ text }) => text.trim())).toEqual(['# Second\n\nTwo.', 'Done'])
    expect(JSON.stringify(mention.requests().at(-1).body)).toContain('One step.')
  })

  test('a discarded plan ends the run, and a follow-up works as usual', async () => {
    const here = await scene(thorp, provider, { permissions: 'edit', memory: 'thread' })
    const mention = await here.mention([write('early.txt'), { text: 'My plan' }], { plan: true })
    const request = await mention.request()
    expect(request.plan).toBe('My plan')
    await answer(request, { type: 'deny' })
    expect(await mention.ended()).toMatchObject({ problem: { code: 'planDiscarded' }, publication: { state: 'none' } })

    const { run } = await here.ask([write('done.txt'), reply('Done')], { thread: mention.message.id })
    expect(run).toMatchObject({ state: 'done', publication: { stat: { files: 1 } } })
  })

  test('a reply that steers a waiting plan leads to a new plan, and still to no edit', async () => {
    const here = await scene(thorp, provider, { permissions: 'run' })
    const mention = await here.mention(presents[provider]('First'), { plan: true })
    await mention.request()
    await here.mention([...tries, ...presents[provider]('Second')], { thread: mention.message.id, queue: false })
    await expect.poll(async () => (await mention.request()).summary).toBe('Second')
    await thorp.api.runs.stop({ id: mention.id })
    expect((await mention.ended()).publication.state).toBe('none')
  })

  test('at the level ask, only the plan is asked about until it is approved', async () => {
    const here = await scene(thorp, provider, { permissions: 'ask' })
    const mention = await here.mention([...tries, ...presents[provider]('The plan'), write('done.txt')], { plan: true })
    const request = await mention.request()
    expect(request).toMatchObject({ kind: 'plan', summary: 'The plan' })
    await answer(request, { type: 'approve' })
    await expect.poll(async () => (await mention.request()).kind).toBe('permission')
    await thorp.api.runs.stop({ id: mention.id })
    expect((await mention.ended()).publication.state).toBe('none')
  })
})

test('an ACP agent plans in its mode called plan, and one without says so', async () => {
  const acp = (...traits) => scene(thorp, 'acp', { permissions: 'ask', command: thorp.models.acpCommand(...traits) })
  const mention = await (await acp('plans')).mention([write('early.txt'), { text: 'My plan' }, reply('Done')], {
    plan: true,
  })
  await answer(await mention.request(), { type: 'approve' })
  expect(await mention.ended()).toMatchObject({ state: 'done', publication: { state: 'none' } })
  expect(mention.requests().at(-1).text).toMatch(/The mode is plan.*The mode is build/s)

  const { run, requests } = await (await acp()).ask([reply('Done')], { plan: true })
  expect([run.problem.code, requests()]).toEqual(['noPlanMode', []])
})
