import type { Command } from 'commander'
import { count } from '../arguments.ts'
import type { Cli } from '../cli.ts'
import { table } from '../output.ts'

export function addSpaceCommands(program: Command, { api, print }: Cli): void {
  const project = program.command('project').description('list projects, name them and put them into spaces')

  project
    .command('list')
    .description('list the projects that sessions have been seen in')
    .action(async () => {
      const [projects, spaces] = await Promise.all([api.projects.list(), api.spaces.list()])
      const rows = projects.map(({ name, path, spaceId }) => [
        name,
        spaces.find(({ id }) => id === spaceId)?.name ?? '',
        path,
      ])
      print(projects, () => table(rows) || 'No projects yet. One appears with its first session.')
    })

  project
    .command('set')
    .description("change a project's name or space")
    .argument('<project>', 'its name or path')
    .option('--name <name>')
    .option('--space <space>')
    .option('--no-space', 'take it out of its space')
    .action(async (id: string, { name, space }: { name?: string; space?: string | false }) =>
      print(await api.projects.update({ id, name, space: space === false ? null : space }), () => 'Changed.'),
    )

  const space = program.command('space').description('create, change and list spaces, which group projects')

  space
    .command('list')
    .description('list the spaces, in order')
    .action(async () => {
      const spaces = await api.spaces.list()
      print(
        spaces,
        () => spaces.map(({ name }) => name).join('\n') || 'No spaces yet. Create one: thorp space create NAME',
      )
    })

  space
    .command('create')
    .description('create a space')
    .argument('<name>')
    .action(async (name: string) => print(await api.spaces.create({ name }), () => 'Created.'))

  space
    .command('set')
    .description('rename or move a space')
    .argument('<space>')
    .option('--name <name>')
    .option('--place <n>', '1 is the first', count)
    .action(async (id: string, { name, place }: { name?: string; place?: number }) =>
      print(await api.spaces.update({ id, name, position: place && place - 1 }), () => 'Changed.'),
    )

  space
    .command('delete')
    .description('delete a space; its projects stay')
    .argument('<space>')
    .action(async (id: string) => print(await api.spaces.delete({ id }), () => 'Deleted.'))
}
