import { Argument, Command, type ErrorOptions, type HelpConfiguration, type ParseOptionsResult } from 'commander'
import { printError } from './output.ts'

const LIKE_AN_OPTION = /^--?[a-z][\w-]*(=\S*)?$/i

/** An argument's name says what it takes, here and in completion/values.ts. */
const ARGUMENTS: Record<string, string> = {
  channel: 'its name, from "thorp channel list"',
  handle: 'the agent, with or without its @',
  'hidden-session': 'its name or id, from "thorp ls --all"',
  machine: 'its name or id, from "thorp host list"',
  message: 'its id, from "thorp history"',
  person: 'a name from "thorp people list"',
  request: 'its id, from "thorp desk"',
  run: 'its id, from "thorp runs"',
  'run|session': 'an id from "thorp runs", or a name or id from "thorp ls"',
  schedule: 'its id, from "thorp schedule list"',
  session: 'its name or id, from "thorp ls"',
  space: 'its name, from "thorp space list"',
  text: 'Markdown, or - to read it from standard input',
}

const placeholders = ({ registeredArguments }: Command) =>
  registeredArguments.map((argument) => {
    const name = argument.name() + (argument.variadic ? '...' : '')
    return argument.required ? `<${name}>` : `[${name}]`
  })

const HELP: HelpConfiguration = {
  showGlobalOptions: true,
  subcommandTerm: (command) => [command.name(), ...placeholders(command)].join(' '),
  // What follows a semicolon is for the command's own help.
  subcommandDescription: (command) => command.description().replace(/;.*/, ''),
}

/** Commander's command, with Thorp's ways of reading text, giving help and refusing a wrong call. */
export class ThorpCommand extends Command {
  constructor(name?: string) {
    super(name)
    this.configureHelp(HELP)
      .configureOutput({ outputError: (text) => printError(text.replace(/^error:/, 'thorp:').trimEnd()) })
      .helpOption('-h, --help', 'print this help')
      .helpCommand(false)
      .exitOverride()
  }

  override createCommand(name?: string): Command {
    return new ThorpCommand(name)
  }

  override createArgument(name: string, description?: string): Argument {
    return new Argument(name, description ?? ARGUMENTS[name.replace(/[<>[\].]/g, '')])
  }

  /** A text may start with a hyphen, as a list does, but a mistyped option must never be posted as one. */
  override parseOptions(words: string[]): ParseOptionsResult {
    const { operands, unknown } = super.parseOptions(words)
    const [first, ...rest] = unknown
    if (this.commands.length > 0 || first === undefined || LIKE_AN_OPTION.test(first)) return { operands, unknown }
    const more = this.parseOptions(rest)
    return { operands: [...operands, first, ...more.operands], unknown: more.unknown }
  }

  override error(message: string, options?: ErrorOptions): never {
    const unquoted = options?.code === 'commander.excessArguments' && this.registeredArguments.at(-1)?.name() === 'text'
    const lines = [
      message,
      ...(unquoted ? ['Put quotes around a text of several words.'] : []),
      `Usage: ${this.createHelp().commandUsage(this)}   (--help says more)`,
    ]
    return super.error(lines.join('\n'), options)
  }
}

/** For `preAction` of a command that changes settings, where naming none is a wrong call. */
export function needsSetting(command: Command): void {
  if (Object.keys(command.opts()).every((name) => name === 'stopRuns')) command.error('error: name a setting to change')
}

export const subcommandOf = (command: Command, name: string): Command | undefined =>
  command.commands.find((subcommand) => subcommand.name() === name)
