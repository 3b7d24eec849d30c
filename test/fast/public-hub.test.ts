import { expect, test } from 'vitest'
import { useHub } from '../support/hub.ts'
import { outcomeOf } from '../support/team.ts'

const thorp = useHub({ env: { THORP_PUBLIC_URL: 'https://thorp.example.test' } })

test('a public hub hands out no link to a demo, which would listen on its own loopback', async () => {
  expect(await outcomeOf(thorp.api.system.demo())).toBe('demoOnOwnMachine')
})
