import { clip, indented, summarize } from '../../display.ts'
import { problemOf } from '../../failures.ts'
import { asObject, asObjects, asText, type Json, parseObject, textOfBlocks } from '../../json.ts'
import { type Call, type Records, type Row, timeOf } from '../../transcripts/records.ts'
import { failureOf, toolEvent } from '../items.ts'
import { product } from '../product.ts'
import { asyncQuestionsOf } from '../requests.ts'
import { allRollouts, findRollout, readNames } from './rollouts.ts'

type Said = Omit<Row, 'at'>

const NOTHING: Said = { events: [] }
/** A call's output has no flag for success, only a heading. */
const FAILED_OUTPUT = /^(Process exited with code|Exit code:) -?[1-9]|^Script failed|aborted by user|rejected by user/m

/** A rollout spells in snake case what the app-server spells in camel case. */
function camel(value: unknown): unknown {
  if (typeof value === 'string') return value.replace(/_(\w)/g, (_, letter: string) => letter.toUpperCase())
  if (typeof value !== 'object' || value === null) return value
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [camel(key), camel(inner)]))
}

const words = (type: 'prompt' | 'text', text: string): Row['events'] => (text.trim() ? [{ type, text }] : [])

function shown({ name, input }: Call): { name: string; summary: string } {
  const args = asObject(input)
  if (name === 'apply_patch') {
    const paths = Array.from(asText(input).matchAll(/^\*\*\* \w+ File: (.*)$/gm), ([, path]) => path)
    return { name: 'Edit', summary: paths.join(', ') }
  }
  const command = asText(args.cmd) || asText(args.command)
  if (command) return { name: 'Shell', summary: command }
  const [question] = asObjects(args.questions)
  return { name, summary: [input, question?.question, args.task_name, args.text].map(asText).find(Boolean) ?? '' }
}

function callRow({ call_id, name, input: text, arguments: args }: Json): Said {
  const call = { id: asText(call_id), name: asText(name), input: text ?? parseObject(asText(args)) }
  const { summary, ...named } = shown(call)
  const tool = { id: call.id, ...named, summary: summarize(summary) }
  return { events: [{ type: 'tool-started', tool, input: clip(asText(text) || indented(call.input)) }], calls: [call] }
}

/** A tool that a script has used. It is recorded only once it has ended, and has no call of its own. */
function scriptedTool(item: Json, cwd: string): Said {
  const changes = Object.entries(asObject(item.changes)).map(([path, change]) => {
    const { content, unified_diff } = asObject(change)
    return { path, kind: change, diff: content ?? unified_diff }
  })
  const served = {
    ...item,
    type: asText(item.type).replace(/^./, (letter) => letter.toLowerCase()),
    command: Array.isArray(item.command) ? item.command.at(-1) : item.command,
    aggregatedOutput: item.aggregated_output,
    changes,
  }
  return { events: [false, true].flatMap((done) => toolEvent(served, done, cwd, {}) ?? []) as Row['events'] }
}

function itemRow(item: Json, cwd: string): Said {
  switch (item.type) {
    case 'UserMessage':
      return { events: words('prompt', textOfBlocks(item.content)), delivered: asText(item.client_id) }
    case 'AgentMessage': {
      const questions = asyncQuestionsOf(item)
      const asked = questions.length > 0 ? { id: `question-${asText(item.id)}`, questions } : undefined
      return { events: words('text', textOfBlocks(item.content)), asked }
    }
    case 'SubAgentActivity': {
      const id = asText(item.agent_thread_id)
      if (item.kind === 'interacted') return NOTHING
      if (item.kind !== 'started') return { events: [{ type: 'subagent-ended', id }] }
      return { events: [{ type: 'subagent-started', id, description: labelOf(item) }] }
    }
    default:
      return asText(item.id).startsWith('exec-') ? scriptedTool(item, cwd) : NOTHING
  }
}

function failure({ message, codex_error_info }: Json): Row['events'] {
  const code = failureOf({ message, codexErrorInfo: camel(codex_error_info) })
  // The line does not name the model, so Codex's own error message is shown, which does.
  const problem = problemOf(product, code === 'modelUnknown' ? 'turnFailed' : code, { detail: asText(message) })
  return [{ type: 'failed', problem }]
}

const labelOf = ({ agent_path, agent_nickname }: Json) =>
  summarize(asText(agent_path).replace(/^.*\//, '') || asText(agent_nickname))

function said(payload: Json, cwd: string): Said {
  switch (payload.type) {
    case 'task_started':
      return { events: [], turn: 'started' }
    case 'task_complete':
      return { events: payload.error ? failure(asObject(payload.error)) : [], turn: 'ended' }
    case 'turn_aborted':
      return { events: [], turn: 'ended' }
    case 'item_completed':
      return itemRow(asObject(payload.item), cwd)
    // Rollouts from before items were recorded have these two in their place.
    case 'user_message':
      return { events: words('prompt', asText(payload.message)), delivered: asText(payload.client_id) }
    case 'agent_message':
      return { events: words('text', asText(payload.message)) }
    case 'function_call':
    case 'custom_tool_call':
      return callRow(payload)
    case 'function_call_output':
    case 'custom_tool_call_output': {
      const output = clip(textOfBlocks(payload.output))
      const ok = !FAILED_OUTPUT.test(output.split('\nOutput:\n')[0] ?? '')
      return { events: [{ type: 'tool-ended', id: asText(payload.call_id), ok, output }] }
    }
    case 'thread_settings_applied':
      return { events: [], model: asText(asObject(payload.thread_settings).model) }
    default:
      return NOTHING
  }
}

export const records: Records = {
  files: allRollouts,
  find: findRollout,
  titles: readNames,

  matters: (line, wordsOnly) =>
    !wordsOnly || ['"UserMessage"', '"AgentMessage"', '_message"'].some((mark) => line.includes(mark)),

  rowOf: ({ timestamp, payload }, cwd) => ({ at: timeOf(timestamp), ...said(asObject(payload), cwd) }),

  originOf({ type, payload }) {
    if (type !== 'session_meta') return undefined
    const meta = asObject(payload)
    const parent = asText(meta.parent_thread_id)
    const helper = Boolean(parent) || 'subagent' in asObject(meta.source) || meta.thread_source === 'thread_title'
    const [foreign, inTerminal] = [meta.originator !== 'thorp', meta.originator === 'codex-tui']
    return { cwd: asText(meta.cwd), helper, parent, label: labelOf(meta), foreign, inTerminal }
  },
}
