import type { Command } from 'commander'
import { isNamed } from '../../protocol/names.ts'
import { ProblemError } from '../../protocol/problem.ts'
import { type Device, grantableRoles, type Invitation } from '../../protocol/team.ts'
import { choice, stopRunsOption } from '../arguments.ts'
import type { Cli } from '../cli.ts'
import { day } from '../output.ts'
import { addRecoveryCommands } from './recovery.ts'

type Role = { role: Invitation['role'] }

const AGAIN =
  'Using it signs out their other devices. They are locked out of their private channels until a member adds them back, or they enter their recovery code.'

function addDeviceCommands(group: Command, kind: Device['kind'], { api, list, print }: Cli): void {
  const devices = async () => (await api.devices.list()).filter((device) => device.kind === kind)

  group
    .command('list')
    .description(`list your ${kind}s`)
    .action(async () =>
      list(
        await devices(),
        { [kind]: ({ id }) => id, name: ({ name }) => name, 'last used': ({ usedAt }) => day(usedAt) },
        `You have no ${kind}s.`,
      ),
    )

  group
    .command('revoke')
    .description(`sign a ${kind} out at once`)
    .argument(`<${kind}>`, 'its name or id')
    .action(async (wanted: string) => {
      const [named, another] = (await devices()).filter(isNamed(wanted))
      if (another) throw new ProblemError('nameAmbiguous', { name: wanted })
      const id = named?.id ?? wanted
      await api.devices.revoke({ id })
      print({ id }, () => 'Revoked.')
    })
}

export function addTeamCommands(program: Command, cli: Cli): void {
  const { api, list, print } = cli

  program
    .command('invite')
    .description('make a single-use link for a new person')
    .argument('<name>', 'what the team will call them')
    .addOption(choice('--role <role>', 'member (default), or admin, who also invites and revokes', grantableRoles))
    .option('--again', 'sign in a member with no machine who has lost every device')
    .action(async (name: string, options: Partial<Role> & { again?: boolean }) => {
      const invitation = await api.people.invite({ name, ...options })
      const { url, expiresAt } = invitation
      const near = url.startsWith('http:') ? '\nIt works only on this machine, until THORP_PUBLIC_URL is set.' : ''
      const owner = (await api.people.list()).find(({ id }) => id === invitation.invitedBy)
      const unnamed = owner?.name === 'You' ? '\nOthers see you as "You". To change that: thorp people rename NAME' : ''
      const again = options.again ? `\n${AGAIN}` : ''
      print(
        invitation,
        () =>
          `${url}\n\n${name} opens this link, or gives it to "thorp join". It works once, until ${day(expiresAt)}.${again}${near}${unnamed}`,
      )
    })

  const people = program.command('people').description('list and manage people and invitations')

  people
    .command('list')
    .description('list the people')
    .action(async () =>
      list(
        await api.people.list(),
        {
          name: ({ name }) => name,
          role: ({ role, revoked }) => (revoked ? 'revoked' : role),
          'signed in again': ({ signedInAgain }) => (signedInAgain ? day(signedInAgain.at) : ''),
        },
        'Nobody.',
      ),
    )

  people
    .command('rename')
    .description('change your own name')
    .argument('<name>')
    .action(async (name: string) => print(await api.people.rename({ name }), () => `You are now ${name}.`))

  people
    .command('set')
    .description("change a person's role")
    .argument('<person>')
    .addOption(choice('--role <role>', 'an admin invites and revokes members', grantableRoles).makeOptionMandatory())
    .action(async (person: string, { role }: Role) =>
      print(await api.people.setRole({ person, role }), () => `${person} is now ${role}.`),
    )

  people
    .command('revoke')
    .description("end a person's devices, machines and agents at once; their messages stay")
    .argument('<person>')
    .addOption(stopRunsOption())
    .action(async (person: string, options: { stopRuns?: boolean }) =>
      print(await api.people.revoke({ person, ...options }), () => `Revoked ${person}.`),
    )

  people
    .command('invitations')
    .description('list the open invitations')
    .action(async () =>
      list(
        await api.people.invitations(),
        {
          invitation: ({ id }) => id,
          name: ({ name }) => name,
          role: ({ role }) => role,
          until: ({ expiresAt }) => day(expiresAt),
        },
        'No invitation is open.',
      ),
    )

  people
    .command('withdraw')
    .description('end an invitation')
    .argument('<invitation>', 'its id, from "thorp people invitations"')
    .action(async (id: string) => {
      await api.people.withdraw({ id })
      print({ id }, () => 'Withdrawn.')
    })

  addDeviceCommands(program.command('device').description('list and revoke your signed-in browsers'), 'browser', cli)

  const tokens = program.command('token').description('create, list and revoke your API tokens')
  tokens
    .command('create')
    .description('make a token that has all your rights, and show it only once')
    .argument('<name>', 'what it is for')
    .action(async (name: string) => {
      const made = await api.devices.createToken({ name })
      print(made, () => made.token)
    })
  addDeviceCommands(tokens, 'token', cli)

  addRecoveryCommands(program, cli)

  program
    .command('share')
    .description('say who may view a session of yours; with no names, nobody')
    .arguments('<session> [person...]')
    .action(async (id: string, names: string[]) => {
      const { name, sharedWith, ...buddy } = await api.sessions.share({ id, people: names })
      print({ id: buddy.id, sharedWith }, () =>
        names.length > 0 ? `${names.join(', ')} can view ${name}.` : `Only you can view ${name}.`,
      )
    })
}
