/** Hub to host, about the worktrees on its disk. */
export type StorageCommands = Record<never, never>
