// A scripted stand-in for the OpenAI Responses API, enough to drive the real Codex. See models.ts for steps.
import { eventStream, lastMarker, piecesOf, sendJson, serveJson } from './mock-server.ts'

const USAGE = {
  input_tokens: 100,
  input_tokens_details: { cached_tokens: 40 },
  output_tokens: 10,
  output_tokens_details: { reasoning_tokens: 0 },
  total_tokens: 110,
}

const textOf = (content = []) =>
  typeof content === 'string' ? content : content.map((part) => part.text ?? part.encrypted_content ?? '').join('\n')

/** The newest marker in a message from a person or from a parent agent. */
function locate(input) {
  const markers = input.map(
    (item) => (item.role === 'user' || item.type === 'agent_message') && lastMarker(textOf(item.content)),
  )
  const position = markers.findLastIndex(Boolean)
  return { marker: markers[position], position }
}

function patchFor({ path, content }) {
  const lines = content.replace(/\n$/, '').split('\n')
  return ['*** Begin Patch', `*** Add File: ${path}`, ...lines.map((line) => `+${line}`), '*** End Patch'].join('\n')
}

function callFor(step) {
  const call = (name, args, namespace) => ({ type: 'function_call', name, namespace, arguments: JSON.stringify(args) })
  if (step.codex?.args) return call(step.codex.name, step.codex.args, step.codex.namespace)
  if (step.codex) return { type: 'custom_tool_call', ...step.codex }
  if (step.shell) return call('exec_command', { cmd: step.shell, login: false })
  if (step.write) return { type: 'custom_tool_call', name: 'apply_patch', input: patchFor(step.write) }
  if (step.tool) return call(step.tool, step.input ?? {}, 'mcp__thorp')
  if (step.spawn) {
    const args = {
      task_name: `helper_${step.spawn.match(/\d+/)}`,
      message: step.spawn,
      fork_turns: 'none',
      ...step.spawnWith,
    }
    return call('spawn_agent', args, 'collaboration')
  }
  if (step.ask) {
    const options = step.ask.options.map((label) => ({ label, description: `Choose ${label}` }))
    return call('request_user_input', {
      questions: [{ id: 'q', header: 'Question', question: step.ask.question, options }],
    })
  }
}

function sendError(res, { status, resetsAt, noCredit }) {
  const code = (resetsAt && 'usage_limit_reached') || (noCredit && 'insufficient_quota') || 'mock_error'
  const limit = resetsAt && { resets_at: Math.round(resetsAt / 1000) }
  const headers = resetsAt && {
    'x-codex-primary-used-percent': '100',
    'x-codex-primary-window-minutes': '300',
    'x-codex-primary-reset-at': String(limit.resets_at),
  }
  sendJson(
    res,
    noCredit ? 429 : status,
    { error: { type: code, code, message: `Mock error ${status}`, ...limit } },
    { ...headers },
  )
}

async function sendResponse(res, step, serial) {
  const send = eventStream(res)
  const calls = [step, ...(step.also ?? [])].flatMap((one) => callFor(one) ?? [])
  const summary = [{ type: 'summary_text', text: step.thinking }]
  const content = [{ type: 'output_text', text: step.text }]
  const items = [
    ...(step.thinking ? [{ type: 'reasoning', id: `rs_${serial}`, summary, encrypted_content: 'made-up' }] : []),
    ...(step.text ? [{ type: 'message', id: `msg_${serial}`, role: 'assistant', content }] : []),
    ...calls.map((call, n) => ({ ...call, call_id: `call_${serial}${n ? `_${n}` : ''}` })),
  ]
  send('response.created', { response: { id: `resp_${serial}` } })
  for (const [output_index, item] of items.entries()) {
    if (item.type === 'message') {
      send('response.output_item.added', { output_index, item: { ...item, content: [] } })
      const where = { item_id: item.id, output_index, content_index: 0 }
      for (const delta of piecesOf(step.text)) {
        send('response.output_text.delta', { ...where, delta })
        await step.onPiece?.(delta)
      }
    }
    send('response.output_item.done', { output_index, item })
  }
  const { inputTokens: input_tokens = USAGE.input_tokens } = step
  const usage = { ...USAGE, input_tokens, total_tokens: input_tokens + USAGE.output_tokens }
  send('response.completed', { response: { id: `resp_${serial}`, usage } })
  res.end()
}

function summarize({ instructions = '', input }) {
  const from = (...roles) => input.filter(({ role }) => roles.includes(role)).map(({ content }) => textOf(content))
  return {
    system: [instructions, ...from('system', 'developer')].join('\n'),
    text: from('user').join('\n'),
    toolResults: input.filter(({ type }) => type?.endsWith('_call_output')).map(({ output }) => textOf(output)),
  }
}

/** `stepAt(marker, index, request)` gives the step to play. */
export async function startOpenai(stepAt) {
  const requests = []
  const progress = new Map()
  let serial = 0
  const server = await serveJson(async ({ at, path, headers, body }, res) => {
    if (!path.endsWith('/responses')) return sendJson(res, 404, {})
    // Side requests, such as for a thread's title, ask for structured output.
    if (body.text?.format) return sendResponse(res, { text: 'ok' }, ++serial)
    const request = { at, headers, body, ...summarize(body) }
    requests.push(request)
    const { marker, position } = locate(body.input)
    const key = `${headers['thread-id']}/${position}/${marker}`
    const index = progress.get(key) ?? 0
    const step = await stepAt(marker, index, request)
    if (step.status) return sendError(res, step)
    progress.set(key, index + 1)
    await sendResponse(res, step, ++serial)
  })
  return { ...server, requests }
}
