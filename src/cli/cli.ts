import type { Api } from '../protocol/client.ts'
import type { Home } from './home.ts'

/** What every command works with. */
export interface Cli {
  home: Home
  api: Api
  json(): boolean
  /** Prints a command's result: the value under `--json`, else the text. */
  print(value: unknown, text: () => string): void
}
