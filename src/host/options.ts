export interface HostOptions {
  /** Holds the other two folders. */
  dataDir: string
  /** Holds tokens and records; agents' policies deny it. */
  privateDir: string
  worktreesDir: string
  keeperPath: string
  env: NodeJS.ProcessEnv
}
