import { dirname, resolve } from 'node:path'
import type { Edge } from '../../../protocol/session-events.ts'
import { isUnder } from '../../os/paths.ts'
import { asObject, asText, type Json } from '../json.ts'

const ACCESS: Record<string, 'read' | 'write'> = {
  Read: 'read',
  Grep: 'read',
  Glob: 'read',
  Edit: 'write',
  Write: 'write',
  NotebookEdit: 'write',
}

/** Which limit of the sandbox a `can_use_tool` request would cross, if any. */
export function edgeOf(request: Json, setup: Json): Edge | undefined {
  const [tool, input, worktree] = [asText(request.tool_name), asObject(request.input), asText(setup.worktree)]
  if (tool === 'SandboxNetworkAccess') return { type: 'host', host: asText(input.host).toLowerCase() }
  if (tool === 'WebFetch' && URL.canParse(asText(input.url))) {
    return { type: 'host', host: new URL(asText(input.url)).hostname }
  }
  if (tool === 'Bash') return setup.confined && input.dangerouslyDisableSandbox ? { type: 'outside' } : undefined
  const access = ACCESS[tool]
  if (!access) return undefined
  const file = asText(input.file_path) || asText(input.notebook_path)
  const folder = file ? dirname(resolve(worktree, file)) : resolve(worktree, asText(input.path))
  // Claude Code raises a safety check for a link that points elsewhere, and for a file that is run outside any sandbox.
  if (request.decision_reason_type === 'safetyCheck' || request.blocked_path) return { type: 'outside' }
  if (!isUnder(worktree, folder)) return { type: 'folder', folder, access }
  return request.decision_reason_type === 'workingDir' ? { type: 'outside' } : undefined
}
