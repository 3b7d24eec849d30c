// Only a deny rule can override an allow rule, and Claude Code merges the lists of all its settings files. So a run
// loads none of those files, and gets a copy of each without the parts that would widen its level.
import { asObject, asTexts, type Json } from '../json.ts'
import { exactly } from './rules.ts'

/** Rules for these open no file and no host. */
const HARMLESS = /^(mcp__|(Skill|Agent|Task)\b)/

/** In a rule, a path with one leading slash is relative to the folder that its settings file belongs to. */
const anchored = (rules: unknown, folder: string) =>
  asTexts(rules).map((rule) => rule.replace(/^(Read|Edit|Write)\(\/(?!\/)/, (_, tool) => `${tool}(${exactly(folder)}/`))

/** The parts of a settings file that only forbid or ask. */
export function guardsOf({ permissions, sandbox }: Json, folder: string): Json {
  const { deny, ask } = asObject(permissions)
  const { allowUnsandboxedCommands, ...tuning } = asObject(sandbox)
  const [network, filesystem] = [asObject(tuning.network), asObject(tuning.filesystem)]
  const guards = {
    permissions: { deny: anchored(deny, folder), ask: anchored(ask, folder) },
    sandbox: {
      allowUnsandboxedCommands: allowUnsandboxedCommands === false ? false : undefined,
      network: {
        deniedDomains: network.deniedDomains,
        deny: network.deny,
        strictAllowlist: network.strictAllowlist === true || undefined,
      },
      filesystem: { denyRead: filesystem.denyRead, denyWrite: filesystem.denyWrite, deny: filesystem.deny },
    },
  }
  return JSON.parse(JSON.stringify(guards))
}

/** A settings file without its hooks, and without whatever opens a file, a host or a command. */
export function narrowed(settings: Json, folder: string): Json {
  const { permissions, sandbox, hooks: _, ...rest } = settings
  const allow = asTexts(asObject(permissions).allow).filter((rule) => HARMLESS.test(rule))
  const { credentials } = asObject(sandbox)
  return layered(
    rest,
    guardsOf(settings, folder),
    { permissions: { allow } },
    credentials ? { sandbox: { credentials } } : {},
  )
}

/** For a level that never asks. Its tool list and its own deny rules restrict it, so the person's rules can stay. */
export function unnarrowed({ hooks: _, ...settings }: Json, folder: string): Json {
  const permissions = asObject(settings.permissions)
  const rules = ['allow', 'deny', 'ask'].map((name) => [name, anchored(permissions[name], folder)])
  return { ...settings, permissions: { ...permissions, ...Object.fromEntries(rules) } }
}

const isPlain = (value: unknown): value is Json => typeof value === 'object' && value !== null && !Array.isArray(value)

function merge(below: unknown, above: unknown): unknown {
  if (Array.isArray(below) && Array.isArray(above)) return [...below, ...above]
  if (!isPlain(below) || !isPlain(above)) return above
  return {
    ...below,
    ...Object.fromEntries(Object.entries(above).map(([key, value]) => [key, merge(below[key], value)])),
  }
}

/**
 * Merges settings in order, as Claude Code does with its files: lists are concatenated, and other values are replaced.
 */
export const layered = (...layers: Json[]): Json => layers.reduce((all, layer) => merge(all, layer) as Json, {})
