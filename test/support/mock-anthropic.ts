// A scripted stand-in for the Anthropic Messages API, enough to drive the real Claude Code. See models.ts for steps.
import { randomUUID } from 'node:crypto'
import { eventStream, lastMarker, piecesOf, sendJson, serveJson } from './mock-server.ts'

const USAGE = { input_tokens: 100, output_tokens: 10 }
const ERROR_TYPES = {
  400: 'invalid_request_error',
  401: 'authentication_error',
  404: 'not_found_error',
  429: 'rate_limit_error',
  529: 'overloaded_error',
}

const newId = (prefix) => `${prefix}_${randomUUID().replaceAll('-', '').slice(0, 24)}`
const blocksOf = (content = []) => (typeof content === 'string' ? [{ type: 'text', text: content }] : content)
const textOf = (content) =>
  blocksOf(content)
    .flatMap((block) => (block.type === 'text' ? [block.text] : []))
    .join('\n')

/** The newest marker picks the script, and the number of replies since then picks the step. */
function locate(messages) {
  let index = 0
  for (const { role, content } of messages.toReversed()) {
    if (role === 'assistant') index++
    const marker = role === 'user' && lastMarker(textOf(content))
    if (marker) return { marker, index }
  }
  return {}
}

function callFor(step) {
  if (step.claude) return step.claude
  if (step.shell) return { name: 'Bash', input: { command: step.shell } }
  if (step.write) return { name: 'Write', input: { file_path: step.write.path, content: step.write.content } }
  if (step.tool) return { name: `mcp__thorp__${step.tool}`, input: step.input ?? {} }
  if (step.spawn) return { name: 'Agent', input: { description: 'helper', prompt: step.spawn } }
  if (step.ask) {
    const options = step.ask.options.map((label) => ({ label, description: `Choose ${label}` }))
    const questions = [{ question: step.ask.question, header: 'Question', options, multiSelect: false }]
    return { name: 'AskUserQuestion', input: { questions } }
  }
}

function sendError(res, step) {
  const reset = String(Math.round((step.resetsAt ?? 0) / 1000))
  const limit = step.resetsAt && {
    'anthropic-ratelimit-unified-status': 'rejected',
    'anthropic-ratelimit-unified-representative-claim': 'five_hour',
    'anthropic-ratelimit-unified-reset': reset,
  }
  const credit = step.noCredit && 'Your credit balance is too low to access the Anthropic API.'
  const error = { type: ERROR_TYPES[step.status] ?? 'api_error', message: credit || `Mock error ${step.status}` }
  sendJson(res, step.noCredit ? 400 : step.status, { type: 'error', error }, { ...limit })
}

/** For each kind of block: how it begins, and the deltas that fill it. */
const STREAMED = {
  text: (block) => [{ text: '' }, piecesOf(block.text).map((text) => ({ type: 'text_delta', text }))],
  thinking: (block) => [
    { thinking: '', signature: '' },
    [
      ...piecesOf(block.thinking).map((thinking) => ({ type: 'thinking_delta', thinking })),
      { type: 'signature_delta', signature: block.signature },
    ],
  ],
  tool_use: (block) => [
    { input: {} },
    piecesOf(JSON.stringify(block.input)).map((partial_json) => ({ type: 'input_json_delta', partial_json })),
  ],
}

async function sendMessage(res, step, { model, stream }) {
  const calls = [step, ...(step.also ?? [])].flatMap((one) => callFor(one) ?? [])
  const content = [
    ...(step.thinking ? [{ type: 'thinking', thinking: step.thinking, signature: 'made-up' }] : []),
    ...(step.text ? [{ type: 'text', text: step.text }] : []),
    ...calls.map((call) => ({ type: 'tool_use', id: newId('toolu'), ...call })),
  ]
  const stop = { stop_reason: calls.length > 0 ? 'tool_use' : 'end_turn', stop_sequence: null }
  const usage = {
    ...USAGE,
    ...(step.cached && { input_tokens: 60, cache_read_input_tokens: 40 }),
    ...(step.inputTokens && { input_tokens: step.inputTokens }),
  }
  const message = { id: newId('msg'), type: 'message', role: 'assistant', model, content, ...stop, usage }
  if (!stream) return sendJson(res, 200, message)

  const send = eventStream(res)
  send('message_start', {
    message: { ...message, content: [], stop_reason: null, usage: { ...usage, output_tokens: 1 } },
  })
  for (const [index, block] of content.entries()) {
    const [empty, deltas] = STREAMED[block.type](block)
    send('content_block_start', { index, content_block: { ...block, ...empty } })
    for (const delta of deltas) {
      send('content_block_delta', { index, delta })
      if (delta.text) await step.onPiece?.(delta.text)
    }
    send('content_block_stop', { index })
  }
  send('message_delta', { delta: stop, usage: { output_tokens: USAGE.output_tokens } })
  send('message_stop')
  res.end()
}

function summarize({ system, messages }) {
  const from = (role) => messages.filter((message) => message.role === role).map(({ content }) => content)
  return {
    system: [system, ...from('system')].map(textOf).join('\n'),
    text: from('user').map(textOf).join('\n'),
    toolResults: from('user')
      .flatMap(blocksOf)
      .flatMap((block) => (block.type === 'tool_result' ? [textOf(block.content)] : [])),
  }
}

/** `stepAt(marker, index, request)` gives the step to play. */
export async function startAnthropic(stepAt) {
  const requests = []
  const server = await serveJson(async ({ at, path, headers, body }, res) => {
    if (path === '/v1/messages/count_tokens') return sendJson(res, 200, { input_tokens: USAGE.input_tokens })
    if (path !== '/v1/messages') return sendJson(res, 404, {})
    // Side requests, such as for a session's title, carry no tools.
    if (!body.tools?.length) return sendMessage(res, { text: 'ok' }, body)
    const request = { at, headers, body, ...summarize(body) }
    requests.push(request)
    const { marker, index } = locate(body.messages)
    const step = await stepAt(marker, index, request)
    return step.status ? sendError(res, step) : sendMessage(res, step, body)
  })
  return { ...server, requests }
}
