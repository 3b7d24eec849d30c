import { describe, expect, test } from 'vitest'
import { useHub } from '../support/hub.ts'
import { contextOf, reply, scene } from '../support/scenes.ts'

const thorp = useHub()

const numbered = (prefix, from, to) => Array.from({ length: to - from + 1 }, (_, i) => `${prefix} ${from + i}`)
const texts = (request) => contextOf(request).map(({ text }) => text)

describe('what an agent receives', () => {
  test('the brief, the mention once, and the latest 12 messages cut at 600 characters', async () => {
    const here = await scene(thorp, 'claude', { instructions: 'Write British English.' })
    for (const text of numbered('note', 1, 14)) await here.say(text)
    await here.say('👨‍👩‍👧'.repeat(607))
    await here.say('x'.repeat(600))
    expect(thorp.models.requests('claude')).toEqual([])

    const { requests } = await here.ask([reply('Done')], { text: `the payload ${'y'.repeat(700)}` })
    const [request] = requests()
    expect(request.system).toContain(`You are @${here.handle}`)
    expect(request.system).toContain('If you cannot do or answer what was asked, post the reason')
    expect(request.system).toContain('Write British English.')
    expect(request.text.split(`the payload ${'y'.repeat(700)}`)).toHaveLength(2)
    expect(texts(request)).toEqual([
      ...numbered('note', 5, 14),
      `${'👨‍👩‍👧'.repeat(600)}… [7 more characters; channel_history has the full message]`,
      'x'.repeat(600),
    ])
  })

  test("in a thread, its root and latest replies first, then the channel's latest", async () => {
    const here = await scene(thorp, 'claude')
    const root = await here.say('root')
    for (const text of numbered('channel', 1, 15)) await here.say(text)
    for (const text of numbered('reply', 1, 3)) await here.say(text, { thread: root.id })
    const first = await here.ask([reply('Answer')], { thread: root.id })
    expect(texts(first.requests()[0])).toEqual(['root', ...numbered('channel', 8, 15), ...numbered('reply', 1, 3)])
    expect(await first.answers()).toMatchObject([{ threadId: root.id }])

    for (const text of numbered('reply', 4, 20)) await here.say(text, { thread: root.id })
    const second = await here.ask([reply('Answer')], { thread: root.id })
    expect(texts(second.requests()[0])).toEqual(['root', first.message.text, ...numbered('reply', 10, 20)])
  })

  test('from channel_history: whole messages, 30 by default, in pages, and only of its own channels', async () => {
    const other = await scene(thorp, 'claude')
    await other.say('not for this agent')
    const here = await scene(thorp, 'claude')
    const long = await here.say('z'.repeat(2000))
    const posted = []
    for (const text of numbered('note', 1, 40)) posted.push(await here.say(text))

    const call = (input) => ({ tool: 'channel_history', input })
    const calls = [{}, { before: posted[1].id }, { limit: 101 }, { channel: other.channel }]
    const { requests } = await here.ask([...calls.map(call), reply('Done')])
    const [byDefault, older, tooMany, foreign] = requests()
      .at(-1)
      .toolResults.map((result) => JSON.stringify(result))
    expect(byDefault.match(/note \d+/g)).toEqual(numbered('note', 12, 40))
    expect(byDefault).toContain(posted[11].id)
    expect(older).toContain(long.text)
    expect(older.match(/note \d+/g)).toEqual(['note 1'])
    expect(tooMany).toMatch(/100/)
    expect(tooMany).not.toContain('note 1')
    expect(foreign).toContain('There is no channel')
  })
})
