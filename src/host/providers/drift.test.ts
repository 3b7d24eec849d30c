// What a newer version of each provider might say, in the middle of a turn that is otherwise as it is today.
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { KEEPER_VERSION } from '../../protocol/keeper.ts'
import { createDialogue } from '../sessions/dialogue.ts'
import { createDialogue as createTerminalDialogue } from '../terminals/dialogue.ts'
import { terminalProviderOf } from '../terminals/providers.ts'
import { providers } from './index.ts'

const state = (state) => ({ type: 'system', subtype: 'session_state_changed', state })
const news = (method, params, more = {}) => ({ method, params: { threadId: 't', ...params }, ...more })
const update = (sessionUpdate, rest) => ({ type: 'update', update: { sessionUpdate, ...rest } })
const command = { id: 'c', type: 'commandExecution', command: 'ls' }

/** `before` leads into the turn and `after` out of it. `unknown` makes a message of a kind that does not exist yet. */
const STREAMS = {
  claude: {
    before: [
      { type: 'control_response', response: { request_id: 'tools', response: { added: ['thorp'] } } },
      state('running'),
    ],
    during: [
      { type: 'system', subtype: 'api_retry', error_status: 500, error: 'x' },
      {
        type: 'assistant',
        message: { content: [{ type: 'tool_use', id: 'c', name: 'Bash', input: { command: 'ls' } }] },
      },
      { type: 'control_request', request_id: 'r', request: { subtype: 'can_use_tool', tool_name: 'Bash', input: {} } },
      { type: 'user', message: { content: [{ type: 'tool_result', tool_use_id: 'c', content: 'a' }] } },
      { type: 'result', is_error: true, errors: ['x'], total_cost_usd: 1, modelUsage: { m: { inputTokens: 1 } } },
    ],
    after: [state('idle')],
    unknown: (kind, rest) => [
      { ...rest, type: kind },
      { ...rest, type: 'system', subtype: kind },
    ],
  },
  codex: {
    before: [
      { id: 1, result: {} },
      { id: 2, result: {} },
      { id: 3, result: { thread: { id: 't' } } },
      { id: 4, result: { turn: { id: 'u' } } },
      news('turn/started', { turn: { id: 'u' } }),
    ],
    during: [
      news('item/started', { item: command }),
      news('item/commandExecution/requestApproval', { itemId: 'c', command: 'ls' }, { id: 0 }),
      news('serverRequest/resolved', { requestId: 0 }),
      news('item/completed', { item: { ...command, aggregatedOutput: 'a' } }),
      news('thread/tokenUsage/updated', { tokenUsage: { total: { inputTokens: 1 }, last: { inputTokens: 1 } } }),
    ],
    after: [news('turn/completed', { turn: { id: 'u', status: 'completed' } })],
    unknown: (kind, rest) => [
      news(kind, rest),
      news(kind, rest, { id: 9 }),
      news('item/started', { item: { type: kind } }),
    ],
  },
  acp: {
    before: [{ type: 'ready', sessionId: 's' }],
    during: [
      update('agent_message_chunk', { content: { text: 'Looking' } }),
      update('tool_call', { toolCallId: 'c', kind: 'execute', rawInput: { command: 'ls' } }),
      update('tool_call_update', {
        toolCallId: 'c',
        status: 'completed',
        content: [{ type: 'diff', path: 'a', newText: 'b' }],
      }),
      update('usage_update', { cost: { amount: 1, currency: 'USD' } }),
    ],
    after: [{ type: 'stopped', stopReason: 'end_turn' }],
    unknown: (kind, rest) => [update(kind, { rest })],
  },
}

const DEEP = `${'['.repeat(20_000)}${']'.repeat(20_000)}`
/** As JSON text. The first cannot be made a string, and the second is infinite. */
const oddValue = fc.oneof(fc.constantFrom('{"toString":1}', '1e999', DEEP, '"__proto__"'), fc.json({ maxDepth: 2 }))

/** The lines of these messages, with one field of one of them changed to anything. */
const drifted = (messages) =>
  fc.tuple(fc.nat(messages.length - 1), fc.nat(8), oddValue).map(([which, field, value]) =>
    messages.map((message, index) => {
      let seen = 0
      const changed = (key, old) => (index === which && key && seen++ === field ? 'CHANGED' : old)
      return JSON.stringify(message, changed).replace('"CHANGED"', () => value)
    }),
  )

const linesOf = (messages) => messages.map((message) => JSON.stringify(message))
const start = { type: 'start', version: KEEPER_VERSION, port: 1, processes: [] }

/** Plays a turn with these lines in it, and gives its events and the status after each of the lines. */
function turn(provider, lines) {
  const { before, after } = STREAMS[provider]
  const dialogue = createDialogue(providers[provider], { asks: true, worktree: '/w', thread: {} }, 'token')
  const events = []
  function take(fact) {
    events.push(...dialogue.next({ ...fact, at: 1 }).events)
    return dialogue.state().status
  }
  const play = (lines) => lines.map((line) => take({ type: 'line', line }))
  take(start)
  take({ type: 'note', key: 'p', note: { type: 'prompt', prompt: { context: '', request: 'Hello' } } })
  play(linesOf(before))
  const statuses = play(lines)
  play(linesOf(after))
  return { events, statuses }
}

describe.each(Object.keys(STREAMS))('in a turn of %s', (provider) => {
  const { during, unknown } = STREAMS[provider]

  test('messages of unknown kinds change nothing', () => {
    const usual = turn(provider, linesOf(during)).events
    expect(usual.map(({ type }) => type)).toEqual(expect.arrayContaining(['working', 'tool-ended', 'idle']))
    const fields = fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 2 }))
    const property = fc.property(fc.nat(during.length), fc.string(), fields, (at, kind, rest) => {
      const messages = during.toSpliced(at, 0, ...unknown(`new ${kind}`, rest))
      expect(turn(provider, linesOf(messages)).events).toEqual(usual)
    })
    fc.assert(property, { seed: 1, numRuns: 100 })
  })

  test('whatever a field has become, the turn ends and its events can be stored', () => {
    const property = fc.property(drifted(during), (lines) => {
      const { events } = turn(provider, lines)
      expect(events.at(-1).type).toBe('idle')
      expect(JSON.parse(JSON.stringify(events))).toEqual(events)
    })
    fc.assert(property, { seed: 1, numRuns: 400 })
  })

  test.for([`{"type":"new","deep":${DEEP}}`, '{"type":"a line that was too lo…'])(
    'a message that cannot be read makes the state unknown, until there is a sign of work (%#)',
    (line) => {
      const work = linesOf(during.slice(0, 2))
      const { statuses } = turn(provider, ['a stray warning', line, ...work])
      expect(statuses.slice(0, 2)).toEqual(['working', 'unknown'])
      expect(statuses.slice(2)).toContain('working')
      expect(turn(provider, [line]).events.at(-1).type).toBe('idle')
    },
  )
})

test('a state that Claude Code did not have before is unknown', () => {
  const { statuses } = turn('claude', linesOf(['requires_action', 'dreaming', 'running'].map(state)))
  expect(statuses).toEqual(['working', 'unknown', 'working'])
})

const hook = (hook_event_name, rest) => ({ hook_event_name, session_id: 's', ...rest })
const status = (type) => news('thread/status/changed', { status: { type } })
const TERMINALS = {
  claude: {
    entry: (body) => ({ type: 'hook', body }),
    messages: [
      hook('UserPromptSubmit', { prompt: 'Hello' }),
      hook('PreToolUse', { tool_use_id: 'c', tool_name: 'Bash', tool_input: { command: 'ls' } }),
      hook('SubagentStart', { agent_id: 'a', agent_type: 'x' }),
      hook('PostToolUse', { tool_use_id: 'c' }),
    ],
    newState: { type: 'note', key: 'n', note: { type: 'signal', signal: { status: 'dreaming', statusUpdatedAt: 2 } } },
    newKind: hook('NewKind'),
  },
  codex: {
    entry: (line) => ({ type: 'line', line }),
    messages: [news('thread/started', { thread: { id: 't' } }), status('active'), ...STREAMS.codex.during],
    newState: { type: 'line', line: JSON.stringify(status('dreaming')) },
    newKind: news('new/kind', {}),
  },
}

describe.each(Object.keys(TERMINALS))('in a terminal of %s', async (provider) => {
  const terminal = await terminalProviderOf({ provider })
  const { entry, messages, newState, newKind } = TERMINALS[provider]
  function statusAfter(facts) {
    const record = { setup: { cwd: '/w' }, outbox: [], first: [], launchedAt: 0 }
    const dialogue = createTerminalDialogue(terminal, record)
    for (const fact of [start, ...facts]) dialogue.next({ ...fact, at: 1 })
    return dialogue.state().status
  }

  test('a new kind of message changes nothing, and a new state is unknown', () => {
    const working = linesOf(messages.slice(0, 2)).map(entry)
    expect(statusAfter([...working, entry(JSON.stringify(newKind))])).toBe('working')
    expect(statusAfter([...working, newState])).toBe('unknown')
  })

  test('whatever a field has become, the session is followed to its end', () => {
    const exit = { type: 'exit', cause: 'own', status: 0, stderr: '' }
    const property = fc.property(drifted(messages), (lines) => statusAfter([...lines.map(entry), exit]) === 'done')
    fc.assert(property, { seed: 1, numRuns: 400 })
  })
})
