import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { sessionWorld, watch } from '../../../../test/support/keeper.ts'
import { describeProblem } from '../../../protocol/problem.ts'

const post = { tool: 'channel_post', input: { text: 'Done' } }

async function playWith(trait, steps) {
  const world = await sessionWorld()
  return { ...world, ...(await world.play('acp', steps, { command: world.models.acpCommand(trait) })) }
}

test('streams text, and ends each message where a tool call begins', async () => {
  const { seen } = await (await sessionWorld()).play('acp', [{ text: 'I will post', ...post }, { text: 'All done' }])
  await seen.next('idle')
  expect(seen.of('typing', 'text', 'tool-started', 'tool-ended').map(({ type, text }) => text ?? type)).toEqual([
    ...['I ', 'will ', 'post', 'I will post'],
    ...['tool-started', 'tool-ended'],
    ...['All ', 'done', 'All done'],
  ])
})

test('shows an edit’s diff in the transcript, and any other tool with its whole input', async () => {
  const input = { url: 'http://127.0.0.1:1/page' }
  const steps = [{ write: { path: 'a.txt', content: 'a\n' } }, { claude: { name: 'Fetch', input } }]
  const { session, seen } = await (await sessionWorld()).play('acp', steps)
  await session.answer((await seen.next('request-opened')).request.id, { type: 'approve' })
  const { subject } = (await seen.next('request-opened', 2)).request
  expect(seen.of('tool-started')[0]).toMatchObject({
    tool: { name: 'edit', summary: 'a.txt' },
    input: '--- /dev/null\n+++ b/a.txt\n@@ -0,0 +1,1 @@\n+a\n',
  })
  expect([subject.type, subject.name, JSON.parse(subject.input)]).toEqual(['tool', 'Fetch', input])
})

test('gives the brief once', async () => {
  const { play, models } = await sessionWorld()
  const { session, seen } = await play('acp', [])
  await session.prompt('second', { context: '', request: 'Again' })
  await expect.poll(() => seen.of('turn-ended')).toHaveLength(2)
  expect(models.requests('acp').at(-1).text).toMatch(/^The brief\.\n\nscript-1-plays\nAgain$/)
})

test('takes the agent’s running total as the cost', async () => {
  const { seen } = await playWith('priced', [post, post, { text: 'Done' }])
  await seen.next('idle')
  expect(seen.state.usage).toEqual({ usd: 0.75, inputTokens: 300, outputTokens: 30 })
})

test('gives Thorp’s tools to an agent that has no MCP over HTTP', async () => {
  const { seen, models } = await playWith('stdio-only', [post])
  await seen.next('idle')
  expect(seen.calls).toMatchObject([{ name: 'channel_post', input: { text: 'Done' } }])
  expect(models.requests('acp').at(-1).toolResults).toEqual(['Posted.'])
})

test('ends the session rather than allow something for good', async () => {
  const { seen, place } = await playWith('always-only', [{ shell: 'touch ran' }])
  expect((await seen.next('exited')).problem.code).toBe('acpAlwaysOnly')
  expect([seen.of('request-opened'), existsSync(join(place.cwd, 'ran'))]).toEqual([[], false])
})

test('says so when the agent ends its turn at a denial', async () => {
  const { session, seen } = await playWith('stops-at-denial', [{ shell: 'touch ran' }])
  await session.answer((await seen.next('request-opened')).request.id, { type: 'deny' })
  await seen.next('idle')
  expect(seen.state.problem).toEqual({ code: 'acpDenied' })
})

test.each([
  ['signed-out', null, /not signed in.*Run "test-agent login"/s],
  ['no-model-choice', 'small', /does not let Thorp choose its model/],
  ['priced', 'huge', /does not know the model "huge"/],
])('does not start an agent that is %s with the model %s, and says why', async (trait, model, cause) => {
  const { start, models } = await sessionWorld()
  const seen = watch(await start('acp', { command: models.acpCommand(trait), model }))
  expect(describeProblem((await seen.next('exited')).problem)).toMatch(cause)
})

test('passes on the agent’s words when a turn fails, and then works again', async () => {
  const { play, models } = await sessionWorld()
  const { session, seen } = await play('acp', [{ status: 429 }])
  for (const [index, step] of [{ status: 401 }, { text: 'Back' }].entries()) {
    await seen.next('idle', index + 1)
    await session.prompt(`p${index}`, { context: '', request: models.script([step]) })
  }
  await seen.next('idle', 3)
  expect(seen.of('failed').map(({ problem }) => problem)).toMatchObject([
    { code: 'turnFailed', detail: expect.stringContaining('Mock error 429') },
    { code: 'acpSignedOut' },
  ])
  expect([seen.state.status, seen.texts()]).toEqual(['resting', ['Back']])
})

test('reports an agent that is killed in mid-turn as a crash', async () => {
  const { session, seen } = await (await sessionWorld()).play('acp', [{ shell: 'kill -9 $PPID' }])
  await session.answer((await seen.next('request-opened')).request.id, { type: 'approve' })
  expect((await seen.next('exited')).problem).toMatchObject({ code: 'cliCrashed', params: { status: 'SIGKILL' } })
  expect(seen.course()).toEqual(['working', 'exited'])
})

test('starts nothing at a level that it cannot enforce', async () => {
  const { start, sessions } = await sessionWorld()
  await expect(start('acp', { permissions: 'read' })).rejects.toMatchObject({ problem: { code: 'acpLevel' } })
  expect(await sessions.list()).toEqual([])
})

test('is ready only with a default command, and then needs none of its own', async () => {
  const world = await sessionWorld()
  const status = async () => (await world.sessions.detect()).find(({ id }) => id === 'acp')
  expect(await status()).toMatchObject({ state: 'missing', levels: ['ask'], problem: { code: 'acpNoCommand' } })
  expect((await status()).caveats).toContainEqual({ code: 'acpUnconfined' })

  world.env.THORP_ACP_COMMAND = world.models.acpCommand()
  world.restart()
  expect(await status()).toMatchObject({ state: 'ready', path: join(world.bin, 'acp') })
  await (await world.play('acp', [], { command: null })).seen.next('turn-ended')
})
