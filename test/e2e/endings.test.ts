import { rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { gate, PROVIDERS, reply, scene, write } from '../support/scenes.ts'
import { gitIn } from '../support/scratch.ts'
import { startThorp } from '../support/thorp.ts'

let thorp
beforeAll(async () => {
  thorp = await startThorp()
})
afterAll(() => thorp.close())

const branchesOn = (remote) => gitIn(remote, thorp.env)('branch', '--format=%(refname:short)').split('\n')

describe.each(PROVIDERS)('every way that a run of %s ends gives one reply or notice', (provider) => {
  let here
  beforeAll(async () => {
    here = await scene(thorp, provider)
  })

  test('a post, then closing text', async () => {
    const { run, answers, message } = await here.ask([reply('The answer'), { text: 'I have posted it.' }])
    expect(await answers()).toMatchObject([{ kind: 'agent', text: 'The answer', threadId: null, replyTo: message.id }])
    expect(run).toMatchObject({ state: 'done', branch: null, worktree: null, publication: { state: 'none' } })
  })

  test('progress, a final post and a second final post', async () => {
    const { answers, requests, id } = await here.ask([reply('Looking', { final: false }), reply('One'), reply('Two')])
    expect(await answers()).toMatchObject([{ text: 'One' }])
    expect((await here.history()).filter(({ runId }) => runId === id)).toMatchObject([{ progress: true }, {}])
    expect(JSON.stringify(requests().at(-1).toolResults)).toContain('already replied')
  })

  test('text without a post', async () => {
    const { run, answers } = await here.ask([{ text: 'Let me see.', ...write('a.txt') }, { text: 'Only text' }])
    expect(await answers()).toMatchObject([{ kind: 'agent', text: 'Only text' }])
    expect(run).toMatchObject({ state: 'done', publication: { state: 'pushed' } })
  })

  test('no word and no change', async () => {
    const { run, answers } = await here.ask([{ silent: true }])
    expect(await answers()).toMatchObject([{ kind: 'notice', problem: { code: 'saidNothing' } }])
    expect(run.state).toBe('failed')
  })

  test('a final post after which the provider does not come to rest', async () => {
    const { run, answers } = await here.ask([write('b.txt'), reply('Finished'), gate().step])
    expect(await answers()).toMatchObject([{ text: 'Finished' }])
    expect(run).toMatchObject({ state: 'done', publication: { state: 'pushed' } })
  })

  test('a final post after which the model fails', async () => {
    const { run, answers } = await here.ask([reply('Finished'), { status: 500 }])
    expect(await answers()).toMatchObject([{ text: 'Finished' }])
    expect(run.state).toBe('done')
  })

  test("a sub-agent's final post", async () => {
    const child = gate()
    const mention = await here.mention([
      { subagent: [reply('From the child'), child.step] },
      async () => {
        await child.reached
        child.open({ text: 'child done' })
        return reply('From the parent')
      },
    ])
    await mention.ended()
    expect(await mention.answers()).toMatchObject([{ text: 'From the parent' }])
    expect(await here.history()).toContainEqual(expect.objectContaining({ text: 'From the child', progress: true }))
  })

  test.each([
    ['a usage limit', { status: 429, resetsAt: Date.now() + 3_600_000 }, /limit/i],
    ['an expired sign-in', { status: 401 }, /sign/i],
    ['no credit', { status: 400, noCredit: true }, /credit/i],
  ])('%s, with the work kept and not pushed, and no second try', async (_, failure, cause) => {
    const { run, answers, requests } = await here.ask([write('kept.txt', 'half done\n'), failure])
    expect(requests()).toHaveLength(2)
    expect(await answers()).toMatchObject([{ kind: 'notice', text: expect.stringMatching(cause) }])
    expect(run).toMatchObject({ state: 'failed', publication: { state: 'local' } })
    expect(here.repo.git('show', `${run.branch}:kept.txt`)).toBe('half done')
    expect(branchesOn(here.repo.remote)).not.toContain(run.branch)
  })

  test('a stop, of a working run and of one queued behind it', async () => {
    const held = gate()
    const first = await here.mention([write('stopped.txt'), held.step])
    const second = await here.mention([reply('Never')], { thread: first.message.id })
    await held.reached
    expect(await second.now()).toMatchObject({ state: 'queued', queuedBehind: first.id })
    for (const mention of [second, first]) {
      expect(await thorp.cli('stop', mention.id)).toMatchObject({ state: 'stopped' })
      expect(await mention.answers()).toMatchObject([{ kind: 'notice', problem: { code: 'stoppedBy' } }])
    }
    const { branch } = await first.now()
    expect(here.repo.git('show', `${branch}:stopped.txt`)).toBe('new')
    expect(branchesOn(here.repo.remote)).not.toContain(branch)
    expect(second.requests()).toEqual([])
  })

  test('a stop while it waits for permission, which clears the desk', async () => {
    const asking = await scene(thorp, provider, { permissions: 'ask' })
    const mention = await asking.mention([{ shell: 'touch never.txt' }])
    await mention.request()
    expect(await thorp.cli('stop', mention.id)).toMatchObject({ state: 'stopped', publish: 'none' })
    expect(await mention.answers()).toHaveLength(1)
    expect((await thorp.cli('desk')).filter(({ runId }) => runId === mention.id)).toEqual([])
  })
})

describe('a run that cannot start', () => {
  test('says so when the repository is gone, and starts no agent', async () => {
    const here = await scene(thorp, 'claude')
    await here.ask([reply('Still here')])
    rmSync(here.repo.path, { recursive: true, maxRetries: 5 })
    const { run, answers, requests } = await here.ask([reply('Never')])
    expect(run).toMatchObject({ state: 'failed', worktree: null, sessionId: null })
    expect(await answers()).toMatchObject([{ kind: 'notice', text: expect.stringContaining(here.repo.path) }])
    expect(requests()).toEqual([])
  })

  test('says so when the channel has no folder', async () => {
    const here = await scene(thorp, 'claude', { channel: { repo: undefined } })
    const { answers } = await here.ask([reply('Never')])
    expect(await answers()).toMatchObject([{ problem: { code: 'noFolder' } }])
  })

  test('stops at once while its setup command is still running, and leaves no branch', async () => {
    const go = join(thorp.dir, 'setup-may-end')
    const here = await scene(thorp, 'claude', { channel: { setupCommand: `until [ -e ${go} ]; do sleep 0.1; done` } })
    const mention = await here.mention([reply('Never')])
    expect(await thorp.cli('stop', mention.id)).toMatchObject({ state: 'stopped', branch: null })
    expect(await mention.answers()).toMatchObject([{ problem: { code: 'stoppedBy' } }])
    writeFileSync(go, '')
    await here.ask([reply('Now')])
    await expect.poll(() => here.repo.git('branch', '--format=%(refname:short)')).toBe('main')
    expect(mention.requests().every(({ text }) => !text.endsWith(mention.message.text))).toBe(true)
  })

  test("gives a failed setup command's output", async () => {
    const here = await scene(thorp, 'claude', { channel: { setupCommand: 'echo no such package >&2; exit 3' } })
    const { run, answers } = await here.ask([reply('Never')])
    expect(run.state).toBe('failed')
    expect(await answers()).toMatchObject([{ text: expect.stringContaining('no such package') }])
  })

  test.each([
    ['is not installed', (path) => rmSync(path), /install/i],
    ['crashes at its start', (path) => writeBroken(path), /it broke/],
  ])('says so when the CLI %s, and leaves no branch', async (_, damage, cause) => {
    const broken = await startThorp({ before: ({ bin }) => damage(join(bin, 'claude')) })
    try {
      const here = await scene(broken, 'claude')
      const { run, answers } = await here.ask([reply('Never')])
      expect(run).toMatchObject({ state: 'failed', branch: null, worktree: null })
      expect(await answers()).toMatchObject([{ kind: 'notice', text: expect.stringMatching(cause) }])
      expect(here.repo.git('branch', '--format=%(refname:short)')).toBe('main')
    } finally {
      await broken.close()
    }
  })

  test('says so when the handle is a near miss, or an agent of another channel', async () => {
    const elsewhere = await scene(thorp, 'claude', { handle: 'reviewer' })
    const here = await scene(thorp, 'claude', { handle: 'helper2' })
    await here.say(`@helper @${elsewhere.handle} @somebody hello`)
    expect((await here.history()).slice(1).map(({ problem }) => problem)).toEqual([
      { code: 'agentMisspelled', params: { handle: 'helper', meant: 'helper2' } },
      { code: 'agentNotHere', params: { handle: 'reviewer' } },
    ])
  })
})

function writeBroken(path) {
  rmSync(path)
  writeFileSync(path, '#!/bin/sh\necho it broke >&2\nexit 1\n', { mode: 0o755 })
}
