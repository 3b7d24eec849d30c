import type { Command } from 'commander'
import type { Cli } from '../cli.ts'

const LINGER = 'To keep it running while you are logged out, run "loginctl enable-linger".'
const PROTECTED =
  'macOS keeps a service out of Documents, Desktop, Downloads, iCloud Drive and external disks. Keep your repositories elsewhere, or give Node Full Disk Access in System Settings, under Privacy & Security. "thorp doctor" names a folder that Thorp cannot read.'

export function addAutostartCommands(program: Command, cli: Cli): void {
  const load = async () => (await import('../autostart/service.ts')).serviceOf(cli)
  const service = program.command('service').description('start Thorp at login, by systemd or launchd')

  service
    .command('install')
    .description('install and start the service with this shell’s settings; run it again to change them')
    .option('--env <names...>', 'more variables to carry over')
    .option('--print', 'print the unit or plist, and change nothing')
    .action(async ({ env = [], print }: { env?: string[]; print?: boolean }) => {
      if (print) {
        const preview = await (await load()).preview(env)
        return cli.print(preview, () => preview.definition.trimEnd())
      }
      const done = await (await load()).install(env)
      cli.print(done, () =>
        [
          `Thorp is running as the ${done.manager} service ${done.name}, and starts when you log in.`,
          `It has these variables, in ${done.script}, which only you can read: ${done.variables.join(', ')}.`,
          done.manager === 'systemd' ? LINGER : PROTECTED,
        ].join('\n'),
      )
    })

  service
    .command('uninstall')
    .description('stop and remove the service; data stays, and agents keep working')
    .action(async () => {
      const removed = await (await load()).uninstall()
      cli.print({ removed }, () => (removed ? 'The service is removed.' : 'No service was installed.'))
    })

  service
    .command('status')
    .description('say whether the service is installed and running')
    .action(async () => {
      const status = await (await load()).status()
      const { installed, manager, name, file, pid } = status
      cli.print(status, () =>
        installed
          ? `The ${manager} service ${name} is ${pid ? `running (pid ${pid})` : 'not running'}.\n${file}`
          : 'No service is installed. "thorp service install" adds one.',
      )
    })
}
