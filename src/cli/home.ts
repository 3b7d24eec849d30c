import { join, resolve } from 'node:path'
import envPaths from 'env-paths'

/** The data folder and what lies in it. */
export function homeOf(env: NodeJS.ProcessEnv) {
  const root = resolve(env.THORP_HOME || envPaths('thorp', { suffix: '' }).data)
  const privateDir = join(root, 'private')
  return {
    root,
    privateDir,
    worktreesDir: join(root, 'worktrees'),
    log: join(root, 'thorp.log'),
    database: join(privateDir, 'thorp.db'),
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
}
