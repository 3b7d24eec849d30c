import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { readJournal, uniqueSleep } from '../support/keeper.ts'
import { trustFolders } from '../support/models.ts'
import { CODEX_REQUEST_USD, codexTotals, PRICED } from '../support/own-totals.ts'
import { gate, PROVIDERS, reply, scene } from '../support/scenes.ts'
import { jsonLines } from '../support/scratch.ts'
import { startThorp } from '../support/thorp.ts'

let thorp
beforeAll(async () => {
  thorp = await startThorp()
})
afterAll(() => thorp?.close())

const look = { tool: 'channel_history', cached: true }
const journalOf = (sessionId) => readJournal(join(thorp.data, 'private/sessions', sessionId))
const spentIn = async ({ channel }) => (await thorp.api.usage.channel({ channel })).total
const tokensOf = (requests) => ({ inputTokens: requests * 100, outputTokens: requests * 10 })

function ownTotals(provider, { sessionId, session }) {
  if (provider === 'codex') {
    const totals = codexTotals(thorp.home, session.providerSessionId)
    return { ...totals, usd: expect.closeTo((totals.outputTokens / 10) * CODEX_REQUEST_USD, 9), estimated: true }
  }
  const said = journalOf(sessionId).flatMap(({ type, line }) => (type === 'line' ? JSON.parse(line) : []))
  const { total_cost_usd, modelUsage } = said.findLast(({ type }) => type === 'result')
  const { inputTokens, cacheReadInputTokens, outputTokens } = modelUsage[session.model]
  const usd = expect.closeTo(total_cost_usd, 9)
  return { usd, estimated: false, inputTokens: inputTokens + cacheReadInputTokens, outputTokens }
}

describe.each(PROVIDERS)('%s', (provider) => {
  // Claude Code prices its default model itself, whether the price list knows it or not.
  const model = provider === 'codex' ? PRICED.codex : undefined

  test('the spend equals the provider’s own totals over turns, a sub-agent and a restart', async () => {
    const here = await scene(thorp, provider, { memory: 'resident', model })
    const first = await here.ask([look, reply('One')])
    const [child, held] = [gate(), gate()]
    const afterChild = async () => {
      await child.reached
      child.open({ text: 'Child done' })
      return { text: 'Two' }
    }
    const second = await here.ask([{ subagent: [look, child.step] }, afterChild])

    const third = await here.mention([look, held.step])
    await held.reached
    await thorp.kill()
    held.open({ text: 'Three' })
    await thorp.start()
    const runs = [first.run, second.run, await third.ended()]
    expect(new Set(runs.map(({ sessionId }) => sessionId)).size).toBe(1)

    const own = { ...ownTotals(provider, runs[2]), incomplete: false }
    expect(own.outputTokens).toBeGreaterThanOrEqual(90)
    const report = await thorp.cli('usage', here.channel)
    expect(report).toMatchObject({ total: own, agents: [own], channels: [own], runCount: 3, subscription: false })
    expect(await spentIn(here)).toEqual(own)
    for (const { id, session } of runs) {
      const { usd, inputTokens, outputTokens } = session.usage
      const listed = report.runs.find(({ runId }) => runId === id)
      expect(listed).toMatchObject({ usd: expect.closeTo(usd, 9), inputTokens, outputTokens })
    }
    expect(runs[2].session.usage).toMatchObject(tokensOf(2))
  })

  test.each(['stop', 'interrupt'])('a run keeps what it has spent: %s in the middle of a command', async (how) => {
    const here = await scene(thorp, provider, { memory: 'resident', model, permissions: 'run' })
    const mention = await here.mention([look, { shell: uniqueSleep() }])
    await expect.poll(async () => (await mention.now()).session?.tools.at(-1)?.summary).toMatch(/^sleep/)
    await thorp.api.runs[how]({ id: mention.id })
    expect((await mention.ended()).session.usage).toMatchObject(tokensOf(2))
    expect(await spentIn(here)).toMatchObject({ ...tokensOf(2), incomplete: false, estimated: provider === 'codex' })
  })

  test('spend shows during a turn, and stays when the CLI is killed', async () => {
    const here = await scene(thorp, provider, { model })
    const held = gate()
    const mention = await here.mention([look, look, held.step])
    await expect.poll(() => spentIn(here)).toMatchObject(tokensOf(2))
    const live = await spentIn(here)
    expect(live.usd).toBeGreaterThan(0)
    const [{ processes }] = journalOf((await mention.now()).sessionId)
    process.kill(processes[1].pid, 'SIGKILL')
    expect(await mention.ended()).toMatchObject({ state: 'failed', session: { usage: { usd: live.usd } } })
    expect(await spentIn(here)).toEqual(live)
  })

  test('a model that nobody knows has an unknown cost', async () => {
    const here = await scene(thorp, provider, { model: 'home-made-7b' })
    const { run } = await here.ask([{ text: 'Done' }])
    expect(run.session.usage).toMatchObject({ usd: null, ...tokensOf(1) })
    expect(await spentIn(here)).toEqual({ usd: null, estimated: false, incomplete: true, ...tokensOf(1) })
    expect((await thorp.run(['usage', here.channel])).stdout).toMatch(/@\w+\S* +unknown +100 +10\n/)
    await thorp.cli('price', 'set', 'home-made-7b', '--input', '1', '--output', '10')
    expect(await spentIn(here)).toEqual({
      usd: expect.closeTo(0.0002, 9),
      estimated: true,
      incomplete: false,
      ...tokensOf(1),
    })
    await thorp.cli('price', 'remove', 'home-made-7b')
  })
})

test('a Codex sub-agent that inherits the conversation is charged its own requests, at its own model', async () => {
  const here = await scene(thorp, 'codex', { model: PRICED.codex })
  const before = thorp.models.requests('codex').length
  const spawn = (spawnWith) => ({ subagent: [{ text: 'Child done' }], spawnWith })
  await here.ask([look, spawn({ fork_turns: 'all' }), spawn({ model: 'gpt-6.3-astra' }), { text: 'Done' }])
  const models = thorp.models
    .requests('codex')
    .slice(before)
    .map(({ body }) => body.model)
  expect(models).toContain('gpt-6.3-astra')
  const usd = expect.closeTo(models.filter((model) => model === PRICED.codex).length * CODEX_REQUEST_USD, 9)
  expect(await spentIn(here)).toEqual({ usd, estimated: true, incomplete: true, ...tokensOf(models.length) })
  expect((await thorp.run(['usage', here.channel, '--by', 'day'])).stdout).toMatch(/\d{4}-\d\d-\d\d +~\$0\.00\d+\+ /)
})

test('an ACP agent that gives no price is not counted as free', async () => {
  const here = await scene(thorp, 'acp', { command: thorp.models.acpCommand(), permissions: 'ask' })
  const held = gate()
  const mention = await here.mention([held.step])
  await held.reached
  await thorp.api.runs.stop({ id: mention.id })
  await mention.ended()
  expect(await spentIn(here)).toEqual({ usd: null, estimated: false, incomplete: true, ...tokensOf(0) })
})

describe('a terminal session', () => {
  let cwd
  beforeAll(() => {
    cwd = thorp.makeRepo().path
    trustFolders(thorp.env, [cwd])
    const config = join(thorp.home, '.codex/config.toml')
    writeFileSync(config, readFileSync(config, 'utf8').replace(/^model = .*/, `model = "${PRICED.codex}"`))
    writeFileSync(join(thorp.home, '.claude/settings.json'), JSON.stringify({ model: PRICED.claude }))
  })

  function onRecord(provider, id) {
    if (provider === 'codex') return ownTotals(provider, { sessionId: '', session: { providerSessionId: id } })
    const dir = join(thorp.home, '.claude/projects')
    const name = readdirSync(dir, { recursive: true, encoding: 'utf8' }).find((name) => name.endsWith(`${id}.jsonl`))
    const { totalCostUSD } = jsonLines(join(dir, name)).findLast(({ type }) => type === 'cost-state')
    return { usd: expect.closeTo(totalCostUSD, 9), estimated: false }
  }

  test.each(PROVIDERS)('of %s has its provider’s own totals, over a sub-agent and a resume', async (provider) => {
    const { api, models } = thorp
    const child = gate()
    const afterChild = async () => {
      await child.reached
      child.open({ text: 'Child done' })
      return { text: 'One' }
    }
    const prompt = models.script([{ subagent: [child.step], spawnWith: { fork_turns: 'all' } }, afterChild])
    const { id } = await thorp.cli('new', cwd, '--provider', provider, '--prompt', prompt, '--detach')
    const now = () => api.sessions.get({ id })
    const spent = () => api.usage.session({ id })
    await child.reached
    await expect.poll(now).toMatchObject({ state: { status: 'resting' } })
    await expect.poll(async () => (await spent())?.outputTokens).toBeGreaterThanOrEqual(30)
    expect(await spent()).toMatchObject({ estimated: true, incomplete: false })
    await api.sessions.stop({ id })
    const { providerSessionId } = (await now()).state
    const first = await spent()
    expect(first).toMatchObject(onRecord(provider, providerSessionId))

    await thorp.cli('resume', id, '--detach')
    await thorp.cli('send', id, models.script([{ text: 'Two' }]))
    await expect.poll(spent).toMatchObject({ outputTokens: first.outputTokens + 10, estimated: true })
    await expect.poll(now).toMatchObject({ lastWords: 'Two', state: { status: 'resting' } })
    await api.sessions.stop({ id })
    const last = await thorp.cli('usage', '--session', id)
    expect(last).toMatchObject(onRecord(provider, providerSessionId))
    expect(last.usd).toBeGreaterThan(first.usd)
    const { own } = await thorp.cli('usage')
    expect(own.sessions.filter((session) => session.provider === provider)).toMatchObject([
      { ...last, usd: expect.closeTo(last.usd, 9) },
    ])
  })
})
