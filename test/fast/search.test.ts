import { beforeEach, expect, test } from 'vitest'
import { useHub } from '../support/hub.ts'
import { reply, scene } from '../support/scenes.ts'

const TEXTS = {
  japanese: 'ログイン時の認証エラーを直してください',
  french: "Le cœur de l'Élève a été créé",
  english: 'Raise retryLimit in src/net/client.ts, NEAR the end',
  other: '証明書を確認',
}

const thorp = useHub()
let here
beforeEach(async () => {
  here = await scene(thorp, 'claude')
  for (const text of Object.values(TEXTS)) await here.say(text)
})

test.each([
  ['認証', 'japanese', ['認証']],
  ['ｴﾗｰ　ﾛｸﾞｲﾝ', 'japanese', ['ログイン', 'エラー']],
  ['eleve cree', 'french', ['Élève', 'créé']],
  ['COEUR', 'french', ['cœur']],
  ['e\u0301te\u0301', 'french', ['été']],
  ['limit', 'english', ['Limit']],
  ['retryl', 'english', ['retryLimit']],
  ['net/client.ts', 'english', ['net/client.ts']],
  ['"near the', 'english', ['NEAR', 'the']],
  ['(raise* ^end:', 'english', ['Raise', 'end']],
])('%j finds its one message and marks the match', async (text, name, marked) => {
  const hits = await thorp.cli('search', text)
  expect(hits).toMatchObject([{ kind: 'message', excerpt: TEXTS[name] }])
  expect(hits[0].marks.map((range) => hits[0].excerpt.slice(...range))).toEqual(marked)
})

test.each(['"the near"', 'raise missing', '認識', '*', '"', ''])('%j finds nothing', async (text) => {
  expect(await thorp.cli('search', text)).toEqual([])
})

test('a transcript is found, also a resident’s, and filters narrow the hits', async () => {
  const word = 'walrus'
  const there = await scene(thorp, 'codex', { permissions: 'run', memory: 'resident' })
  const said = await here.say(`about the ${word}`)
  const { run } = await there.ask([{ text: `Thinking of a ${word}.`, shell: 'true' }, reply('Done')])

  const found = async (...flags) => (await thorp.cli('search', word, ...flags)).map(({ kind, id }) => [kind, id])
  const [transcript, message] = [
    ['transcript', run.id],
    ['message', said.id],
  ]
  expect(await found()).toEqual([transcript, message])
  expect(await found('--kind', 'message')).toEqual([message])
  expect(await found('--channel', there.channel)).toEqual([transcript])
  expect(await found('--from', `@${there.handle}`)).toEqual([transcript])
  expect(await found('--until', new Date(said.createdAt + 1).toISOString())).toEqual([message])
  expect(await found('--since', '2999-01-01')).toEqual([])
})

test('pages give every hit once, newest first', async () => {
  const ids = []
  for (let i = 0; i < 7; i++) ids.unshift((await here.say(`heron ${i}`)).id)
  const hits = []
  for (let page; page !== null; ) {
    const found = await thorp.api.search.find({ text: 'heron', limit: 3, page })
    hits.push(...found.hits)
    page = found.next
  }
  expect(hits.map(({ id }) => id)).toEqual(ids)
})

test("a person's earlier messages are found under their new name", async () => {
  const { api } = await thorp.addPerson('before')
  await api.channels.addMember({ channel: here.channel, person: 'before' })
  await api.messages.post({ channel: here.channel, text: 'Written earlier' })
  await api.people.rename({ name: 'after' })
  expect((await api.search.find({ text: 'written', from: 'After' })).hits).toMatchObject([{ author: 'after' }])
})
