import type { Api } from '../protocol/client.ts'
import type { Target } from './connect.ts'
import type { Home, Joined } from './home.ts'

/** What every command works with. */
export interface Cli {
  home: Home
  /** The hub that this machine has joined, unless the command is for its own workspace. */
  joined: Joined | undefined
  /** The hub that has the channels. */
  hub: Target
  api: Api
  json(): boolean
  /** Prints a command's result: the value under `--json`, else the text. */
  print(value: unknown, text: () => string): void
}
