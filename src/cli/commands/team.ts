import type { Command } from 'commander'
import { type Device, grantableRoles, type Invitation } from '../../protocol/team.ts'
import { choice, stopRunsOption } from '../arguments.ts'
import type { Cli } from '../cli.ts'
import { table } from '../output.ts'

type Role = { role: Invitation['role'] }

const day = (time: number) => new Date(time).toLocaleDateString()

function addDeviceCommands(group: Command, kind: Device['kind'], { api, print }: Cli): void {
  group
    .command('list')
    .description('list them')
    .action(async () => {
      const devices = (await api.devices.list()).filter((device) => device.kind === kind)
      print(
        devices,
        () => table(devices.map(({ id, name, usedAt }) => [id, name, `last used ${day(usedAt)}`])) || 'There are none.',
      )
    })

  group
    .command('revoke')
    .description('end one at once')
    .argument('<id>')
    .action(async (id: string) => {
      await api.devices.revoke({ id })
      print({ id }, () => 'Revoked.')
    })
}

export function addTeamCommands(program: Command, cli: Cli): void {
  const { api, print } = cli

  program
    .command('invite')
    .description('make a single-use link for a new person')
    .argument('<name>')
    .addOption(choice('--role <role>', 'default: member', grantableRoles))
    .option('--again', 'for a member with no machine who has lost every device')
    .action(async (name: string, options: Partial<Role> & { again?: boolean }) => {
      const invitation = await api.people.invite({ name, ...options })
      const { url, expiresAt } = invitation
      const near = url.startsWith('http:') ? '\nIt works only on this machine, until THORP_PUBLIC_URL is set.' : ''
      const owner = (await api.people.list()).find(({ id }) => id === invitation.invitedBy)
      const unnamed = owner?.name === 'You' ? '\nOthers see you as "You". To change that: thorp people rename NAME' : ''
      print(
        invitation,
        () =>
          `${url}\n\n${name} opens this link, or gives it to "thorp join". It works once, until ${day(expiresAt)}.${near}${unnamed}`,
      )
    })

  const people = program.command('people').description("the workspace's people and invitations")

  people
    .command('list')
    .description('list the people')
    .action(async () => {
      const all = await api.people.list()
      print(all, () => table(all.map(({ name, role, revoked }) => [name, revoked ? 'revoked' : role])))
    })

  people
    .command('rename')
    .description('change your own name')
    .argument('<name>')
    .action(async (name: string) => print(await api.people.rename({ name }), () => `You are now ${name}.`))

  people
    .command('set')
    .description("change a person's role")
    .argument('<name>')
    .addOption(choice('--role <role>', 'an admin invites and revokes members', grantableRoles).makeOptionMandatory())
    .action(async (person: string, { role }: Role) =>
      print(await api.people.setRole({ person, role }), () => `${person} is now ${role}.`),
    )

  people
    .command('revoke')
    .description("end a person's devices, machines and agents at once; their messages stay")
    .argument('<name>')
    .addOption(stopRunsOption())
    .action(async (person: string, options: { stopRuns?: boolean }) =>
      print(await api.people.revoke({ person, ...options }), () => `Revoked ${person}.`),
    )

  people
    .command('invitations')
    .description('list the open invitations')
    .action(async () => {
      const open = await api.people.invitations()
      print(
        open,
        () =>
          table(open.map(({ id, name, role, expiresAt }) => [id, name, role, `until ${day(expiresAt)}`])) ||
          'There are none.',
      )
    })

  people
    .command('withdraw')
    .description('end an invitation')
    .argument('<id>')
    .action(async (id: string) => {
      await api.people.withdraw({ id })
      print({ id }, () => 'Withdrawn.')
    })

  addDeviceCommands(program.command('device').description('your signed-in browsers'), 'browser', cli)

  const tokens = program.command('token').description('your API tokens')
  tokens
    .command('create')
    .description('make a token that has all your rights, and print it this once')
    .argument('<name>')
    .action(async (name: string) => {
      const made = await api.devices.createToken({ name })
      print(made, () => made.token)
    })
  addDeviceCommands(tokens, 'token', cli)

  program
    .command('share')
    .description('let exactly these people view one of your sessions; with no names, nobody')
    .arguments('<session> [names...]')
    .action(async (id: string, names: string[]) => {
      const { name, sharedWith, ...buddy } = await api.sessions.share({ id, people: names })
      print({ id: buddy.id, sharedWith }, () =>
        names.length > 0 ? `${names.join(', ')} can view ${name}.` : `Only you can view ${name}.`,
      )
    })
}
