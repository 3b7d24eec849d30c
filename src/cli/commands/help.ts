import { Argument, type Command } from 'commander'
import type { Cli } from '../cli.ts'
import { subcommandOf } from '../command.ts'

const SHELLS = ['bash', 'zsh', 'fish'] as const
type Shell = (typeof SHELLS)[number]

const SET_UP = `
To set it up:
  bash   echo 'eval "$(thorp completion bash)"' >> ~/.bashrc
  zsh    echo 'eval "$(thorp completion zsh)"' >> ~/.zshrc
  fish   echo 'thorp completion fish | source' >> ~/.config/fish/config.fish`

export function addHelpCommands(program: Command, { print }: Cli): void {
  program
    .command('help')
    .description("print a command's help")
    .argument('[command...]')
    .action((names: string[]) =>
      names
        .reduce(
          (parent, name) => subcommandOf(parent, name) ?? parent.error(`error: unknown command '${name}'`),
          program,
        )
        .help(),
    )

  program
    .command('completion')
    .description('print the script for Tab completion')
    .addArgument(new Argument('<shell>', 'which one').choices(SHELLS))
    .addHelpText('after', SET_UP)
    .action(async (shell: Shell) => {
      const script = (await import('../completion/scripts.ts')).scripts[shell]
      print({ shell, script }, () => script)
    })

  // The scripts call this with the line up to the cursor. Bash adds the part of it that an offer replaces.
  program
    .command('__complete', { hidden: true })
    .arguments('<line> [replaced]')
    .action(async (line: string, replaced?: string) =>
      (await import('../completion/respond.ts')).respond(program, line, replaced),
    )
}
