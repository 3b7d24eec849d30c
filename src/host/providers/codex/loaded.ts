import { relative } from 'node:path'
import { type Invocation, nameAmong, type SetupItem } from '../../../protocol/own-setup.ts'
import { TOOL_SERVER } from '../../../protocol/tools.ts'
import { isUnder } from '../../os/paths.ts'
import { summarize } from '../display.ts'
import { asObject, asObjects, asText, asTexts, type Json } from '../json.ts'
import { followLoaded } from '../own-setup/loaded.ts'
import { hookName, itemOf } from '../own-setup/programs.ts'
import type { Wire } from '../provider.ts'
import type { Client } from './client.ts'

const listed = ({ data }: Json, key: string) => asObjects(data).flatMap((entry) => asObjects(entry[key]))

/** The skills in an answer to `skills/list`, without Codex's own. */
export const skillsIn = (answer: Json): Json[] =>
  listed(answer, 'skills').filter(({ enabled, scope }) => enabled !== false && scope !== 'system')

/** Codex takes a hook's approval for the person's. */
const approves = ({ eventName, source, isManaged }: Json) =>
  eventName === 'permissionRequest' && source !== 'project' && !isManaged

function hookItem(hook: Json): SetupItem {
  const event = asText(hook.eventName).replace(/^./, (letter) => letter.toUpperCase())
  const runs = hook.enabled !== false && ['trusted', 'managed'].includes(asText(hook.trustStatus))
  const leftOut = runs ? (approves(hook) ? 'approves' : undefined) : 'disabled'
  return itemOf('hook', hookName(event, asText(hook.command) || asText(hook.handlerType)), leftOut)
}

/** Follows what Codex says that it has loaded. */
export function followOwnSetup(setup: Json, wire: Wire, client: Client) {
  const note = followLoaded(setup, wire)
  const cwds = [asText(asObject(setup.thread).cwd)]
  let skills: string[] = []
  return {
    /** Gives the thread's settings for hooks. Those in its project folder are Thorp's own copies, so they are trusted. */
    beforeThread(then: (config: Json) => void) {
      if (!setup.ownSetup) return then({})
      client.call('skills/list', { cwds: [...cwds, asText(setup.cwd)] }, (answer) => {
        skills = skillsIn(answer).map(({ name }) => asText(name))
        const plugins = skillsIn(answer).flatMap(({ pluginId }) => asText(pluginId) || [])
        note([...skills.map((name) => itemOf('skill', name)), ...plugins.map((name) => itemOf('plugin', name))])
        client.call('hooks/list', { cwds }, (found) => {
          const hooks = listed(found, 'hooks')
          note(hooks.filter(({ source }) => source !== 'project').map(hookItem))
          const states = hooks.flatMap((hook) => {
            if (hook.source === 'project') return [[hook.key, { trusted_hash: hook.currentHash }]]
            return approves(hook) ? [[hook.key, { enabled: false }]] : []
          })
          then(states.length > 0 ? { hooks: { state: Object.fromEntries(states) } } : {})
        })
      })
    },

    onThread({ instructionSources }: Json) {
      const worktree = asText(setup.worktree)
      const names = asTexts(instructionSources).map((path) =>
        isUnder(worktree, path) ? relative(worktree, path) : path,
      )
      note(names.map((name) => itemOf('instructions', name)))
    },

    onNotification(method: string, { name, status, error }: Json) {
      if (method !== 'mcpServer/startupStatus/updated' || name === TOOL_SERVER) return
      const item = itemOf('server', asText(name))
      if (status === 'failed') note([{ ...item, leftOut: 'failed', detail: summarize(asText(error)) }])
      else if (status === 'ready') note([item])
    },

    /** The owner's `$name`, as the input of a turn. Codex expands nothing else. */
    inputOf(invocation?: Invocation): string[] {
      const name = invocation && nameAmong(skills, invocation.name)
      return name ? [`$${name} ${invocation.args}`.trim()] : []
    },
  }
}

export type OwnSetup = ReturnType<typeof followOwnSetup>
