import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import * as z from 'zod'
import { ProblemError } from '../../protocol/problem.ts'
import { powers } from '../../protocol/team.ts'
import { readJsonFile } from '../../system/json-file.ts'
import { replaceFile } from '../../system/replace-file.ts'

const schema = z.object({
  /** This machine's clone for each channel, by the channel's name. */
  repos: z.record(z.string(), z.string()).default({}),
  /** Setup commands and the commands of ACP agents, word for word. */
  commands: z.array(z.string()).default([]),
  trusted: z.array(z.string()).default([]),
  summaries: z.boolean().default(true),
  terminals: z.boolean().default(false),
  /** What the sandbox may reach and read for a hub that this machine has joined. */
  hosts: z.array(z.string()).default([]),
  folders: z.array(z.string()).default([]),
  /** By folder, the branches besides the default one on which a setup command may run. */
  bases: z.record(z.string(), z.array(z.string())).default({}),
  /** A machine that joined before it could choose has none, and trusts its hub with everything until its owner answers. */
  trustedWith: z.array(z.enum(powers)).optional(),
  askedAboutSetup: z.boolean().default(false),
})

/** What a machine's owner has allowed one hub. No hub can change it: only the owner's word on the machine writes the file. */
export type Approvals = z.output<typeof schema>

export const approvalsFileIn = (stateDir: string) => join(stateDir, 'approvals.json')

export const noApprovals = (): Approvals => schema.parse({ trustedWith: [] })

export function readApprovals(stateDir: string): Approvals {
  const file = approvalsFileIn(stateDir)
  try {
    return schema.parse(readJsonFile(file) ?? noApprovals())
  } catch {
    throw new ProblemError('approvalsUnreadable', { file })
  }
}

export function writeApprovals(stateDir: string, approvals: Approvals): void {
  mkdirSync(stateDir, { recursive: true, mode: 0o700 })
  replaceFile(approvalsFileIn(stateDir), `${JSON.stringify(approvals, null, 2)}\n`)
}

export function changeApprovalsIn(stateDir: string, change: (before: Approvals) => Partial<Approvals>): Approvals {
  const before = readApprovals(stateDir)
  const changed = Object.entries({ ...before, ...change(before) })
  const approvals = schema.parse(
    Object.fromEntries(changed.map(([name, value]) => [name, Array.isArray(value) ? [...new Set(value)] : value])),
  )
  writeApprovals(stateDir, approvals)
  return approvals
}

export const powersOf = ({ trustedWith }: Approvals) => trustedWith ?? [...powers]
