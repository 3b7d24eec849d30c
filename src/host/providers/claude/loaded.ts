import type { Prompt } from '../../../protocol/link.ts'
import { nameAmong, type SetupItem } from '../../../protocol/own-setup.ts'
import { TOOL_SERVER } from '../../../protocol/tools.ts'
import { asObject, asObjects, asText, type Json } from '../json.ts'
import { followLoaded } from '../own-setup/loaded.ts'
import { itemOf } from '../own-setup/programs.ts'
import type { Wire } from '../provider.ts'

const BUILT_IN_AGENTS = ['claude', 'general-purpose', 'Explore', 'Plan', 'statusline-setup', 'claude-code-guide']
const BEGIN = 'Please work on the request above.'

const namesOf = (list: unknown) => asObjects(list).map(({ name }) => asText(name))

/** The skills and commands in the answer to `initialize`, without Claude Code's own, such as `/clear`. */
export const skillsIn = ({ commands }: Json): Json[] => asObjects(commands).filter(({ builtin }) => !builtin)

function serverItem({ name, status }: Json): SetupItem {
  const item = itemOf('server', asText(name), status === 'disabled' ? 'disabled' : undefined)
  if (status === 'needs-auth') return { ...item, leftOut: 'failed', detail: status }
  return status === 'failed' ? { ...item, leftOut: 'failed' } : item
}

/** Tracks what Claude Code says that it has loaded, and words a prompt so that it can use that. */
export function followOwnSetup(setup: Json, wire: Wire) {
  const note = followLoaded(setup, wire)
  let skills: string[] = []
  return {
    receive(message: Json) {
      const { request_id, response } = asObject(message.response)
      if (request_id === 'initialize' && setup.ownSetup) {
        skills = namesOf(skillsIn(asObject(response)))
        const agents = namesOf(asObject(response).agents).filter((name) => !BUILT_IN_AGENTS.includes(name))
        note([...skills.map((name) => itemOf('skill', name)), ...agents.map((name) => itemOf('agent', name))])
      }
      if (message.type !== 'system' || message.subtype !== 'init') return
      const plugins = asObjects(message.plugins).filter(({ source }) => !asText(source).endsWith('@builtin'))
      const servers = asObjects(message.mcp_servers).filter(({ name }) => name !== TOOL_SERVER)
      note(
        setup.ownSetup ? [...namesOf(plugins).map((name) => itemOf('plugin', name)), ...servers.map(serverItem)] : [],
      )
    },

    /**
     * Claude Code acts on `/name` and `@path` in a message's last text, unless that is `client_composed`. Such a message
     * also comes without the list of skills, so with the person's set-up the last text is their command or Thorp's words.
     */
    messageOf({ context, request, invocation }: Prompt): Json {
      const name = invocation && nameAmong(skills, invocation.name)
      const last = name ? `/${name} ${invocation.args}`.trim() : BEGIN
      const texts = [context, request, setup.ownSetup ? last : ''].filter((text) => text.trim())
      const message = { role: 'user', content: texts.map((text) => ({ type: 'text', text })) }
      return { type: 'user', ...(!setup.ownSetup && { client_composed: true }), message }
    },
  }
}
