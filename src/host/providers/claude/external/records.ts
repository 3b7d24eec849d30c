import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { Env } from '../../../environment/child-env.ts'
import { summarize } from '../../display.ts'
import { problemOf } from '../../failures.ts'
import { asObject, asObjects, asText, type Json, textOfBlocks } from '../../json.ts'
import { isUuid, namesIn, type Records, type Row, timeOf } from '../../transcripts/records.ts'
import { eventsOf, failureOf } from '../messages.ts'
import { product } from '../product.ts'
import { configDirOf } from './registry.ts'

type Said = Omit<Row, 'at'>

const NOTHING: Said = { events: [] }
/** What Claude Code itself writes in the person's role. */
const NOT_A_PROMPT = /^\s*<(command-name|local-command-\w+|bash-\w+|system-reminder|task-notification)>/

const projectsDirOf = (env: Env) => join(configDirOf(env), 'projects')

/**
 * Where a new conversation's transcript will be. Different folders can map to the same name, so the cwd cannot be
 * derived from it.
 */
export const expectedPath = (env: Env, cwd: string, id: string): string =>
  join(projectsDirOf(env), cwd.replace(/[^a-zA-Z0-9]/g, '-'), `${id}.jsonl`)

const tagged = (text: string, tag: string) => new RegExp(`<${tag}>([^<]*)</${tag}>`).exec(text)?.[1] ?? ''

/** Something that came in from outside the model: a prompt, a peer's message, or the news of a task's end. */
function incoming(text: string, origin: Json, isMeta: unknown): Said {
  if (origin.kind === 'peer') {
    const bare = /^Another Claude session sent a message:\n([\s\S]*)\n\nThis came from another/.exec(text)?.[1] ?? text
    return { events: [{ type: 'prompt', text: bare }], delivered: asText(origin.msg_id), turn: 'started' }
  }
  if (text.startsWith('<task-notification>')) {
    const id = tagged(text, 'task-id')
    // Commands that run in the background are tasks too, with other ids.
    return { events: id.startsWith('a') ? [{ type: 'subagent-ended', id }] : [] }
  }
  if (text.startsWith('[Request interrupted by user')) return { events: [], turn: 'ended' }
  if (isMeta || !text.trim() || NOT_A_PROMPT.test(text)) return NOTHING
  const skill =
    text.startsWith('<command-message>') && `${tagged(text, 'command-name')} ${tagged(text, 'command-args')}`.trim()
  return { events: [{ type: 'prompt', text: skill || text }], turn: 'started' }
}

const chatEvents = (json: Json, cwd: string) => eventsOf(json, cwd, '') as Row['events']

function userRow(json: Json, cwd: string): Said {
  const events = chatEvents(json, cwd)
  if (events.length === 0) {
    const text = textOfBlocks(asObject(json.message).content)
    return incoming(text, asObject(json.origin), json.isMeta || json.isCompactSummary)
  }
  const { isAsync, agentId, description } = asObject(json.toolUseResult)
  if (isAsync && agentId) {
    events.push({ type: 'subagent-started', id: asText(agentId), description: summarize(asText(description)) })
  }
  return { events }
}

function assistantRow(json: Json, cwd: string): Said {
  const { content, model } = asObject(json.message)
  if (json.isApiErrorMessage) {
    const detail = textOfBlocks(content)
    const failure = failureOf({ api_error_status: json.apiErrorStatus, result: detail }, asText(json.error))
    const problem = problemOf(product, failure, { detail, model: asText(json.requestedModel) })
    return { events: [{ type: 'failed', problem }], turn: 'ended' }
  }
  // Such as "No response requested.", which no model said.
  if (model === '<synthetic>') return NOTHING
  const calls = asObjects(content)
    .filter(({ type }) => type === 'tool_use')
    .map(({ id, name, input }) => ({ id: asText(id), name: asText(name), input }))
  return { events: chatEvents(json, cwd), calls, model: asText(model) }
}

function said(json: Json, cwd: string): Said {
  switch (json.type) {
    case 'user':
      return userRow(json, cwd)
    case 'assistant':
      return assistantRow(json, cwd)
    case 'attachment': {
      const { type, prompt, origin, isMeta } = asObject(json.attachment)
      if (type !== 'queued_command') return NOTHING
      // It joins the turn that is running.
      return { ...incoming(textOfBlocks(prompt), asObject(origin), isMeta), turn: undefined }
    }
    case 'call-started':
      return { events: [], running: asText(json.toolUseId) }
    case 'system':
      return json.subtype === 'turn_duration' ? { events: [], turn: 'ended' } : NOTHING
    case 'custom-title':
    case 'ai-title':
      return { events: [], title: asText(json.customTitle) || asText(json.aiTitle), named: 'customTitle' in json }
    case 'last-prompt':
      return { events: [], recalled: asText(json.lastPrompt) }
    default:
      return NOTHING
  }
}

export const records: Records = {
  async files(env) {
    const files = new Map<string, string>()
    const root = projectsDirOf(env)
    for (const project of await namesIn(root)) {
      for (const name of await namesIn(join(root, project))) {
        const id = name.replace(/\.jsonl$/, '')
        if (id !== name && isUuid(id)) files.set(id, join(root, project, name))
      }
    }
    return files
  },

  async find(env, id) {
    if (!isUuid(id)) return undefined
    const root = projectsDirOf(env)
    return (await namesIn(root)).map((project) => join(root, project, `${id}.jsonl`)).find((path) => existsSync(path))
  },

  matters(line, wordsOnly) {
    if (line.subarray(0, 40).includes('"api-request')) return false
    if (!wordsOnly) return true
    const marks = ['"user"', '"text"', '-title"', '"last-prompt"', '"queued_command"']
    return !line.includes('"tool_result"') && marks.some((mark) => line.includes(mark))
  },

  rowOf: (json, cwd) => ({ at: timeOf(json.timestamp), ...said(json, cwd) }),

  originOf: ({ cwd, isSidechain }) =>
    asText(cwd) ? { cwd: asText(cwd), helper: isSidechain === true, parent: '', label: '', foreign: false } : undefined,
}
