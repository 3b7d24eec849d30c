// The fixture is an export that the first release wrote. It never changes.
import { rmSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { describe, expect, test } from 'vitest'
import { exportWorkspace } from '../../src/hub/backup/export.ts'
import { importWorkspace } from '../../src/hub/backup/import.ts'
import { withDatabase } from '../../src/hub/backup/source.ts'
import { getChannel } from '../../src/hub/records/channels.ts'
import { getMessage } from '../../src/hub/records/messages.ts'
import { listOpenSessions } from '../../src/hub/records/open-sessions.ts'
import { selectSessions, toBuddy } from '../../src/hub/records/sessions.ts'
import { migrations } from '../../src/hub/store/migrations/index.ts'
import { initialSession } from '../../src/protocol/session-state.ts'
import { ENGINES, needs, useDatabases } from '../support/databases.ts'
import { useHub } from '../support/hub.ts'
import { codeOf, outcomeOf } from '../support/team.ts'

const databases = useDatabases()
const FIXTURE = fileURLToPath(new URL('../fixtures/export-001.thorp', import.meta.url))

describe.each(ENGINES)('on %s', (engine) => {
  needs(engine)

  const env = {}
  const thorp = useHub({ env })

  /** Starts the hub again on an empty database that has been filled from an export. */
  async function restore(path) {
    await thorp.stop()
    const source = { file: thorp.databaseFile, url: (await databases.create(engine)).url }
    for (const suffix of ['', '-wal', '-shm']) rmSync(source.file + suffix, { force: true })
    await importWorkspace(source, path)
    Object.assign(env, { THORP_DATABASE_URL: source.url })
    await thorp.start()
    return source
  }

  test('what was deleted before the upgrade is erased, and earlier devices end with their machine', async () => {
    await restore(FIXTURE)
    const { api } = thorp
    const [{ id }] = await api.runs.list({})
    for (const record of [await api.runs.given({ id }), await api.runs.transcript({ id })]) {
      expect(JSON.stringify(record)).toContain('a kept remark')
      expect(JSON.stringify(record)).not.toContain('regret')
    }
    expect((await api.search.find({ text: 'regret' })).hits).toEqual([])

    const tokens = ['made-before-joining', 'made-after-joining']
    const outcomes = () => Promise.all(tokens.map((token) => outcomeOf(thorp.apiWith(() => token).channels.list())))
    expect([await outcomes(), (await api.people.invitations()).length]).toEqual([['ok', 'ok'], 1])
    await api.hosts.revoke({ host: 'laptop' })
    expect([await outcomes(), await api.people.invitations()]).toEqual([['ok', 'signedOut'], []])
  })

  test('an open session keeps all that it had, also one that the village did not show yet', async () => {
    const source = await databases.create(engine)
    await importWorkspace(source, FIXTURE, { known: { '001-workspace': migrations['001-workspace'] } })
    const before = await withDatabase(source, 'import', async (db) => {
      const [run, buddy] = await Promise.all(
        ['runs', 'buddies'].map((name) => db.selectFrom(name).selectAll().executeTakeFirst()),
      )
      const { id, hostId, cwd, projectPath, startedAt } = JSON.parse(buddy.data)
      const shown = {
        ...{ id, hostId, cwd, projectPath, startedAt, runId: run.id, channelId: run.channelId, agentId: run.agentId },
        ...{ resident: true, setup: '{}', worktree: cwd, lastWords: 'Hello', cursor: 7, known: ['m'], idleSince: 5 },
        state: initialSession(1),
      }
      const both = [shown, { ...shown, id: 'ses_new', projectPath: '/new', cursor: -1 }]
      const rows = both.map((session) => ({ id: session.id, hostId, data: JSON.stringify(session) }))
      await db.insertInto('sessions').values(rows).execute()
      return both
    })

    const { db, close } = await databases.open(source)
    expect(await listOpenSessions(db)).toEqual(before)
    const [old, added] = (await selectSessions(db, (all) => all)).map(toBuddy)
    expect(Object.keys(added).sort()).toEqual(Object.keys(old).sort())
    expect(added).toMatchObject({ name: old.name, run: old.run, projectId: expect.not.stringMatching(old.projectId) })
    await close()
  })

  test('a channel that was left with no member is settled, and deleted replies are not counted', async () => {
    const source = await databases.create(engine)
    await importWorkspace(source, FIXTURE, { known: { '001-workspace': migrations['001-workspace'] } })
    const ownerId = await withDatabase(source, 'import', async (db) => {
      const channel = await db.selectFrom('channels').selectAll().executeTakeFirst()
      const empty = [0, 1].map((hidden) => ({ ...channel, id: `ch_${hidden}`, name: `left${hidden}`, private: hidden }))
      await db.insertInto('channels').values(empty).execute()
      const { seq, ...message } = await db.selectFrom('messages').selectAll().executeTakeFirst()
      const reply = { ...message, key: null, threadId: 'root' }
      const thread = [
        { ...reply, id: 'root', threadId: null, replyCount: 2 },
        { ...reply, id: 'kept', deletedAt: null },
        { ...reply, id: 'gone', deletedAt: 1 },
      ]
      await db.insertInto('messages').values(thread).execute()
      return channel.ownerId
    })

    const { db, close } = await databases.open(source)
    expect(await getChannel(db, 'ch_0')).toMatchObject({ name: 'left0', memberIds: [ownerId] })
    expect(await getChannel(db, 'ch_1')).toMatchObject({ name: 'ch_1', archived: true, memberIds: [] })
    expect((await getMessage(db, null, 'root')).replyCount).toBe(1)
    await close()
  })

  test('a person with an agent’s name works on, and keeps the messages that agents addressed to them', async () => {
    const old = await databases.create(engine)
    const known = { '001-workspace': migrations['001-workspace'] }
    await importWorkspace(old, FIXTURE, { known })
    const { handle, provider, channelId, id } = await withDatabase(old, 'import', async (db) => {
      const agent = await db.selectFrom('agents').innerJoin('seats', 'agentId', 'id').selectAll().executeTakeFirst()
      await db.updateTable('people').set({ name: agent.handle }).where('id', '=', agent.ownerId).execute()
      const notified = JSON.stringify([agent.ownerId])
      const reply = db
        .updateTable('messages')
        .set({ notified, deletedAt: null })
        .where('kind', '=', 'agent')
        .returning('id')
      return { ...agent, ...(await reply.executeTakeFirst()) }
    })
    const source = await restore((await exportWorkspace(old, databases.newPath(), { version: '1', known })).path)
    const { api } = thorp
    expect((await api.mentions.list({})).mentions.map(({ message }) => message.id)).toContain(id)
    expect(await outcomeOf(api.people.rename({ name: handle.toUpperCase() }))).toBe('ok')
    await api.channels.create({ name: 'another' })
    expect(await outcomeOf(api.agents.add({ channel: 'another', provider, handle }))).toBe('ok')
    const ann = await thorp.addPerson('Ann')
    await api.channels.addMember({ channel: channelId, person: ann.id })
    const posted = await ann.api.messages.post({ channel: channelId, text: `@${handle} hello` })
    expect(posted).toMatchObject({ message: { notified: [] }, runs: [{ handle }] })
    await api.runs.wait(posted.runs[0])

    const { id: channel } = await api.directs.open({ person: 'Ann' })
    const { message } = await api.messages.post({ channel, text: 'kept' })
    await ann.api.messages.react({ id: message.id, emoji: '+1' })
    await ann.api.mutes.set({ channel, muted: true })
    const hers = () => Promise.all([ann.api.directs.list({}), ann.api.push.addressed(), ann.api.mutes.list()])
    const before = await hers()
    await restore((await exportWorkspace(source, databases.newPath(), { version: '2' })).path)
    expect(before).toMatchObject([[{ id: channel }], [{ reactions: [{ emoji: '👍' }] }], [{ channelId: channel }]])
    expect(await hers()).toEqual(before)
  })

  test('an export carries lockouts, recovery codes and why a device ended', async () => {
    const source = await restore(FIXTURE)
    const ben = await thorp.addPerson('Ben')
    await ben.api.channels.create({ name: 'diary', private: true })
    const code = await ben.api.people.createRecoveryCode()
    const { token } = await thorp.api.auth.redeem(codeOf(await thorp.api.people.invite({ name: 'Ben', again: true })))
    const recovery = await thorp.apiWith(() => token).people.recovery()
    const { path } = await exportWorkspace(source, databases.newPath(), { version: '2' })

    await restore(path)
    const api = thorp.apiWith(() => token)
    expect(await api.people.recovery()).toEqual({ ...recovery, lockouts: [{ opensAt: expect.any(Number) }] })
    expect(await api.people.recover(code)).toEqual({ opened: 1 })
    await expect(thorp.apiWith(() => ben.token).channels.list()).rejects.toThrow('signed you in again')
  })
})
