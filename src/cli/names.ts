import type { Cli } from './cli.ts'

type Names = (id: string | null | undefined) => string | undefined

/** Names only dress a result: `--json` needs none, and a joined machine lists its own things when its hub is away. */
async function namesOf({ json }: Cli, list: () => Promise<{ id: string; name: string }[]>): Promise<Names> {
  const all = json() ? [] : await list().catch(() => [])
  return (wanted) => all.find(({ id }) => id === wanted)?.name
}

export const channelNames = (cli: Cli): Promise<Names> => namesOf(cli, () => cli.api.channels.list())

export const peopleNames = (cli: Cli): Promise<Names> => namesOf(cli, () => cli.api.people.list())
