import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { PROVIDERS, reply, scene } from '../support/scenes.ts'
import { startThorp } from '../support/thorp.ts'

let thorp
beforeAll(async () => {
  thorp = await startThorp()
})
afterAll(() => thorp.close())

/** Every row of the workspace that has a word which is to go. */
async function regrets() {
  await thorp.cli('export', 'all.thorp', '--force')
  return String(gunzipSync(readFileSync(join(thorp.dir, 'all.thorp')))).match(/^.*regret.*$/gm) ?? []
}

test.each(PROVIDERS)('nothing is left of deleted messages that %s was given, read or wrote', async (provider) => {
  const { api } = thorp
  const here = await scene(thorp, provider, { tools: { search: 'allowed' }, memory: 'resident' })
  await here.say('a kept remark')
  const said = await here.say(`the code is regret1\n${'and "so" on, '.repeat(3000)}`)
  const reads = [
    { tool: 'channel_history', input: {} },
    { tool: 'search', input: { text: 'code' } },
  ]
  const posts = [reply('regret2', { final: false }), reply('kept post', { final: false })]
  const first = await here.ask([...reads, ...posts, reply('regret3')], { text: 'please do this first of all, regret4' })
  await api.messages.edit({ id: said.id, text: 'the code is regret5' })
  const second = await here.ask([...reads, { text: 'regret6' }])
  expect(new Set((await regrets()).join().match(/regret\d/g)).size).toBe(6)

  for (const { id, text } of await here.history()) if (/regret/.test(text)) await api.messages.delete({ id })
  expect(await regrets()).toEqual([])
  expect(await thorp.cli('search', 'regret')).toEqual([])
  expect(await api.runs.given(first)).toMatchObject({
    context: expect.stringMatching(/a kept remark.*\n.*This message was deleted/),
    request: '[This message was deleted.]',
  })
  expect(JSON.stringify(await api.runs.transcript({ id: first.id }))).toContain('kept post')
  expect((await api.runs.given(second)).request).toContain('please')
})
