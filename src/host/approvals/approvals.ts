import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import * as z from 'zod'
import { ProblemError } from '../../protocol/problem.ts'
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
})

/** What a machine's owner has allowed one hub. No hub can change it: only a command on the machine writes the file. */
export type Approvals = z.output<typeof schema>

export const approvalsFileIn = (stateDir: string) => join(stateDir, 'approvals.json')

export const noApprovals = (): Approvals => schema.parse({})

export function readApprovals(stateDir: string): Approvals {
  const file = approvalsFileIn(stateDir)
  try {
    return schema.parse(readJsonFile(file) ?? {})
  } catch {
    throw new ProblemError('approvalsUnreadable', { file })
  }
}

export function writeApprovals(stateDir: string, approvals: Approvals): void {
  mkdirSync(stateDir, { recursive: true, mode: 0o700 })
  replaceFile(approvalsFileIn(stateDir), `${JSON.stringify(approvals, null, 2)}\n`)
}
