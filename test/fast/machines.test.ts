import { expect, test } from 'vitest'
import { WebSocket } from 'ws'
import { LINK_VERSION, speak } from '../../src/protocol/wire.ts'
import { useHub } from '../support/hub.ts'
import { scene } from '../support/scenes.ts'
import { outcomeOf } from '../support/team.ts'

const hub = useHub()

test('a member with only a browser can chat, and is told why they cannot add an agent', async () => {
  const { channel } = await scene(hub)
  const { api } = await hub.addPerson('browser')
  await api.channels.addMember({ channel, person: 'browser' })
  expect((await api.messages.post({ channel, text: 'Hello' })).message.author).toBe('browser')
  expect(await outcomeOf(api.agents.add({ channel, provider: 'claude' }))).toBe('hostMissing')
})

test('a host of another version is told what to upgrade, and so is the hub', async () => {
  const code = async () => (await hub.api.auth.link({})).url.split('#signin=')[1]
  const machine = { name: 'old', version: '0.0.1' }
  expect(await outcomeOf(hub.api.auth.join({ ...machine, code: await code(), link: LINK_VERSION + 1 }))).toBe(
    'upgradeHub',
  )
  const { hostId, hostToken } = await hub.api.auth.join({ ...machine, code: await code(), link: LINK_VERSION })
  expect(await outcomeOf(hub.apiWith(() => hostToken).channels.list())).toBe('signedOut')

  const socket = new WebSocket(`${hub.url}/api/link`, { headers: { authorization: `Bearer ${hostToken}` } })
  const { problem } = await new Promise((refused) =>
    speak(
      socket,
      { hello: async () => ({ link: LINK_VERSION - 1, version: machine.version }), refused },
      { code: 'unreachable' },
    ),
  )
  expect(problem).toMatchObject({ code: 'upgradeHost', params: { host: '0.0.1' } })
  expect((await hub.api.hosts.list()).find(({ id }) => id === hostId)).toMatchObject({ connected: false, problem })
})
