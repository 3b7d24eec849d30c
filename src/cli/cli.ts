import { existsSync } from 'node:fs'
import { dirname } from 'node:path'
import type { Api } from '../protocol/client.ts'
import { entryFile } from './build.ts'
import { connect, type Target } from './connect.ts'
import { type Home, homeOf, type Joined } from './home.ts'
import { joinedApi } from './joined-api.ts'
import { joinedOf } from './membership.ts'
import { type Look, printText, terminalWidth } from './output.ts'
import { type Columns, listing } from './table.ts'

/** What every command works with. */
export interface Cli {
  home: Home
  /** The folder that this program was loaded from, with the keeper and the web app. */
  dist: string
  /** The hub that this machine has joined, unless the command is for its own workspace. */
  joined: Joined | undefined
  /** The hub that has the channels. */
  hub: Target
  api: Api
  json(): boolean
  /** Prints a command's result: the value under `--json`, else the text. */
  print(value: unknown, text: () => string, look?: Look): void
  /** Prints a result that is a list: as a table, or `empty` if there is nothing in it. */
  list<Item>(items: Item[], columns: Columns<Item>, empty: string): void
}

export function createCli(words: string[], json: () => boolean, dist = dirname(entryFile())): Cli {
  const home = homeOf(process.env)
  // Commands take hold of the API before their arguments are parsed.
  const solo = words.find((word) => word === '--solo' || word === '--') === '--solo'
  const hasJoined = !solo && existsSync(home.joined)
  // It is read when it is needed, so that a damaged record fails only the commands that are for the team's hub.
  const joined = () => (hasJoined ? joinedOf(home) : undefined)
  const hub = () => joined() ?? home
  const print: Cli['print'] = (value, text, look) =>
    json() ? printText(JSON.stringify(value)) : printText(text(), look)
  return {
    home,
    dist,
    get joined() {
      return joined()
    },
    get hub() {
      return hub()
    },
    api: hasJoined ? joinedApi(home, hub) : connect(home),
    json,
    print,
    list(items, columns, empty) {
      if (items.length === 0) return print(items, () => empty)
      print(
        items,
        () => listing(items, columns, terminalWidth()),
        (_, index) => (index === 0 ? 'dim' : undefined),
      )
    },
  }
}
