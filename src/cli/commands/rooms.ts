import type { Command } from 'commander'
import type { Cli } from '../cli.ts'

export function addRoomCommands(program: Command, { api, print }: Cli): void {
  const group = program.command('room').description('stop and resume a project room')

  group
    .command('stop')
    .description('stop its runs; nothing wakes until a member resumes')
    .argument('<channel>')
    .action(async (channel: string) => {
      const room = await api.rooms.stop({ channel })
      print(room, () => `#${room.name} is stopped. To go on: thorp room resume ${room.name}`)
    })

  group
    .command('resume')
    .description('let its agents be woken again')
    .argument('<channel>')
    .action(async (channel: string) => {
      const room = await api.rooms.resume({ channel })
      print(room, () => `#${room.name} is running.`)
    })
}
