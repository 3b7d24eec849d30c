import { expect, test } from 'vitest'
import { useHub } from '../support/hub.ts'
import { reply, scene } from '../support/scenes.ts'

const thorp = useHub()
const HOUR = 3600_000

/** A run that meets a limit, as does each run after it unless `later` says otherwise. */
async function limited(here, later = undefined) {
  const resetsAt = Date.now() + HOUR
  let tries = 0
  async function step({ agent }) {
    if (tries++ > 0 && later) return later
    await agent.says('The parser is done; the tests are next.')
    await agent.emits({ type: 'allowance', windows: [{ minutes: 300, left: 0, resetsAt }], resetsAt })
    return { fails: { code: 'usageLimit', params: { name: 'Claude Code' } } }
  }
  return { ...(await here.ask([step])), resetsAt }
}

test('a run goes on at the reset, once, also after a restart', async () => {
  const here = await scene(thorp, 'claude')
  const { run, resetsAt } = await limited(here)
  expect(run.resetsAt).toBe(resetsAt)
  expect(await thorp.api.usage.allowances()).toMatchObject([{ provider: 'claude', windows: [{ left: 0, resetsAt }] }])
  await thorp.cli('go-on', run.id)
  await thorp.restart()
  await thorp.clock.advance(50)
  expect(await here.runs()).toHaveLength(1)
  await thorp.clock.advance(11)
  expect(await here.nth(2)).toMatchObject({ taskId: run.taskId, mentionId: run.mentionId, state: 'failed' })
  await thorp.clock.advance(120)
  expect(await here.runs()).toHaveLength(2)
  expect(await thorp.api.usage.allowances()).toEqual([])
})

test('dismissing the failure ends the wait', async () => {
  const here = await scene(thorp, 'claude')
  const { run } = await limited(here)
  await thorp.api.runs.waitForReset({ id: run.id })
  await thorp.api.desk.dismiss({ id: (await thorp.api.desk.list())[0].id })
  await thorp.clock.advance(120)
  expect(await here.runs()).toHaveLength(1)
})

test('another agent goes on now, in the same task and with an account of the work', async () => {
  const here = await scene(thorp, 'claude')
  await thorp.api.agents.add({ channel: here.channel, provider: 'codex' })
  const { run } = await limited(here, reply('Finished'))
  await thorp.api.runs.waitForReset({ id: run.id })
  await thorp.cli('go-on', run.id, '--with', 'codex')
  expect(await here.nth(2)).toMatchObject({ handle: 'codex', taskId: run.taskId, state: 'done' })
  expect(thorp.models.requests('codex')[0].text).toContain('The parser is done; the tests are next.')
  await expect(thorp.api.runs.handOver({ id: run.id, handle: 'codex' })).rejects.toThrow('has gone on since')
  await thorp.clock.advance(120)
  expect([(await here.runs()).length, await thorp.api.desk.list()]).toEqual([2, []])
})

test('an approved plan that is deleted leaves its transcript, and the account that another agent was given', async () => {
  const here = await scene(thorp, 'claude')
  await thorp.api.agents.add({ channel: here.channel, provider: 'codex' })
  const steps = [
    async ({ agent }) => {
      if (agent.spec.provider === 'claude') {
        const [plan, tool] = ['A "hush" plan\n', { id: 'exit', name: 'ExitPlanMode', summary: '' }]
        agent.emits({ type: 'text', text: plan }, { type: 'tool-started', tool, input: JSON.stringify({ plan }) })
        await agent.plans(plan)
        agent.emits({ type: 'tool-ended', id: 'exit', ok: true, output: `Approved: ${plan}` })
      }
      return { fails: { code: 'usageLimit', params: { name: 'An agent' } } }
    },
  ]
  const first = await here.mention(steps, { plan: true })
  await thorp.api.desk.answer({ id: (await first.request()).id, answer: { type: 'approve' } })
  const { planId } = await first.ended()
  const second = await thorp.api.runs.wait(await thorp.api.runs.handOver({ id: first.id, handle: 'codex' }))
  const transcript = async () => JSON.stringify(await thorp.api.runs.transcript({ id: first.id }))
  expect(await transcript()).toContain('hush')
  await thorp.api.messages.delete({ id: planId })
  expect(await transcript()).not.toContain('hush')
  const third = await thorp.api.runs.wait(await thorp.api.runs.retry(second))
  expect((await thorp.api.runs.given(third)).context).not.toContain('hush')
})
