import type { StorageCommands } from '../../protocol/storage.ts'
import type { HostOptions } from '../options.ts'
import type { Worktrees } from '../worktrees/worktrees.ts'

export const storageCommands = (_options: HostOptions, _worktrees: Worktrees): StorageCommands => ({})
