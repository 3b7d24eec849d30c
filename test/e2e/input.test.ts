import { afterAll, beforeAll, expect, test } from 'vitest'
import { scene } from '../support/scenes.ts'
import { startThorp } from '../support/thorp.ts'

let thorp
beforeAll(async () => {
  thorp = await startThorp()
})
afterAll(() => thorp.close())

const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le')

test('UTF-16 on standard input is stored as its text, and wakes its agent', async () => {
  const { channel, handle } = await scene(thorp, 'claude')
  const text = `@${handle} 認証 café 🙂`
  const { stdout } = await thorp.run(['post', channel, '-', '--json'], { input: utf16(`${text}\r\n`) })
  expect(JSON.parse(stdout).woke).toEqual([handle])
  expect((await thorp.cli('history', channel))[0].text).toBe(text)
})

test('what is not text is refused, on standard input and in a call, and nothing is stored', async () => {
  await thorp.api.channels.create({ name: 'notes' })
  const piped = await thorp.run(['post', 'notes', '-'], { input: Buffer.from('café au lait', 'latin1') })
  expect(piped).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('cannot read stdin: it is not text') })

  const json = JSON.stringify({ channel: 'notes', text: 'café' })
  const headers = { authorization: `Bearer ${thorp.address().token}` }
  const post = (body) => fetch(`${thorp.url}/api/messages/post`, { method: 'POST', headers, body })
  const refused = await post(Buffer.from(json, 'latin1'))
  expect([refused.status, (await refused.json()).problem.code]).toEqual([400, 'notText'])
  await post(utf16(json))
  expect(await thorp.cli('history', 'notes')).toMatchObject([{ text: 'café' }])
})
