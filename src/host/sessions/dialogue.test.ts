import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { KEEPER_VERSION } from '../../protocol/keeper.ts'
import { providerIds } from '../../protocol/provider.ts'
import { providers } from '../providers/index.ts'
import { createDialogue } from './dialogue.ts'

// The vendors' own words in any arrangement, which is how a format that has drifted looks.
const words = (text) => fc.constantFrom(...text.split(/\s+/))
const key = words(`id threadId turn item status state subtype request_id request response result error message content
  type text input tool_name questions options changes kind diff path modelUsage task_id task_type tokenUsage total
  codexErrorInfo rateLimits primary resetsAt is_error rate_limit_info constructor toolCallId rawInput cost`)
const word = words(`running idle session_state_changed task_started task_notification can_use_tool tool_use tool_result
  Write Edit AskUserQuestion fileChange agentMessage subAgentActivity started failed add local_agent constructor`)
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    word,
    fc.jsonValue({ maxDepth: 0 }),
    fc.array(tie('value'), { maxLength: 2 }),
    fc.dictionary(key, tie('value'), { size: 'max', maxKeys: 8 }),
  ),
}))
const fields = fc.dictionary(key, value, { size: 'max', maxKeys: 20 })
const envelopes = {
  claude: fc
    .tuple(words('system assistant user result control_request control_response rate_limit_event'), fields)
    .map(([type, rest]) => ({ ...rest, type })),
  codex: fc.record(
    {
      id: fc.nat(3),
      method: words(`turn/started turn/completed item/started item/completed error thread/tokenUsage/updated new/thing
        account/rateLimits/updated item/fileChange/requestApproval item/tool/requestUserInput serverRequest/resolved`),
      params: fields,
    },
    { requiredKeys: ['params'] },
  ),
  acp: fc.record({
    type: words('ready update update asked settled stopped failed'),
    update: fc
      .tuple(words('agent_message_chunk tool_call tool_call_update usage_update'), fields)
      .map(([sessionUpdate, rest]) => ({ ...rest, sessionUpdate })),
    toolCall: fields,
    options: fc.constant([{ kind: 'allow_once', optionId: 'yes' }]),
  }),
}

function replay(provider, facts) {
  const dialogue = createDialogue(providers[provider], { asks: true, worktree: '/w' }, 'token')
  return [{ type: 'start', version: KEEPER_VERSION, port: 1 }, ...facts].map((fact, at) =>
    dialogue.next({ ...fact, at }),
  )
}

describe.each(providerIds)('%s', (provider) => {
  test('survives any output, replays it alike, and alternates working with idle', () => {
    const line = fc.oneof(
      { arbitrary: envelopes[provider].map((it) => JSON.stringify(it)), weight: 9 },
      fc.json(),
      fc.string(),
    )
    const property = fc.property(fc.array(line, { maxLength: 20 }), (lines) => {
      const prompt = { type: 'note', key: 'p', note: { type: 'prompt', prompt: { context: '', request: 'Hello' } } }
      const facts = [prompt, ...lines.map((line) => ({ type: 'line', line }))]
      const steps = replay(provider, facts)
      expect(replay(provider, facts)).toEqual(steps)
      const course = steps
        .flatMap(({ events }) => events.map(({ type }) => type))
        .filter((type) => /^(working|idle)$/.test(type))
      expect(course).toEqual(course.map((_, index) => (index % 2 ? 'idle' : 'working')))
    })
    fc.assert(property, { seed: 1, numRuns: 150 })
  })

  test('ends a session whose CLI never answers the handshake', () => {
    const notes = [{ type: 'prompt', prompt: { context: '', request: 'Hello' } }, { type: 'stalled' }]
    const { events, effects } = replay(
      provider,
      notes.map((note) => ({ type: 'note', key: note.type, note })),
    ).at(-1)
    expect(events).toMatchObject([{ type: 'working' }, { type: 'failed', problem: { code: 'cliStalled' } }])
    expect(effects).toMatchObject([{ type: 'stop' }])
  })
})
