import { describe, expect, onTestFinished, test } from 'vitest'
import { limits } from '../../src/protocol/limits.ts'
import { useHub } from '../support/hub.ts'
import { gate, reply, scene } from '../support/scenes.ts'
import { codeOf, listenLive, outcomeOf } from '../support/team.ts'

const thorp = useHub()

async function listen({ token }) {
  const live = await listenLive(thorp.url, token)
  onTestFinished(() => live.socket.close())
  return live
}
const snapshotOf = async (person) => (await listen(person)).frames[0].snapshot
const mentionsOf = async ({ api }, filter = {}) =>
  (await api.mentions.list(filter)).mentions.map(({ message, unread }) => [message.text, unread])

/** A channel with an agent, the owner and Olivia Park. */
async function team(channel = {}) {
  const here = await scene(thorp, 'claude', { channel, handle: 'claude' })
  const olivia = await thorp.addPerson('Olivia Park')
  await thorp.api.channels.addMember({ channel: here.channel, person: olivia.id })
  const notices = async () => (await here.history()).flatMap(({ problem }) => problem ?? [])
  return { ...here, olivia, notices }
}

describe('a mention of a person', () => {
  test('is counted apart from unread messages, and listed, until they have read that far', async () => {
    const { channel, say, olivia, notices } = await team()
    await say('morning')
    const first = await say('@olivia park, one. Also @You')
    await say('@Olivia two', { thread: first.id })
    expect([first.notified, await notices()]).toEqual([[olivia.id], []])
    const { unread, mentions } = await snapshotOf(olivia)
    expect([unread.map(({ count }) => count).sort(), mentions.length]).toEqual([[1, 2], 2])

    await olivia.api.channels.markRead({ channel, seq: first.seq })
    expect(await mentionsOf(olivia)).toEqual([
      ['@Olivia two', true],
      [first.text, false],
    ])
    expect(await olivia.api.mentions.list({ limit: 1 })).toMatchObject({ more: true })
    await olivia.api.mentions.markRead({})
    expect(await mentionsOf(olivia, { unread: true })).toEqual([])
  })

  test('follows edits and deletion', async () => {
    const { say, olivia } = await team()
    const { id } = await say('@Oliva look')
    const edit = async (text) => (await thorp.api.messages.edit({ id, text })).notified
    expect(await edit('@Olivia look')).toEqual([olivia.id])
    await olivia.api.mentions.markRead({ ids: [id] })
    await edit('@Olivia look again')
    expect(await mentionsOf(olivia)).toEqual([['@Olivia look again', false]])
    expect([await edit('never mind'), await mentionsOf(olivia)]).toEqual([[], []])

    await edit('@Olivia after all')
    await olivia.api.people.rename({ name: 'Liv' })
    expect(await edit('@Olivia, after all')).toEqual([olivia.id])
    await thorp.api.messages.delete({ id })
    expect([await mentionsOf(olivia), (await snapshotOf(olivia)).mentions]).toEqual([[], []])
  })

  test('reaches whoever can read the channel, and nobody else', async () => {
    const { channel, say, olivia, notices } = await team()
    const ben = await thorp.addPerson('Ben', 'admin')
    const seen = await say('@Ben and @Olivia, in public')
    expect(seen.notified).toEqual([ben.id, olivia.id])

    await thorp.api.channels.update({ channel, private: true })
    const live = await listen(ben)
    const { stdout, stderr } = await thorp.run(['post', channel, '@Ben and @Olivia, hush'])
    expect([stdout, stderr]).toEqual([
      expect.stringContaining('Notified Olivia Park.'),
      'Ben cannot read this, and was not notified.\n',
    ])
    expect(await notices()).toEqual([{ code: 'personNotHere', params: { name: 'Ben' } }])
    await thorp.api.messages.delete({ id: seen.id })
    await thorp.api.channels.create({ name: 'marker' })
    await expect.poll(() => live.changes().map(({ type }) => type)).toEqual(['channel'])
    expect([live.frames[0].snapshot.mentions, await mentionsOf(ben), await ben.api.push.addressed()]).toEqual([
      [],
      [],
      [],
    ])
  })

  test('is printed by the command, which can mark it as read', async () => {
    const { channel, olivia } = await team()
    await olivia.api.messages.post({ channel, text: '@you there?' })
    expect((await thorp.run(['mentions', '--mark-read'])).stdout).toContain(`#${channel} (unread)  Olivia Park`)
    expect(await thorp.cli('mentions')).toMatchObject([{ text: '@you there?', unread: false }])
  })
})

test('a name that a person, an invitation or an agent has or had cannot be taken', async () => {
  const hidden = await scene(thorp, 'claude', { handle: 'scout', channel: { private: true } })
  const [ben, gone] = [await thorp.addPerson('Ben'), await thorp.addPerson('Gone')]
  await thorp.api.people.revoke({ person: gone.id })
  await thorp.api.people.invite({ name: 'Codex' })

  const rename = (name) => outcomeOf(ben.api.people.rename({ name }))
  const invite = (name) => outcomeOf(thorp.api.people.invite({ name }))
  for (const name of ['Scout', '@scout', 'gone', 'Y\u200bou', 'ＴＨＯＲＰ'])
    expect([await rename(name), await invite(name)], name).toEqual(['nameTaken', 'nameTaken'])
  for (const name of ['\u200b', '\u3164\u2800'])
    expect([await rename(name), await invite(name)]).toEqual(['nameInvisible', 'nameInvisible'])
  expect([await rename('codex'), await invite('Co\u00addex'), await rename('BEN')]).toEqual([
    'nameTaken',
    'alreadyInvited',
    'ok',
  ])

  const add = (handle) => thorp.api.agents.add({ channel: hidden.channel, provider: 'codex', handle })
  for (const handle of ['ben', 'gone', 'codex']) expect(await outcomeOf(add(handle))).toBe('handleIsName')
  expect([(await thorp.api.agents.nextHandles()).codex, (await add()).handle]).toEqual(['codex2', 'codex2'])
  thorp.clock.advance(8 * 24 * 60)
  expect(await rename('Codex')).toBe('ok')
})

describe('"Did you mean"', () => {
  test('wakes the agent once, for the writer alone, and is then taken back', async () => {
    const { channel, history, olivia, notices, runs } = await team()
    const text = `@cluade @claude-code go ${thorp.models.script([reply('Done')])}`
    const { stderr } = await thorp.run(['post', channel, text])
    const [{ id }] = await history()
    expect(stderr).toContain(`Did you mean @claude?\nTo wake it: thorp wake ${id} claude`)
    expect(await notices()).toEqual([{ code: 'agentMisspelled', params: { handle: 'cluade', meant: 'claude' } }])
    expect(await outcomeOf(olivia.api.messages.wake({ id, handle: 'claude' }))).toBe('forbidden')

    const [run, again] = [await thorp.cli('wake', id, '@claude'), await thorp.cli('wake', id, 'claude')]
    expect(await thorp.api.runs.wait(run)).toMatchObject({ id: again.id, state: 'done', mentionId: id })
    expect([(await runs()).length, await notices()]).toEqual([1, []])
  })

  test('keeps the wish for a plan', async () => {
    const { say } = await team()
    const { id } = await say(`@claud go ${thorp.models.script([gate().step])}`, { plan: true })
    expect(await thorp.api.messages.wake({ id, handle: 'claude' })).toMatchObject({ planning: true })
  })

  test('follows the edits of its message, and goes with it', async () => {
    const { say, notices, runs } = await team()
    const { id } = await say('@claud go')
    const offer = [{ code: 'editNamesAgent', params: { meant: 'claude' } }]
    expect((await thorp.run(['edit', id, '@claude go'])).stderr).toContain(`thorp wake ${id} claude`)
    expect(await notices()).toEqual(offer)
    await thorp.api.messages.edit({ id, text: 'nobody' })
    expect(await notices()).toEqual([])
    await thorp.api.messages.edit({ id, text: '@claude again' })
    expect(await notices()).toEqual(offer)
    await thorp.api.messages.delete({ id })
    expect(await outcomeOf(thorp.api.messages.wake({ id, handle: 'claude' }))).toBe('messageDeleted')
    expect([await notices(), await runs()]).toEqual([[], []])
  })

  test('is not asked about an agent that the message has woken', async () => {
    const { ask, notices } = await team()
    const { message } = await ask([reply('Done')], { text: 'read the @claude-code docs' })
    await thorp.api.messages.edit({ id: message.id, text: `${message.text}!` })
    expect(await notices()).toEqual([])
  })
})

test('reactions are one for each person and emoji, and are no news', async () => {
  const { channel, say, olivia } = await team()
  const { id, seq, authorId } = await say('@Olivia shipped')
  await olivia.api.channels.markRead({ channel, seq })
  const react = (emoji, remove = false) => olivia.api.messages.react({ id, emoji, remove })
  for (const emoji of ['👍', ':+1:', '👍\ufe0f', '❤', '👩🏽‍💻']) await react(emoji)
  await react('👩🏽‍💻', true)
  expect((await thorp.cli('react', id, '+1')).reactions).toEqual([
    { emoji: '👍', personIds: [olivia.id, authorId] },
    { emoji: '❤️', personIds: [olivia.id] },
  ])
  expect((await thorp.run(['history', channel])).stdout).toContain('👍 2   ❤️ 1')
  expect(await snapshotOf(olivia)).toMatchObject({ unread: [], mentions: [] })

  for (const text of ['ok', '👍👍', '1', 'constructor']) expect(await outcomeOf(react(text))).toBe('notAnEmoji')
  for (let n = 2; n < limits.reactions; n++) await react(String.fromCodePoint(0x1f600 + n))
  expect([await outcomeOf(react('🚀')), await outcomeOf(react('❤️'))]).toEqual(['tooManyReactions', 'ok'])
  expect((await thorp.api.messages.delete({ id })).reactions).toEqual([])
  expect(await outcomeOf(react('👍'))).toBe('messageDeleted')
})

test('a mute is its person’s own, and holds across a restart', async () => {
  const { channel, channelId, say, olivia } = await team()
  const root = await say('root')
  await thorp.cli('mute', channel, '--thread', (await say('reply', { thread: root.id })).id)
  await thorp.cli('mute', channel)
  await thorp.cli('unmute', channel)
  await thorp.restart()
  expect([await thorp.cli('mute'), await olivia.api.mutes.list()]).toEqual([[{ channelId, threadId: root.id }], []])
})

describe('direct messages', () => {
  async function pair() {
    const [ann, ben] = [await thorp.addPerson('Ann'), await thorp.addPerson('Ben')]
    const { id: channel, name } = await ann.api.directs.open({ person: 'ben' })
    return { ann, ben, channel, name, say: async (text) => (await ann.api.messages.post({ channel, text })).message }
  }

  test('are one conversation for two people, of which the owner of the hub learns nothing', async () => {
    const owner = await listen(thorp.address())
    const { ann, ben, channel, name, say } = await pair()
    const { id, notified } = await say('hush, says @You to @claude')
    await ben.api.messages.react({ id, emoji: 'eyes' })
    expect([notified, (await ben.api.directs.open({ person: ann.id })).id]).toEqual([[ben.id], channel])
    expect((await ben.api.messages.list({ channel })).messages).toHaveLength(1)
    expect((await ben.api.search.find({ text: 'hush' })).hits).toHaveLength(1)
    expect([await ben.api.push.addressed(), await mentionsOf(ben), await ben.api.channels.list()]).toMatchObject([
      [{ id }],
      [],
      [],
    ])

    const { api } = thorp
    for (const call of [
      () => api.messages.list({ channel: name }),
      () => api.messages.get({ id }),
      () => api.channels.addMember({ channel, person: 'You' }),
      () => api.channels.update({ channel, private: false }),
    ])
      expect(await outcomeOf(call())).toBe('noSuchChannel')
    expect([(await api.search.find({ text: 'hush' })).hits, await api.directs.list({ person: 'Ann' })]).toEqual([
      [],
      [],
    ])
    await api.channels.create({ name: 'marker' })
    await expect.poll(() => JSON.stringify(owner.frames)).toContain('marker')
    expect(JSON.stringify([owner.frames, await snapshotOf(thorp.address())])).not.toMatch(new RegExp(`hush|${channel}`))
  })

  test('cannot be opened to others by either of the two, nor be deleted by the other', async () => {
    const ann = await thorp.addPerson('Ann')
    const { api } = thorp
    const { id: channel } = await api.directs.open({ person: 'Ann' })
    await thorp.addPerson('Ben')
    for (const call of [
      () => api.channels.addMember({ channel, person: 'Ben' }),
      () => api.channels.removeMember({ channel, person: 'Ann' }),
      () => api.channels.removeMember({ channel, person: 'You' }),
      () => api.channels.update({ channel, private: false }),
      () => api.channels.update({ channel, topic: 'x' }),
      () => api.agents.add({ channel, provider: 'claude' }),
    ])
      expect(await outcomeOf(call())).toBe('directIsFixed')
    const { message } = await ann.api.messages.post({ channel, text: 'mine' })
    expect(await outcomeOf(api.messages.delete(message))).toBe('forbidden')
    expect(await outcomeOf(api.directs.open({ person: 'You' }))).toBe('directWithSelf')
  })

  test('stay shut to an admin’s sign-in link until the other person opens them, and end with a revocation', async () => {
    const { ann, ben, channel, say } = await pair()
    const { token } = await thorp.api.auth.redeem(codeOf(await thorp.api.people.invite({ name: 'Ben', again: true })))
    const taken = thorp.apiWith(() => token)
    expect(await outcomeOf(taken.directs.open({ person: 'Ann' }))).toBe('directShut')
    expect((await say('is it you, @Ben?')).notified).toEqual([])
    await ann.api.channels.addMember({ channel, person: ben.id })
    expect(await taken.directs.list({})).toMatchObject([{ id: channel }])

    await thorp.api.people.revoke({ person: 'Ann' })
    expect(await outcomeOf(taken.messages.post({ channel, text: 'hello?' }))).toBe('directEnded')
    expect(await taken.directs.list({ person: 'Ann' })).toMatchObject([{ id: channel }])
    await thorp.api.people.revoke({ person: 'Ben' })
    expect(await outcomeOf(thorp.api.messages.list({ channel }))).toBe('noSuchChannel')
  })

  test('are written, listed and read by the command', async () => {
    const ann = await thorp.addPerson('Ann Lee')
    expect([await thorp.cli('dm', 'ann lee'), await ann.api.directs.list({})]).toEqual([[], []])
    const { id } = await thorp.cli('dm', 'Ann Lee', 'lunch?')
    const [{ id: channel }] = await ann.api.directs.list({})
    await ann.api.messages.post({ channel, text: 'lunch at noon', thread: id })
    expect((await thorp.run(['dm'])).stdout).toMatch(/Ann Lee.* 1 unread/)
    expect(await thorp.cli('dm', 'Ann Lee')).toMatchObject([{ text: 'lunch?' }, { author: 'Ann Lee' }])
    expect(await thorp.cli('dm')).toMatchObject([{ id: channel, unread: 0 }])
    expect((await thorp.run(['search', 'noon'])).stdout).toMatch(/^(You & Ann Lee|Ann Lee & You) /)
  })
})
