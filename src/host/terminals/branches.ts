import { appendFile, readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { parseObject } from '../providers/json.ts'

/** A branch that Thorp made. */
export interface MadeBranch {
  root: string
  commonGitDir: string
  branch: string
  /** Commits and refs whose history is not its own work. */
  elsewhere: string[]
}

/** The branches of terminal sessions outlive their worktrees and records, so they are listed apart. */
const fileIn = (privateDir: string) => join(privateDir, 'terminal-branches.jsonl')

/** Each entry starts on a new line, even after one that a full disk has cut short. */
export const noteBranch = (privateDir: string, made: MadeBranch): Promise<void> =>
  appendFile(fileIn(privateDir), `\n${JSON.stringify(made)}\n`, { mode: 0o600, flush: true })

export async function readBranches(privateDir: string): Promise<MadeBranch[]> {
  const lines = (await readFile(fileIn(privateDir), 'utf8').catch(() => '')).split('\n')
  return lines.map(parseObject).filter(({ branch }) => branch) as unknown as MadeBranch[]
}
