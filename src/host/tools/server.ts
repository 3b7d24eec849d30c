import { createMcpHandler, McpServer, type ServerContext } from '@modelcontextprotocol/server'
import type { RelayedCall, RelayedReply } from '../../protocol/keeper.ts'
import type { ToolName } from '../../protocol/tool-policy.ts'
import { TOOL_SERVER, type ToolInput, type ToolResult, tools } from '../../protocol/tools.ts'

type NamedInput = { [Name in ToolName]: { name: Name; input: ToolInput<Name> } }[ToolName]

/** `meta` is the call's `_meta`, in which each provider says who is calling. */
export type ToolRunner = (call: NamedInput, meta: Record<string, unknown>) => Promise<ToolResult>

function createServer(shown: ToolName[], run: ToolRunner): McpServer {
  // With a list that never changes, no client opens a stream to hear of changes.
  const server = new McpServer({ name: TOOL_SERVER, version: '1' }, { capabilities: { tools: { listChanged: false } } })
  for (const name of shown) {
    const { description, readOnly, input } = tools[name]
    const config = { description, inputSchema: input, annotations: { readOnlyHint: readOnly } }
    server.registerTool(name, config, async (given: unknown, { mcpReq }: ServerContext) => {
      const { text, isError } = await run({ name, input: given } as NamedInput, mcpReq._meta ?? {})
      return { content: [{ type: 'text' as const, text }], isError }
    })
  }
  return server
}

/** Answers one call that has passed the guard. No state is kept between calls, so a restart loses none. */
export async function answerMcp(
  { id, method, path, headers, body }: RelayedCall,
  shown: ToolName[],
  run: ToolRunner,
): Promise<RelayedReply> {
  const handler = createMcpHandler(() => createServer(shown, run))
  try {
    const response = await handler.fetch(new Request(`http://${headers.host}${path}`, { method, headers, body }))
    const text = await response.text()
    return { type: 'reply', id, status: response.status, headers: Object.fromEntries(response.headers), body: text }
  } finally {
    await handler.close()
  }
}
