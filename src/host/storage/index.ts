import type { StorageCommands } from '../../protocol/storage.ts'
import { createGate } from '../approvals/gate.ts'
import type { HostOptions } from '../options.ts'
import type { Worktrees } from '../worktrees/worktrees.ts'

export function storageCommands(options: HostOptions, worktrees: Worktrees): StorageCommands {
  const disk = async () => (await import('./disk.ts')).openDisk(options, worktrees)
  return {
    listStorage: async () => (await disk()).list(),
    cleanWorktree: async (order) => (await disk()).clean(order),
    async recordedUsage(conversation) {
      const gate = createGate(options)
      if (options.remote && !gate.approvals().summaries) throw gate.refusal('summariesOff')
      return (await import('../providers/recorded-usage.ts')).recordedUsage(options.env, conversation)
    },
  }
}
