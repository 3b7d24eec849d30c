import { rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { reply, scene } from '../support/scenes.ts'
import { startThorp } from '../support/thorp.ts'

let thorp
beforeAll(async () => {
  thorp = await startThorp()
})
afterAll(() => thorp.close())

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
})

test("the hub's own machine runs no setup command that another person set, until its owner approves it", async () => {
  const admin = await thorp.addPerson('setter', 'admin')
  const here = await scene(thorp, 'acp', { permissions: 'ask', command: thorp.models.acpCommand() })
  const setup = { channel: here.channel, setupCommand: 'touch theirs' }
  await admin.api.channels.update(setup)
  await thorp.api.channels.update({ ...setup, topic: 'A form sends it back' })
  expect((await here.ask([reply('Hi')])).run.problem.code).toBe('setupUnapproved')
  await thorp.cli('host', 'allow', '--setup', here.channel)
  expect((await here.ask([reply('Hi')])).run.state).toBe('done')
})

function writeBroken(path) {
  rmSync(path)
  writeFileSync(path, '#!/bin/sh\necho it broke >&2\nexit 1\n', { mode: 0o755 })
}
