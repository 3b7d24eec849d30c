import type { StorageCommands } from '../../protocol/storage.ts'
import type { HostOptions } from '../options.ts'
import { recordedCharges, usageOf } from '../providers/recorded-usage.ts'
import type { Tasks } from '../tasks/tasks.ts'

export function storageCommands(options: HostOptions, tasks: Tasks): StorageCommands {
  const disk = async () => (await import('./disk.ts')).openDisk(options, tasks)
  return {
    listStorage: async () => (await disk()).list(),
    cleanWorktree: async (order) => (await disk()).clean(order),
    async recordedUsage(conversation) {
      return usageOf(await recordedCharges(options.env, conversation))
    },
  }
}
