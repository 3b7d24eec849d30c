// Each fixture is a database as a release wrote it. None ever changes; a release with a new migration adds one.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { expect, onTestFinished, test } from 'vitest'
import { startThorp } from '../support/thorp.ts'

const fixtures = new URL('../fixtures/', import.meta.url)

test.each(readdirSync(fixtures).filter((name) => name.endsWith('.db.gz')))('%s opens whole', async (name) => {
  const thorp = await startThorp({
    env: { THORP_DATABASE_URL: '' },
    before({ env }) {
      mkdirSync(join(env.THORP_HOME, 'private'), { recursive: true })
      writeFileSync(join(env.THORP_HOME, 'private/thorp.db'), gunzipSync(readFileSync(new URL(name, fixtures))))
    },
  })
  onTestFinished(() => thorp.close())
  const { api } = thorp
  const channel = 'launch'

  expect(await api.people.list()).toMatchObject([{ name: 'Owner' }, { name: 'Member', role: 'member' }])
  expect(await thorp.apiWith(() => 'token-of-the-fixture').channels.list()).toMatchObject([
    { name: channel, topic: 'Ship it', room: true, private: true, budgetUsd: 20, halt: { cause: 'switch' } },
  ])
  expect(await api.agents.list({ channel })).toMatchObject([
    { handle: 'claude', permissions: 'edit', instructions: 'Be brief.', hostId: (await api.hosts.detect()).id },
    { handle: 'codex', permissions: 'read' },
  ])
  const { messages } = await api.messages.list({ channel, flat: true })
  expect(messages.map(({ author }) => author)).toEqual([
    'Owner',
    'claude',
    'codex',
    'Member',
    'Owner',
    'thorp',
    'thorp',
  ])
  await thorp.cli('download', messages[0].attachments[0].id, 'copy.txt')
  expect(readFileSync(join(thorp.dir, 'copy.txt'), 'utf8')).toBe('attached bytes')

  const runs = await api.runs.list({ channel })
  expect(runs).toMatchObject([
    { publication: { state: 'pushed' } },
    { wokenBy: { handle: 'claude' } },
    { state: 'failed' },
  ])
  expect((await api.runs.given(runs[0])).request).toContain('raise the limit')
  expect(await thorp.cli('search', 'walrus')).toMatchObject([{ kind: 'transcript', id: runs[0].id }])
  expect(await thorp.cli('search', '認証 deja')).toMatchObject([{ id: messages[3].id }])
  expect((await api.usage.channel({ channel })).total.usd).toBeGreaterThan(0)
  expect(await api.desk.list()).toMatchObject([{ kind: 'failure', runId: runs[2].id }])
  expect(await api.projects.list()).toMatchObject([{ spaceId: (await api.spaces.list())[0].id }])
  expect((await api.messages.post({ channel, text: 'Still here' })).message.seq).toBeGreaterThan(messages.at(-1).seq)
})
