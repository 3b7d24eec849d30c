import { dirname, resolve } from 'node:path'
import { TOOL_SERVER } from '../../../protocol/tools.ts'
import { problemOf } from '../failures.ts'
import { asObject, asText, type Json } from '../json.ts'
import { planRequest, WHILE_PLANNING } from '../planning.ts'
import { TOOL_TIMEOUT_MS, type Wire } from '../provider.ts'
import { product } from './product.ts'
import { fileOf } from './requests.ts'

const HOOK = 'thorp-planning'
/** One command with plain words, which can neither change a file nor start another program. */
const ONLY_READS = /^(?!.*--(out|ext))(ls|cat|head|tail|wc|grep|pwd|git (status|log|diff|show))( [\w ./:=@~^,-]*)?$/
const NO_PLAN = 'There is no plan file. Write the whole plan as your last message instead, and end your turn.'

interface Line {
  control(id: string, request: Json): void
  respond(response: Json): void
}

/**
 * Claude Code's plan mode. That still runs any command that a rule or the sandbox allows, so a hook holds those back.
 * A hook that the client answers works even while all others are turned off.
 */
export function followPlanMode(setup: Json, wire: Wire, { control, respond }: Line) {
  let [planning, approved, count] = [false, false, 0]

  const reply = (request_id: string, response: Json) => respond({ subtype: 'success', request_id, response })
  const setHooks = (name: string, hooks: Json[]) =>
    control(`${name}-${++count}`, { subtype: 'initialize', hooks: { PreToolUse: hooks } })
  const setMode = (mode: string) => control(`mode-${++count}`, { subtype: 'set_permission_mode', mode })

  function verdictOn({ tool_input }: Json): Json {
    if (!planning || ONLY_READS.test(asText(asObject(tool_input).command))) return {}
    const decision = { permissionDecision: 'deny', permissionDecisionReason: WHILE_PLANNING }
    return { hookSpecificOutput: { hookEventName: 'PreToolUse', ...decision } }
  }

  /** The answer to a request that no person need see. */
  function answerTo({ subtype, callback_id, tool_name, input, decision_reason_type }: Json): Json | undefined {
    const tool = asText(tool_name)
    if (subtype === 'hook_callback') return callback_id === HOOK ? verdictOn(asObject(input)) : undefined
    if (!planning) return undefined
    if (tool === 'ExitPlanMode')
      return asText(asObject(input).plan).trim() ? undefined : { behavior: 'deny', message: NO_PLAN }
    // A rule that asks about every edit asks about the plan's own file too.
    const isPlanFile = dirname(resolve('/', fileOf({ tool_name, input }))) === setup.plans
    if (isPlanFile || tool.startsWith(`mcp__${TOOL_SERVER}__`)) return { behavior: 'allow', updatedInput: input }
    return decision_reason_type === 'mode' ? { behavior: 'deny', message: WHILE_PLANNING } : undefined
  }

  return {
    set(on: boolean) {
      planning = on
      const hook = { matcher: 'Bash', hookCallbackIds: [HOOK], timeout: TOOL_TIMEOUT_MS / 1000 }
      setHooks(on ? 'guard' : 'unguard', on ? [hook] : [])
      // An approved ExitPlanMode goes back to the earlier mode by itself.
      if (on || !approved) setMode(on ? 'plan' : asText(setup.mode) || 'manual')
      approved = false
    },

    /** Says whether the request has been answered. */
    answers(id: string, request: Json): boolean {
      const answer = answerTo(request)
      if (answer) reply(id, answer)
      return answer !== undefined
    },

    requestOf: (id: string, { tool_name, input }: Json) =>
      planning && tool_name === 'ExitPlanMode' && planRequest(id, asText(asObject(input).plan)),

    noteApproval({ tool_name }: Json) {
      approved ||= tool_name === 'ExitPlanMode'
    },

    /** Without the mode or the hook it could edit, so the session ends. */
    onResponse({ request_id, response, error }: Json) {
      const id = asText(request_id)
      const failed = id.startsWith('guard-')
        ? asObject(response).hooks_applied !== true
        : id.startsWith('mode-') && error
      if (failed) wire.abort(problemOf(product, 'noPlanMode', { detail: asText(error) }))
    },
  }
}
