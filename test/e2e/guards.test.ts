import { once } from 'node:events'
import { statSync } from 'node:fs'
import { get } from 'node:http'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { outcomeOf } from '../support/team.ts'
import { startThorp } from '../support/thorp.ts'

let thorp
beforeAll(async () => {
  thorp = await startThorp()
})
afterAll(() => thorp.close())

test('a sign-in link works once, stays on this Thorp, and its token outlives a restart', async () => {
  const { url } = await thorp.cli('open', '//other.example.test/desk', '--print')
  expect(new URL(url).origin).toBe(thorp.url)
  const redeem = () => thorp.apiWith(() => '').auth.redeem({ code: new URL(url).hash.replace('#signin=', '') })
  const { token } = await redeem()
  expect(await outcomeOf(redeem())).toBe('linkExpired')

  const commandToken = thorp.address().token
  await thorp.kill()
  await thorp.start()
  const outcomes = [commandToken, token].map((token) => outcomeOf(thorp.apiWith(() => token).channels.list()))
  expect(await Promise.all(outcomes)).toEqual(['signedOut', 'ok'])
})

test('tokens and the database lie in a folder that only their owner can open', () => {
  expect(statSync(join(thorp.data, 'private')).mode & 0o777).toBe(0o700)
})

test('pages load nothing from elsewhere, at any address', async () => {
  const open = async (path) => (await once(get(thorp.url, { path }), 'response'))[0]
  const page = await open('/channels/v1.2')
  expect(page.statusCode).toBe(200)
  expect(page.headers['content-security-policy']).toContain("default-src 'self'")
  expect(await text(await open('/%2e%2e/thorp.js'))).toBe(await text(page))
})
