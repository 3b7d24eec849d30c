import { join, resolve } from 'node:path'
import type { Membership } from '../protocol/team.ts'
import { usualDataDir, workDirOf } from '../system/data-folder.ts'

/** The data folder and what lies in it. */
export function homeOf(env: NodeJS.ProcessEnv) {
  const root = resolve(env.THORP_HOME || usualDataDir())
  const workDir = workDirOf(root)
  const privateDir = join(root, 'private')
  return {
    root,
    privateDir,
    worktreesDir: join(workDir, 'worktrees'),
    /** The records and worktrees of the hub that this machine has joined. */
    teamDir: join(privateDir, 'team'),
    teamWorktreesDir: join(workDir, 'team-worktrees'),
    joined: join(privateDir, 'team', 'hub.json'),
    log: join(root, 'thorp.log'),
    database: join(privateDir, 'thorp.db'),
    /** A copy of each build that has run here lately. */
    code: join(privateDir, 'code'),
    lock: join(privateDir, 'lock.db'),
    /** Where the running Thorp is, and the token for it. */
    address: join(privateDir, 'address.json'),
  }
}

export type Home = ReturnType<typeof homeOf>

export interface Address {
  url: string
  pid: number
  token: string
  builtAt?: number
}

export type Joined = Membership & { url: string }
