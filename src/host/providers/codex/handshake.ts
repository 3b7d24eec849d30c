import type { BillingSource } from '../../../protocol/provider.ts'
import { TOOL_SERVER } from '../../../protocol/tools.ts'
import { type Failure, problemOf } from '../failures.ts'
import { asObject, asObjects, asText, type Json } from '../json.ts'
import { type Conversation, TOOL_TIMEOUT_MS, type Wire } from '../provider.ts'
import type { Client, Then } from './client.ts'
import type { Calls } from './generated.ts'
import type { OwnSetup } from './loaded.ts'
import { KEY_PROVIDER, product } from './product.ts'

type Thread = Calls['thread/start']
type Tools = Parameters<Conversation['open']>[0]

function withTools(thread: Thread, { url, headers }: Tools): Thread {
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
  const servers = { ...(thread.config?.mcp_servers as object), [TOOL_SERVER]: server }
  return { ...thread, config: { ...thread.config, mcp_servers: servers } }
}

function billingOf({ account, requiresOpenaiAuth }: Json): BillingSource | null {
  if (requiresOpenaiAuth !== true) return 'other'
  if (!account) return null
  const { type } = asObject(account)
  if (type === 'chatgpt') return 'subscription'
  return type === 'apiKey' ? 'key' : 'other'
}

/** Checks the sign-in and starts or resumes the thread, with Thorp's tools connected. */
export function handshake(
  { setup, wire, client, own }: { setup: Json; wire: Wire; client: Client; own: OwnSetup },
  tools: Tools,
  onThread: (id: string, model: string, params: Thread, effort: string) => void,
) {
  let params = asObject(setup.thread) as Thread
  const abort = (failure: Failure, detail = '') => wire.abort(problemOf(product, failure, { detail }))

  function startThread(billing: BillingSource | null) {
    if (!billing) return abort('cliSignedOut')
    const resume = asText(setup.resume)
    const onLoaded: Then = (result, error) => {
      if (/MCP server/i.test(error)) return abort('toolsUnavailable', error)
      if (error) return abort(resume ? 'conversationGone' : 'cliRefused', error)
      const thread = asObject(result.thread)
      // A version that ignores `environments` would work in the session's own folder.
      if (!resume && asObjects(thread.environments)[0]?.cwd !== setup.cwd) return abort('cliRefused')
      const [id, model] = [asText(thread.id), asText(result.model)]
      wire.emit({ type: 'info', providerSessionId: id, model, billing })
      own.onThread(result)
      onThread(id, model, withTools(params, tools), asText(result.reasoningEffort))
    }
    own.beforeThread((hooks) => {
      params = { ...params, config: { ...params.config, ...hooks } as Thread['config'] }
      if (resume) client.resume(resume, withTools(params, tools), onLoaded)
      else client.call('thread/start', withTools(params, tools), onLoaded)
    })
  }

  client.greet((_, error) => {
    if (error) return abort('cliRefused', error)
    if (params.modelProvider === KEY_PROVIDER) startThread('key')
    // `account/read` would ask for a sign-in that such a provider never uses.
    else if (setup.needsSignIn === false) startThread('other')
    else client.call('account/read', {}, (account) => startThread(billingOf(account)))
  })
}
