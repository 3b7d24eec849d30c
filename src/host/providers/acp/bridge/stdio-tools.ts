// Thorp's tools for an agent that knows only MCP servers that it starts itself.
import { type IncomingMessage, request } from 'node:http'
import { text } from 'node:stream/consumers'
import type { McpServerStdio } from '@agentclientprotocol/sdk'
import { TOOL_SERVER } from '../../../../protocol/tools.ts'
import { parseObject } from '../../json.ts'
import type { ToolsAddress } from '../frames.ts'
import { onLines, writeLine } from './lines.ts'

export const TOOLS_FLAG = '--tools'
/** The address holds the session's token, and a command line can be read by every user. */
const ADDRESS_VARIABLE = 'THORP_TOOLS'

export const stdioServer = (tools: ToolsAddress): McpServerStdio => ({
  name: TOOL_SERVER,
  command: process.execPath,
  args: [process.argv[1] ?? '', TOOLS_FLAG],
  env: [{ name: ADDRESS_VARIABLE, value: JSON.stringify(tools) }],
})

/** Gives the messages that come back. `fetch` would give up on a call that is held while Thorp is down. */
async function post({ url, headers }: ToolsAddress, message: string): Promise<string[]> {
  const json = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' }
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    request(url, { method: 'POST', headers: { ...headers, ...json }, agent: false }, resolve)
      .on('error', reject)
      .end(message)
  })
  const body = await text(response)
  if ((response.statusCode ?? 0) >= 400) throw new Error(`Thorp answered with status ${response.statusCode}. ${body}`)
  const isStream = response.headers['content-type']?.startsWith('text/event-stream')
  const messages = isStream ? body.split('\n').map((line) => (line.startsWith('data:') ? line.slice(5) : '')) : [body]
  return messages.map((line) => line.trim()).filter(Boolean)
}

export function relayTools(): void {
  const address: ToolsAddress = JSON.parse(process.env[ADDRESS_VARIABLE] ?? '')
  onLines(async (line) => {
    try {
      for (const reply of await post(address, line)) writeLine(reply)
    } catch (cause) {
      const { id } = parseObject(line)
      const error = { code: -32603, message: String(cause) }
      if (id !== undefined) writeLine(JSON.stringify({ jsonrpc: '2.0', id, error }))
    }
  })
}
