import { join } from 'node:path'
import fc from 'fast-check'
import { afterAll, expect, test } from 'vitest'
import { scratch } from '../../../test/support/scratch.ts'
import { ProblemError } from '../../protocol/problem.ts'
import { openSecrets } from '../secrets/known.ts'
import { commandsWithoutSecrets, eventHider } from './secrets.ts'

const env = {
  A_KEY: 'made-up-key-123',
  LONGER_KEY: 'made-up-key-123456',
  NEXT_KEY: '456-🔑-and-more',
  DB_PASS: 'tiger',
}
const { dir, remove } = scratch()
const secrets = openSecrets(join(dir, 'secrets.json'), env)
afterAll(remove)

const typing = (text) => ({ type: 'typing', text })
const streamed = (events) =>
  events
    .flatMap(eventHider(secrets))
    .filter(({ type }) => type === 'typing')
    .map(({ text }) => text)

test('streamed text is hidden as the whole would be, wherever it is split', () => {
  const part = fc.constantFrom(...Object.values(env), 'DB_PASS=', 'made-up-', '-🔑-and-more', ' ', '🎉', '…', 'word')
  const sizes = fc.array(fc.integer({ min: 1, max: 30 }), { minLength: 1 })
  const filler = ' and so on, and so forth.'
  const holds = fc.property(fc.array(part), sizes, (parts, sizes) => {
    const text = parts.join('') + filler
    const pieces = []
    for (let at = 0; at < text.length; at += pieces.at(-1).length) {
      pieces.push(text.slice(at, at + sizes[pieces.length % sizes.length]))
    }
    const shown = streamed(pieces.map(typing))
    expect(shown.join('')).toBe(secrets.hide(text).slice(0, -7))
    expect(shown.filter((piece) => !piece.isWellFormed())).toEqual([])
  })
  fc.assert(holds, { seed: 1, numRuns: 500 })
})

test("what is held back outlasts a sub-agent's text, and ends with the agent's own", () => {
  const [first, rest] = [typing('It is made-up-k'), typing('ey-123, I believe')]
  const text = { type: 'text', text: 'Hello' }
  expect(streamed([first, { ...text, subagentId: 'helper' }, rest]).join('')).toBe('It is [A_KEY], I ')
  expect(streamed([first, text, typing('Something else')])).toEqual(['It is ', 'Somethi'])
})

test('answers and failures are hidden, but not what the hub hands back', async () => {
  const session = { id: env.A_KEY, cwd: `/${env.A_KEY}`, match: { excerpt: `${env.A_KEY} needle`, marks: [[16, 22]] } }
  const commands = commandsWithoutSecrets(
    {
      changes: async () => ({ patch: `+${env.A_KEY}` }),
      history: async () => ({ entries: [{ output: env.A_KEY }] }),
      listPast: async () => ({ sessions: [session] }),
      publish: async () => ({ findings: [{ path: env.A_KEY }], problem: { code: 'pushRefused', detail: env.A_KEY } }),
      prepare: () => Promise.reject(new ProblemError('setupFailed', undefined, `+ login ${env.A_KEY}`)),
      warm: () => Promise.reject(new Error(env.A_KEY)),
    },
    secrets,
  )
  const answers = await Promise.all([commands.changes(), commands.history(), commands.publish()])
  expect(JSON.stringify(answers).match(/\[A_KEY\]/g)).toHaveLength(4)
  expect((await commands.listPast()).sessions).toEqual([
    { ...session, match: { excerpt: '[A_KEY] needle', marks: [] } },
  ])
  await expect(commands.prepare()).rejects.toMatchObject({ problem: { detail: '+ login [A_KEY]' } })
  await expect(commands.warm()).rejects.toThrow('[A_KEY]')
})
