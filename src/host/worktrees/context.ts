import type { Locks } from '../../protocol/locks.ts'
import type { Env } from '../environment/child-env.ts'
import type { Forges } from '../forges/index.ts'
import type { Git } from '../git/git.ts'
import type { Remotes } from '../git/remotes.ts'
import type { Secrets } from '../secrets/known.ts'
import type { Progress, Report } from './progress.ts'
import type { Change, Records } from './records.ts'

/** What the parts of the git side share. */
export interface Context {
  /** The folder that holds the worktrees and their stores. */
  dir: string
  /** The folder that no sandbox may read. */
  privateDir: string
  /** The environment for children. */
  env: Env
  signal: AbortSignal
  git: Git
  records: Records
  remotes: Remotes
  forges: Forges
  secrets: Secrets
  locks: Locks
  /** Runs a job in the background after a delay. Nobody hears of its failure. */
  later(delayMs: number, job: () => Promise<unknown>): void
  /** The ignored files that the person has chosen for each worktree of the checkout `root`. */
  chosenFiles(root: string): string[]
  /** Whether a push to a change's branch, which the remote may have already, is held for the owner. */
  guardsBranch(change: Change, exists: boolean): boolean
  setupTimeoutMs: number
  progress: Progress
  /** Set for work that nobody waits for, whose heavy programs then leave the processor to others. */
  lowPriority?: boolean
  /** Set for a setup that somebody waits for. */
  report?: Report
}
