import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { useHub } from '../support/hub.ts'
import { gate, reply, scene } from '../support/scenes.ts'
import { listenLive } from '../support/team.ts'

const thorp = useHub()

const typedIn = (live) => live.changes().findLast(({ type }) => type === 'run')?.run.session?.typing

test('streamed text reaches the channel’s readers, also late ones, and is neither stored nor numbered', async () => {
  const here = await scene(thorp, 'claude')
  await thorp.api.channels.update({ channel: here.channel, private: true })
  const outsider = await thorp.addPerson('outsider')
  const held = gate()
  const mention = await here.mention([held.step])
  await held.reached
  await expect.poll(async () => (await mention.now()).session?.status).toBe('working')
  const listen = (token = thorp.address().token) => listenLive(thorp.url, token)
  const [reader, other] = [await listen(), await listen(outsider.token)]

  await thorp.host.types(await mention.now(), 'Half a thou')
  await expect.poll(() => typedIn(reader)).toBe('Half a thou')
  expect(reader.frames.at(-1).seq).toBe(reader.frames[0].seq)
  expect((await mention.now()).session.typing).toBe('Half a thou')
  expect((await listen()).frames[0].snapshot.runs).toMatchObject([{ session: { typing: 'Half a thou' } }])

  held.open(reply('Done.'))
  expect((await mention.ended()).session.typing).toBe('')
  await expect.poll(() => typedIn(reader)).toBe('')
  await thorp.stop()
  expect(JSON.stringify(other.frames)).not.toContain('Half a thou')
  const stored = readFileSync(thorp.databaseFile)
  expect([stored.includes('Done.'), stored.includes('Half a thou')]).toEqual([true, false])
})
