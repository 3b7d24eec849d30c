import type { Command } from 'commander'
import { count } from '../arguments.ts'
import type { Cli } from '../cli.ts'
import { needsSetting } from '../command.ts'
import { shortPath } from '../output.ts'

export function addSpaceCommands(program: Command, { api, list, print }: Cli): void {
  const project = program.command('project').description('list projects, name them and put them in spaces')

  project
    .command('list')
    .description('list the projects that sessions have been seen in')
    .action(async () => {
      const [projects, spaces] = await Promise.all([api.projects.list(), api.spaces.list()])
      list(
        projects,
        {
          project: ({ name }) => name,
          space: ({ spaceId }) => spaces.find(({ id }) => id === spaceId)?.name,
          folder: ({ path }) => shortPath(path),
        },
        'No projects yet. One appears with its first session.',
      )
    })

  project
    .command('set')
    .description("change a project's name or space")
    .argument('<project>', 'its name or path')
    .hook('preAction', needsSetting)
    .option('--name <name>', 'its new name')
    .option('--space <space>', 'put it in this space')
    .option('--no-space', 'take it out of its space')
    .action(async (id: string, { name, space }: { name?: string; space?: string | false }) =>
      print(await api.projects.update({ id, name, space: space === false ? null : space }), () => 'Changed.'),
    )

  project
    .command('remove')
    .description('take a project out of the village; no file is deleted')
    .argument('<project>', 'its name or path')
    .action(async (id: string) => print(await api.projects.remove({ id }), () => 'Removed.'))

  const space = program.command('space').description('create, change and list groups of projects')

  space
    .command('list')
    .description('list the spaces, in order')
    .action(async () =>
      list(
        await api.spaces.list(),
        { space: ({ name }) => name },
        'No spaces yet. Create one: thorp space create NAME',
      ),
    )

  space
    .command('create')
    .description('create a space')
    .argument('<name>')
    .action(async (name: string) => print(await api.spaces.create({ name }), () => 'Created.'))

  space
    .command('set')
    .description('rename or move a space')
    .argument('<space>')
    .hook('preAction', needsSetting)
    .option('--name <name>', 'its new name')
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
