import { existsSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { useHub } from '../support/hub.ts'
import { contextOf, gate, reply, scene, write } from '../support/scenes.ts'

const thorp = useHub()

const resident = (settings = {}) => scene(thorp, 'claude', { memory: 'resident', ...settings })
const statusOf = async ({ id }) => (await thorp.api.runs.get({ id })).session.status
const texts = (mention) => contextOf(mention.requests()[0]).map(({ text }) => text)

describe('a resident', () => {
  test('keeps its session, worktree and branch, and is told only what is new', async () => {
    const here = await resident({ repo: thorp.makeRepo() })
    await here.say('old news')
    const first = await here.ask([write('one.txt'), reply('First')], { text: 'remember the word pelican' })
    expect(first.run.session.status).toBe('resting')
    await here.say('fresh news')
    const second = await here.ask([write('two.txt'), reply('Second')])

    const { sessionId, worktree, branch } = first.run
    expect(second.run).toMatchObject({ sessionId, worktree, branch, publication: { stat: { files: 1 } } })
    expect(texts(second)).toEqual(['fresh news'])
    expect(second.requests()[0].text).toContain('remember the word pelican')
    expect(second.run.session.usage.outputTokens).toBe(first.run.session.usage.outputTokens)
    expect(here.repo.git('ls-tree', '--name-only', `origin/${branch}`)).toBe('README.md\none.txt\ntwo.txt')
  })

  test('takes its mentions in turn, survives an interrupt, and ends at a stop', async () => {
    const here = await resident()
    const [held, heldAgain] = [gate(), gate()]
    const first = await here.mention([held.step])
    const second = await here.mention([heldAgain.step])
    await held.reached
    expect(await second.now()).toMatchObject({ state: 'queued', queuedBehind: first.id })

    const { state, sessionId } = await thorp.cli('interrupt', first.id)
    await heldAgain.reached
    expect([state, (await second.now()).sessionId]).toEqual(['stopped', sessionId])
    expect(await thorp.cli('stop', second.id)).toMatchObject({ worktree: null, session: { status: 'done' } })
  })

  test('moves to the branch of a thread that has its own', async () => {
    const here = await scene(thorp, 'claude', { repo: thorp.makeRepo() })
    const own = await here.ask([write('thread.txt'), reply('In its own branch')])
    await thorp.cli('agent', 'set', here.channel, here.handle, '--memory', 'resident')
    const first = await here.ask([write('resident.txt'), reply('Elsewhere')])
    const called = await here.ask([write('more.txt'), reply('Moved')], { thread: own.run.replyId })

    expect(first.run.branch).not.toBe(own.run.branch)
    expect(called.run).toMatchObject({ sessionId: first.run.sessionId, branch: own.run.branch })
    expect(here.repo.git('ls-tree', '--name-only', own.run.branch)).toBe('README.md\nmore.txt\nthread.txt')
  })

  test('is closed at 30 idle minutes awake; the next mention is answered from the channel, and the thread says so', async () => {
    const here = await resident({ repo: thorp.makeRepo() })
    const first = await here.ask([reply('First')])
    thorp.clock.advance(28)
    thorp.clock.sleep(8 * 60)
    const second = await here.ask([reply('Second')])
    expect(second.run.sessionId).toBe(first.run.sessionId)

    thorp.clock.advance(30)
    await expect.poll(async () => (await second.now()).worktree).toBeNull()
    expect([await statusOf(second), existsSync(second.run.worktree)]).toEqual(['done', false])
    const third = await here.ask([reply('Third')])
    expect(third.run.sessionId).not.toBe(first.run.sessionId)
    expect(texts(third)).toEqual([first.message.text, 'First', second.message.text, 'Second'])
    expect((await here.history()).slice(-2)).toMatchObject([{ problem: { code: 'newSession' } }, { text: 'Third' }])
  })

  test('is not closed while a request is open, a sub-agent works or a tool is silent', async () => {
    const [asking, delegating, idle] = [await resident({ permissions: 'ask' }), await resident(), await resident()]
    const child = gate()
    const waiting = await asking.mention([{ shell: 'touch late.txt' }, reply('Approved late')])
    const parent = await delegating.mention([{ subagent: [child.step] }, { text: 'My helper is on it.' }])
    const silent = await (await resident({ permissions: 'run' })).mention([{ shell: 'exec sleep 600' }])
    await expect.poll(async () => (await silent.now()).session?.tools).toHaveLength(1)
    const rested = await idle.ask([reply('Done')])
    const request = await waiting.request()
    await child.reached

    thorp.clock.advance(8 * 60)
    await expect.poll(() => statusOf(rested)).toBe('done')
    expect(await Promise.all([waiting, parent, silent].map(statusOf))).toEqual(['needs-help', 'working', 'working'])
    await thorp.cli('approve', request.id)
    child.open({ text: 'finished' })
    expect([await waiting.ended(), await parent.ended()]).toMatchObject([{ state: 'done' }, { state: 'done' }])
  })

  test('starts a new session and branch after "fresh", and after a change of its settings', async () => {
    const here = await resident({ repo: thorp.makeRepo() })
    const first = await here.ask([write('one.txt'), reply('First')])
    await thorp.cli('agent', 'fresh', here.channel, here.handle)
    const second = await here.ask([write('two.txt'), reply('Second')])
    expect(second.run.branch).not.toBe(first.run.branch)
    await thorp.cli('agent', 'set', here.channel, here.handle, '--permissions', 'read')
    const third = await here.ask([write('three.txt'), reply('Third')])

    expect(new Set([first, second, third].map(({ run }) => run.sessionId)).size).toBe(3)
    expect(third.run.publication.state).toBe('none')
    await expect.poll(() => Promise.all([first, second].map(statusOf))).toEqual(['done', 'done'])
  })
})

test('beyond 4 residents the longest idle is closed, never one that waits for a person', async () => {
  const waiting = await (await resident({ permissions: 'ask' })).mention([{ shell: 'touch a.txt' }])
  await waiting.request()
  const rested = []
  for (let count = 0; count < 4; count++) rested.push(await (await resident()).ask([reply('Done')]))

  const statuses = () => Promise.all([waiting, ...rested].map(statusOf))
  await expect.poll(statuses).toEqual(['needs-help', 'done', 'resting', 'resting', 'resting'])
})
