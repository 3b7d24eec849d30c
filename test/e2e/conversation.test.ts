import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { addSandbox } from '../support/sandbox.ts'
import { gate, PROVIDERS, reply, scene, write } from '../support/scenes.ts'
import { gitIn } from '../support/scratch.ts'
import { startThorp } from '../support/thorp.ts'

let thorp
beforeAll(async () => {
  thorp = await startThorp({ before: ({ bin }) => addSandbox(bin) })
})
afterAll(() => thorp.close())

const sentIn = ({ body }) => JSON.stringify(body)
const noticesOf = async (here) => (await here.history()).flatMap(({ problem }) => problem?.code ?? [])

/** A request in the order in which a provider caches it, without the marks that say how far. */
function cachedPartsOf({ body: { tools, system, instructions, messages, input } }) {
  const blocks = ({ content, ...rest }) =>
    (typeof content === 'string' ? [{ type: 'text', text: content }] : (content ?? [{}])).map((it) => [rest, it])
  const parts = [...(tools ?? []), ...(system ?? [instructions]), ...(messages ?? input).flatMap(blocks)]
  return parts.map((part) => JSON.stringify(part, (key, value) => (key === 'cache_control' ? undefined : value)))
}

describe.each(PROVIDERS)('with %s', (provider) => {
  test('a task is one conversation through steering, a restart and a follow-up', async () => {
    const here = await scene(thorp, provider, { memory: 'thread', permissions: 'sandbox' })
    const [working, steered] = [gate(), gate()]
    const first = await here.mention([{ shell: 'echo what-it-learned' }, working.step, steered.step])
    await working.reached
    const thread = first.message.id
    const posted = await thorp.cli('post', here.channel, `@${here.handle} leave the $adapter alone`, '--thread', thread)
    const steering = () => thorp.api.runs.get({ id: posted.runs[0].id })
    await expect.poll(steering).toMatchObject({ steering: { runId: first.id, receipt: 'sent' } })
    await thorp.kill()
    await thorp.start()

    working.open(reply('I changed the adapter'))
    expect(sentIn(await steered.reached).split('leave the $adapter alone')).toHaveLength(2)
    await expect.poll(steering).toMatchObject({ steering: { receipt: 'read' } })
    steered.open(reply('I left it alone'))
    const run = await first.ended()
    expect(await first.answers()).toMatchObject([{ id: run.replyId, text: 'I left it alone' }])
    expect(await steering()).toMatchObject({ state: 'done', replyId: run.replyId })
    expect(run.session.context).toEqual({ used: 110, size: expect.any(Number) })

    const second = await here.ask([write('new.txt'), reply('Added', { title: 'Add a file' })], { thread })
    expect(second.run).toMatchObject({ state: 'done', publication: { state: 'pushed' } })
    expect(second.run.session.providerSessionId).toBe(run.session.providerSessionId)
    expect(second.requests()[0].toolResults.join()).toContain('what-it-learned')
    expect(second.run.session.usage.inputTokens).toBe(100 * second.requests().length)
    expect(gitIn(here.repo.remote, thorp.env)('show', `${second.run.branch}:new.txt`)).toBe('new')

    const last = cachedPartsOf(second.requests().at(-1))
    const third = await here.ask([reply('Nothing more')], { thread })
    expect(cachedPartsOf(third.requests()[0]).slice(0, last.length)).toEqual(last)

    await thorp.api.agents.update({ channel: here.channel, handle: here.handle, permissions: 'read' })
    const fourth = await here.ask([write('no.txt'), { shell: 'touch nor.txt' }, reply('I may not')], { thread })
    expect(fourth.run).toMatchObject({ state: 'done', publication: { state: 'none' } })
    expect(fourth.requests()[0].text).toContain('You may only read')
    expect(await noticesOf(here)).toEqual([])
  })

  test('a long turn with thinking, parallel calls, a mistake and a compaction ends in one reply', async () => {
    const here = await scene(thorp, provider, { memory: 'thread', permissions: 'sandbox' })
    const round = (n) => ({
      thinking: `Private thought ${n}`,
      text: `Looking at part ${n}.`,
      shell: `echo ${n} > part${n}.txt`,
      also: [{ shell: 'git status --short' }, { shell: n === 2 ? 'cat missing.txt' : 'ls' }],
    })
    // Claude Code has all but the last exchange summarised, and keeps that one. The mock counts steps by exchanges.
    const kept = provider === 'claude' ? [round(3)] : []
    const rest = thorp.models.script([...kept, round(4), reply('All parts are written', { title: 'Write the parts' })])
    const summary = { text: `<summary>Three parts are written. ${rest}</summary>` }
    const third = [{ ...round(3), inputTokens: 2_000_000 }]
    const first = await here.ask([round(1), round(2), () => third.pop() ?? summary, summary])
    expect(first.run).toMatchObject({ state: 'done', publication: { state: 'pushed', stat: { files: 4 } } })
    expect(first.run.session).toMatchObject({ toolCount: 13, context: { used: 110 } })
    expect(await first.answers()).toMatchObject([{ text: 'All parts are written' }])
    expect(JSON.stringify(await here.history())).not.toMatch(/Private thought|Three parts/)

    const second = await here.ask([reply('Nothing more')], { thread: first.message.id })
    const [request] = second.requests()
    expect(request.text).toContain('Three parts are written')
    expect(sentIn(request)).not.toContain('Looking at part 1')
    expect(await noticesOf(here)).toEqual([])
  })

  test('a message that comes as the turn ends gets a turn of its own in the same run', async () => {
    const here = await scene(thorp, provider)
    const ending = gate()
    const first = await here.mention([ending.step, reply('Both are done')])
    await ending.reached
    const text = `@${here.handle} one more thing`
    const { runs } = await thorp.api.messages.post({ channel: here.channel, text, thread: first.message.id })
    await expect.poll(() => thorp.api.runs.get({ id: runs[0].id })).toMatchObject({ steering: { receipt: 'sent' } })
    ending.open({ text: 'The first is done' })
    const { replyId } = await first.ended()
    expect(await thorp.api.runs.wait({ id: runs[0].id })).toMatchObject({ state: 'done', replyId })
    expect(await first.answers()).toMatchObject([{ text: 'Both are done' }])
    expect(sentIn(first.requests()[1]).split('one more thing')).toHaveLength(2)
  })

  test('it starts anew when the conversation is refused, and when it is gone', async () => {
    const here = await scene(thorp, provider, { memory: 'thread' })
    const first = await here.ask([{ text: 'A bad picture', ...write('a.txt') }, reply('Done')], { text: 'the aim' })
    const thread = first.message.id
    const picky = (request) => (sentIn(request).includes('A bad picture') ? { status: 400 } : reply('Mended'))
    const second = await here.ask([picky], { thread })
    expect(await second.answers()).toMatchObject([{ text: 'Mended' }])
    expect(second.requests().at(-1).text).toContain('the aim')

    rmSync(join(thorp.home, { claude: '.claude/projects', codex: '.codex/sessions' }[provider]), { recursive: true })
    const third = await here.ask([reply('Again')], { thread })
    expect(await third.answers()).toMatchObject([{ text: 'Again' }])
    expect(third.requests()[0].text).toContain('Mended')
    expect(await noticesOf(here)).toEqual(['anewUnusable', 'anewGone'])
  })
})

test.each([
  [[], true],
  [['loads-only'], true],
  [['no-resume'], false],
])('an ACP agent with the traits %j is steered after its turn, and resumed if it can be', async (traits, resumes) => {
  const command = thorp.models.acpCommand(...traits)
  const here = await scene(thorp, 'acp', { memory: 'thread', permissions: 'ask', command })
  const ending = gate()
  const first = await here.mention([ending.step], { text: 'the aim' })
  await ending.reached
  const thread = first.message.id
  const steering = await here.mention([reply('Both are done')], { thread, queue: false })
  await expect.poll(steering.now).toMatchObject({ steering: { receipt: 'sent' } })
  ending.open({ text: 'What it learned' })
  expect(await steering.ended()).toMatchObject({ state: 'done', replyId: (await first.ended()).replyId })

  const next = await here.ask([{ text: 'Done' }], { thread })
  expect(await next.answers()).toMatchObject([{ text: 'Done' }])
  expect(sentIn(next.requests()[0]).includes('What it learned')).toBe(resumes)
  expect(next.requests()[0].text.split('the aim')).toHaveLength(2)
  expect(await noticesOf(here)).toEqual([])
})
