import type { BillingSource } from '../../../protocol/provider.ts'
import { TOOL_SERVER } from '../../../protocol/tools.ts'
import { type Failure, problemOf } from '../failures.ts'
import { asObject, asObjects, asText, type Json } from '../json.ts'
import { TOOL_TIMEOUT_MS, type Wire } from '../provider.ts'
import { KEY_PROVIDER, product } from './product.ts'
import type { Rpc } from './rpc.ts'

function withTools(thread: Json, { url, headers }: { url: string; headers: Json }): Json {
  const config = asObject(thread.config)
  const server = {
    url,
    http_headers: headers,
    required: true,
    default_tools_approval_mode: 'approve',
    // Deferred tools are hidden until the model searches for them.
    omit_tools_from: ['deferred'],
    startup_timeout_sec: TOOL_TIMEOUT_MS / 1000,
    tool_timeout_sec: TOOL_TIMEOUT_MS / 1000,
  }
  return { ...thread, config: { ...config, mcp_servers: { ...asObject(config.mcp_servers), [TOOL_SERVER]: server } } }
}

function billingOf({ account, requiresOpenaiAuth }: Json): BillingSource | null {
  if (requiresOpenaiAuth !== true) return 'other'
  if (!account) return null
  const { type } = asObject(account)
  if (type === 'chatgpt') return 'subscription'
  return type === 'apiKey' ? 'key' : 'other'
}

/** Checks the sign-in and starts the thread, with Thorp's tools connected. */
export function handshake(
  { setup, wire, rpc }: { setup: Json; wire: Wire; rpc: Rpc },
  tools: { url: string; headers: Json },
  onThread: (id: string, model: string) => void,
) {
  const params = asObject(setup.thread)
  const abort = (failure: Failure, detail = '') => wire.abort(problemOf(product, failure, { detail }))

  function startThread(billing: BillingSource | null) {
    if (!billing) return abort('cliSignedOut')
    rpc.call('thread/start', withTools(params, tools), (result, error) => {
      if (error) return abort(/MCP server/i.test(error) ? 'toolsUnavailable' : 'cliRefused', error)
      const thread = asObject(result.thread)
      // A version that ignores `environments` would work in the session's own folder.
      if (asObjects(thread.environments)[0]?.cwd !== setup.cwd) return abort('cliRefused')
      const [id, model] = [asText(thread.id), asText(result.model)]
      wire.emit({ type: 'info', providerSessionId: id, model, billing })
      onThread(id, model)
    })
  }

  const hello = { clientInfo: { name: 'thorp', version: '1' }, capabilities: { experimentalApi: true } }
  rpc.call('initialize', hello, (_, error) => {
    if (error) return abort('cliRefused', error)
    wire.send({ method: 'initialized' })
    if (params.modelProvider === KEY_PROVIDER) startThread('key')
    // `account/read` would ask for a sign-in that such a provider never uses.
    else if (setup.needsSignIn === false) startThread('other')
    else rpc.call('account/read', {}, (account) => startThread(billingOf(account)))
  })
}
