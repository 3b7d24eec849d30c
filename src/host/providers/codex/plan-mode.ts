import { asText, type Json } from '../json.ts'
import type { Calls } from './generated.ts'
import { PROFILE } from './product.ts'

const PLAN_PROFILE = `${PROFILE}-plan`

/**
 * A permission profile, and a read-only copy of it for planning. Codex's plan mode only asks the model not to edit, so
 * the copy enforces that.
 */
export function profilesFrom(profile: Json): Json {
  const readOnly = JSON.stringify(profile, (key, value) =>
    key === '.' && value === 'write' ? 'read' : key === 'extends' ? ':read-only' : value,
  )
  return { [PROFILE]: profile, [PLAN_PROFILE]: JSON.parse(readOnly) }
}

/** Codex's plan mode. What a turn is started with holds for the turns after it too. */
export function followPlanMode() {
  let mode: 'plan' | 'default' | undefined
  let proposed = ''

  return {
    set(on: boolean) {
      mode = on ? 'plan' : 'default'
    },

    proposed: () => proposed,

    /** Gives the text of a finished item that is a plan. */
    onItem({ type, text }: Json): string {
      if (type === 'userMessage') proposed = ''
      if (type !== 'plan') return ''
      proposed = asText(text)
      return proposed
    },

    /** A mode names its own model and effort, so it is given the thread's. */
    turnSettings(model: string, effort: string): Partial<Calls['turn/start']> {
      if (!mode) return {}
      const reasoning_effort = effort || null
      return {
        permissions: mode === 'plan' ? PLAN_PROFILE : PROFILE,
        collaborationMode: { mode, settings: { model, reasoning_effort, developer_instructions: null } },
      }
    },
  }
}
