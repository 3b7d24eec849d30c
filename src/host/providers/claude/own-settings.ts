// A rule that allows can be outranked only by one that denies, and lists add up across Claude Code's settings files.
// So a person's settings that would widen the sandbox are not loaded, and a copy without those parts takes their place.
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { asObject, type Json, parseObject } from '../json.ts'
import type { Cli } from '../provider.ts'
import { configDirOf } from './external/registry.ts'

const textsOf = (list: unknown): string[] => (Array.isArray(list) ? list.filter((it) => typeof it === 'string') : [])

/** Rules for these open no file and no host. */
const HARMLESS = /^(mcp__|(Skill|Agent|Task)\b)/

/** In the person's own file, a path with one slash starts at that file's folder. */
const anchored = (rules: unknown, folder: string) =>
  textsOf(rules).map((rule) => rule.replace(/^(Read|Edit|Write)\(\/(?!\/)/, (_, tool) => `${tool}(/${folder}/`))

export interface OwnSettings {
  /** Whether Claude Code may load the person's settings, instructions and sub-agents by itself. */
  loads: boolean
  /** If not, these stand in for them. */
  settings: Json
  instructions: string
}

export const AS_THEY_ARE: OwnSettings = { loads: true, settings: {}, instructions: '' }

/** `allowsCommands`: Thorp's own rules allow every command anyway. */
export async function narrowedSettings({ env }: Cli, allowsCommands: boolean): Promise<OwnSettings> {
  const folder = configDirOf(env)
  const read = (name: string) => readFile(join(folder, name), 'utf8').catch(() => '')
  const { permissions, sandbox, ...rest } = parseObject((await read('settings.json')).replace(/^\ufeff/, ''))
  const { allow, additionalDirectories, deny, ask } = asObject(permissions)
  const { enabled, failIfUnavailable, autoAllowBashIfSandboxed, ...tuning } = asObject(sandbox)
  const widens = (rule: string) => !HARMLESS.test(rule) && !(allowsCommands && /^(Bash|WebSearch)\b/.test(rule))
  const loads = !textsOf(allow).some(widens) && [...textsOf(additionalDirectories), ...Object.keys(tuning)].length === 0
  if (loads) return AS_THEY_ARE
  const [network, filesystem] = [asObject(tuning.network), asObject(tuning.filesystem)]
  return {
    loads,
    instructions: await read('CLAUDE.md'),
    settings: {
      ...rest,
      permissions: {
        allow: textsOf(allow).filter((rule) => !widens(rule)),
        deny: anchored(deny, folder),
        ask: anchored(ask, folder),
      },
      sandbox: {
        allowUnsandboxedCommands: tuning.allowUnsandboxedCommands,
        credentials: tuning.credentials,
        network: { deniedDomains: network.deniedDomains, deny: network.deny, strictAllowlist: network.strictAllowlist },
        filesystem: { denyRead: filesystem.denyRead, denyWrite: filesystem.denyWrite, deny: filesystem.deny },
      },
    },
  }
}

const isPlain = (value: unknown): value is Json => typeof value === 'object' && value !== null && !Array.isArray(value)

/** Puts `over` on `under` as Claude Code does with its settings files: lists add up, and any other value is replaced. */
export function layered(under: Json, over: Json): Json {
  const merge = (below: unknown, above: unknown) => {
    if (Array.isArray(below) && Array.isArray(above)) return [...below, ...above]
    return isPlain(below) && isPlain(above) ? layered(below, above) : above
  }
  return {
    ...under,
    ...Object.fromEntries(Object.entries(over).map(([key, value]) => [key, merge(under[key], value)])),
  }
}
