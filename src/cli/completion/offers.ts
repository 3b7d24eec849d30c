import type { Argument, Command, Option } from 'commander'
import type { Api } from '../../protocol/client.ts'
import { subcommandOf } from '../command.ts'
import { type Offer, type Offers, valuesFor } from './values.ts'

function optionsOf(command: Command): Option[] {
  const help = command.createHelp()
  return [...help.visibleOptions(command), ...help.visibleGlobalOptions(command)]
}

function subcommandsOf(command: Command): Offer[] {
  const help = command.createHelp()
  return help.visibleCommands(command).map((each) => [each.name(), help.subcommandDescription(each)])
}

const optionOf = (command: Command, flag?: string) => optionsOf(command).find(({ long }) => long === flag)

/** Where the finished words have got to: their command, its arguments, and an option that still wants its value. */
function follow(program: Command, words: string[]) {
  let command = program
  let open: Option | undefined
  const given: string[] = []
  for (const word of words) {
    const [option, subcommand] = [optionOf(command, word), subcommandOf(command, word)]
    if (open) open = undefined
    else if (option?.required) open = option
    else if (subcommand) command = subcommand
    else if (!word.startsWith('--')) given.push(word)
  }
  return { command, given, open }
}

/** What could stand in place of `typed`. The shell picks those that match it. */
export async function offersFor(program: Command, before: string[], typed: string, api: Api): Promise<Offers> {
  const { command, given, open } = follow(program, before)
  const slots = command.registeredArguments
  const channel = given[slots.findIndex((slot) => slot.name() === 'channel')]

  function values(taker: Option | Argument, start: string): Offers | Promise<Offers> {
    if (taker.argChoices) return taker.argChoices.map((choice) => [choice])
    const name = 'flags' in taker ? /<(.*)>/.exec(taker.flags)?.[1] : taker.name()
    return valuesFor(name ?? '', { api, channel, typed: start })
  }

  if (open) return values(open, typed)
  const [, flag, start = ''] = /^(--[\w-]+)=(.*)/s.exec(typed) ?? []
  const joined = flag && optionOf(command, flag)
  if (joined) {
    const found = await values(joined, start)
    return typeof found === 'string' ? found : found.map(([value, about]) => [`${flag}=${value}`, about])
  }
  if (typed.startsWith('-')) return optionsOf(command).map(({ long, description }) => [long ?? '', description])
  if (command.commands.length > 0) return given.length > 0 ? [] : subcommandsOf(command)
  const slot = slots[given.length] ?? slots.find(({ variadic }) => variadic)
  if (slot?.name() === 'command') return subcommandsOf(follow(program, given).command)
  return slot ? values(slot, typed) : []
}
