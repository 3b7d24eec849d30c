import type { StorageCommands } from '../../protocol/storage.ts'
import type { HostOptions } from '../options.ts'
import type { Tasks } from '../tasks/tasks.ts'

export function storageCommands(options: HostOptions, tasks: Tasks): StorageCommands {
  const disk = async () => (await import('./disk.ts')).openDisk(options, tasks)
  return {
    listStorage: async () => (await disk()).list(),
    cleanWorktree: async (order) => (await disk()).clean(order),
    async recordedUsage(conversation) {
      const { recordedCharges, usageOf } = await import('../providers/recorded-usage.ts')
      return usageOf(await recordedCharges(options.env, conversation))
    },
  }
}
