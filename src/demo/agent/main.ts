// The demo's agent: it speaks ACP on its standard streams, and plays scenes instead of asking a model.
import { randomUUID } from 'node:crypto'
import { Readable, Writable } from 'node:stream'
import { agent, type McpServer, methods, ndJsonStream, PROTOCOL_VERSION } from '@agentclientprotocol/sdk'
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client'
import { TOOL_SERVER } from '../../protocol/tools.ts'
import { chooseSteps } from './choose.ts'
import { play } from './play.ts'

async function post(servers: McpServer[], input: Record<string, unknown>) {
  const server = servers.find(({ name }) => name === TOOL_SERVER)
  if (!server || !('url' in server)) throw new Error('The scripted agent was not given Thorp’s tools.')
  const headers = Object.fromEntries(server.headers.map(({ name, value }) => [name, value]))
  const tools = new Client({ name: 'scripted', version: '1' })
  await tools.connect(new StreamableHTTPClientTransport(new URL(server.url), { requestInit: { headers } }))
  await tools.callTool({ name: 'channel_post', arguments: input }).finally(() => tools.close())
}

function serveOneSession() {
  const { initialize, session } = methods.agent
  let [cwd, servers, turn] = ['', [] as McpServer[], new AbortController()]
  agent({ name: 'scripted' })
    .onRequest(initialize, () => ({
      protocolVersion: PROTOCOL_VERSION,
      agentCapabilities: { mcpCapabilities: { http: true } },
    }))
    .onRequest(session.new, ({ params }) => {
      ;[cwd, servers] = [params.cwd, params.mcpServers]
      return { sessionId: randomUUID() }
    })
    .onRequest(session.prompt, async ({ params: { sessionId, prompt }, client }) => {
      turn = new AbortController()
      const { signal } = turn
      const text = prompt.map((block) => (block.type === 'text' ? block.text : '')).join('\n')
      try {
        await play(chooseSteps(text, cwd), { client, sessionId, cwd, signal, post: (input) => post(servers, input) })
      } catch (error) {
        if (!signal.aborted) throw error
      }
      return { stopReason: signal.aborted ? 'cancelled' : 'end_turn' }
    })
    .onNotification(session.cancel, () => turn.abort())
    .connect(ndJsonStream(Writable.toWeb(process.stdout), Readable.toWeb(process.stdin) as ReadableStream<Uint8Array>))
}

serveOneSession()
