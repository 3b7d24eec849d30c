// An ACP agent on the SDK's agent side, whose model is a scripted Anthropic API: `acp-agent.js URL [TRAIT...]`.
// Traits: signed-out, stdio-only, always-only, no-model-choice, priced, plans, stops-at-denial, loads-only, no-resume.
import { spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { Readable, Writable } from 'node:stream'
import { text as readText } from 'node:stream/consumers'
import { agent, methods, ndJsonStream, PROTOCOL_VERSION, RequestError } from '@agentclientprotocol/sdk'
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'

const [modelUrl, ...traits] = process.argv.slice(2)
const MODELS = ['large', 'small']
const MODES = { currentModeId: 'build', availableModes: ['plan', 'build'].map((id) => ({ id, name: id })) }
const TOOL_PREFIX = 'mcp__thorp__'
// The lasting options come first and the ids say nothing, so only a choice by kind is right.
const OPTIONS = ['allow_always', 'reject_always', 'reject_once', 'allow_once']
  .filter((kind) => !traits.includes('always-only') || kind.endsWith('always'))
  .map((kind, index) => ({ kind, optionId: `option-${index}`, name: 'Allow' }))

const mcp = new Client({ name: 'test-agent', version: '1' })
const messages = []
const recordOf = (sessionId) => resolve(process.env.HOME, `.acp-${sessionId}.json`)
let [cwd, model, turn, requestCount] = ['', MODELS[0], new AbortController(), 0]

const byName = (pairs) => Object.fromEntries(pairs.map(({ name, value }) => [name, value]))
const configOptions = () => {
  const options = MODELS.map((value) => ({ value, name: value }))
  return [{ id: 'llm', name: 'Model', category: 'model', type: 'select', currentValue: model, options }]
}

async function shell(command, signal) {
  const child = spawn('sh', ['-c', command], { cwd, detached: true, stdio: ['ignore', 'pipe', 'ignore'] })
  const end = () => process.kill(-child.pid)
  signal.addEventListener('abort', end)
  const [output] = await Promise.all([readText(child.stdout), once(child, 'exit')])
  signal.removeEventListener('abort', end)
  return output
}

/** How a tool is shown, and what it does. */
function toolFor({ name, input }, signal) {
  if (name === 'Bash') return { call: { kind: 'execute' }, run: () => shell(input.command, signal) }
  if (name.startsWith(TOOL_PREFIX)) {
    const request = { name: name.slice(TOOL_PREFIX.length), arguments: input }
    return { free: true, run: async () => (await mcp.callTool(request)).content[0].text }
  }
  if (!input.file_path) return { call: { kind: 'fetch' }, run: () => 'Fetched.' }
  const path = resolve(cwd, input.file_path)
  const oldText = existsSync(path) ? readFileSync(path, 'utf8') : null
  const newText = input.content ?? oldText.replace(input.old_string, () => input.new_string)
  const call = { kind: 'edit', content: [{ type: 'diff', path, oldText, newText }] }
  return { call, run: () => writeFileSync(path, newText) ?? 'Saved.' }
}

async function prompt({ params: { sessionId, prompt: content }, client }) {
  turn = new AbortController()
  const { signal } = turn
  const update = (update) => client.notify(methods.client.session.update, { sessionId, update })
  const usage = { inputTokens: 0, outputTokens: 0, totalTokens: 0 }

  async function isAllowed(toolCallId) {
    const request = { sessionId, toolCall: { toolCallId }, options: OPTIONS }
    const { outcome } = await client.request(methods.client.session.requestPermission, request)
    signal.throwIfAborted()
    const { kind } = OPTIONS.find(({ optionId }) => optionId === outcome.optionId)
    if (kind.endsWith('always')) throw new Error(`The client chose ${kind}.`)
    return kind === 'allow_once'
  }

  async function use(block) {
    const { id: toolCallId, name: title, input: rawInput } = block
    const { call, free, run } = toolFor(block, signal)
    await update({ sessionUpdate: 'tool_call', toolCallId, title, status: 'pending', rawInput: {} })
    await update({ sessionUpdate: 'tool_call_update', toolCallId, rawInput, ...call })
    const allowed = free || (await isAllowed(toolCallId))
    const text = allowed ? await run() : 'Denied.'
    signal.throwIfAborted()
    const content = [{ type: 'content', content: { type: 'text', text } }]
    await update({ sessionUpdate: 'tool_call_update', toolCallId, status: allowed ? 'completed' : 'failed', content })
    return { type: 'tool_result', tool_use_id: toolCallId, content: text }
  }

  async function askModel() {
    const body = JSON.stringify({ model, messages, tools: (await mcp.listTools()).tools })
    const response = await fetch(`${modelUrl}/v1/messages`, { method: 'POST', body, signal })
    const reply = await response.json()
    if (response.status === 401) throw RequestError.authRequired()
    if (!response.ok) throw RequestError.internalError(undefined, reply.error.message)
    usage.inputTokens += reply.usage.input_tokens
    usage.outputTokens += reply.usage.output_tokens
    const cost = { amount: traits.includes('priced') ? ++requestCount / 4 : 0, currency: 'USD' }
    await update({ sessionUpdate: 'usage_update', used: 1, size: 100, cost })
    return reply.content
  }

  try {
    while (content.length > 0) {
      if (traits.includes('stops-at-denial') && content[0].content === 'Denied.') break
      messages.push({ role: 'user', content })
      const blocks = await askModel()
      messages.push({ role: 'assistant', content: blocks })
      content = []
      for (const block of blocks) {
        if (block.type === 'tool_use') content.push(await use(block))
        for (const text of block.text?.split(/(?<= )/) ?? []) {
          await update({ sessionUpdate: 'agent_message_chunk', content: { type: 'text', text } })
        }
      }
    }
  } catch (error) {
    if (!signal.aborted) throw error
  }
  writeFileSync(recordOf(sessionId), JSON.stringify(messages))
  return { stopReason: signal.aborted ? 'cancelled' : 'end_turn', usage }
}

async function open({ params }) {
  if (traits.includes('signed-out')) throw RequestError.authRequired()
  cwd = params.cwd
  const [server] = params.mcpServers
  await mcp.connect(
    traits.includes('stdio-only')
      ? new StdioClientTransport({ ...server, env: byName(server.env) })
      : new StreamableHTTPClientTransport(new URL(server.url), { requestInit: { headers: byName(server.headers) } }),
  )
  return {
    modes: traits.includes('plans') ? MODES : null,
    configOptions: traits.includes('no-model-choice') ? [] : configOptions(),
  }
}

function resume(request) {
  const record = recordOf(request.params.sessionId)
  if (!existsSync(record)) throw RequestError.resourceNotFound()
  messages.push(...JSON.parse(readFileSync(record, 'utf8')))
  return open(request)
}

async function load(request) {
  const update = { sessionUpdate: 'agent_message_chunk', content: { type: 'text', text: 'Played back.' } }
  await request.client.notify(methods.client.session.update, { sessionId: request.params.sessionId, update })
  return resume(request)
}

const resuming = traits.includes('loads-only') ? { loadSession: true } : { sessionCapabilities: { resume: {} } }

agent({ name: 'test-agent' })
  .onRequest(methods.agent.initialize, () => ({
    protocolVersion: PROTOCOL_VERSION,
    agentCapabilities: {
      mcpCapabilities: { http: !traits.includes('stdio-only') },
      ...(!traits.includes('no-resume') && resuming),
    },
    authMethods: [{ id: 'login', name: 'Log in', description: 'Run "test-agent login"' }],
  }))
  .onRequest(methods.agent.session.new, async (request) => ({ sessionId: randomUUID(), ...(await open(request)) }))
  .onRequest(methods.agent.session.resume, resume)
  .onRequest(methods.agent.session.load, load)
  .onRequest(methods.agent.session.setConfigOption, ({ params: { configId, value } }) => {
    if (configId !== 'llm' || !MODELS.includes(value)) throw RequestError.invalidParams()
    model = value
    return { configOptions: configOptions() }
  })
  .onRequest(methods.agent.session.setMode, ({ params }) => {
    messages.push({ role: 'user', content: `The mode is ${params.modeId}.` })
    return {}
  })
  .onRequest(methods.agent.session.prompt, prompt)
  .onNotification(methods.agent.session.cancel, () => turn.abort())
  .connect(ndJsonStream(Writable.toWeb(process.stdout), Readable.toWeb(process.stdin)))
