import type { Api } from '../protocol/client.ts'
import type { Agent, Channel } from '../protocol/model.ts'
import { ProblemError } from '../protocol/problem.ts'
import { normalChannelName } from '../protocol/text.ts'
import type { Cli } from './cli.ts'

type Names = (id: string | null | undefined) => string | undefined

/**
 * Names are only for display: `--json` needs none, and a joined machine lists its own things even when its hub is down.
 */
async function namesOf({ json }: Cli, list: () => Promise<{ id: string; name: string }[]>): Promise<Names> {
  const all = json() ? [] : await list().catch(() => [])
  return (wanted) => all.find(({ id }) => id === wanted)?.name
}

export const channelNames = (cli: Cli): Promise<Names> => namesOf(cli, () => cli.api.channels.list())

export const peopleNames = (cli: Cli): Promise<Names> => namesOf(cli, () => cli.api.people.list())

/** A channel as `#web`, and a direct conversation by its two people. */
export async function placeNames(cli: Cli): Promise<Names> {
  const people = await peopleNames(cli)
  return namesOf(cli, async () =>
    [...(await cli.api.channels.list()), ...(await cli.api.directs.list({}))].map(({ id, name, direct }) => ({
      id,
      name: direct ? direct.map(people).join(' & ') : `#${name}`,
    })),
  )
}

export async function findChannel(api: Api, name: string): Promise<Channel> {
  const channel = (await api.channels.list()).find((each) => each.id === name || each.name === normalChannelName(name))
  if (!channel) throw new ProblemError('noSuchChannel', { name })
  return channel
}

/** A channel's agents, or those of all channels. */
export async function agentsIn(api: Api, channel: string | undefined): Promise<Agent[]> {
  const channels = channel ? [channel] : (await api.channels.list()).map(({ id }) => id)
  return (await Promise.all(channels.map((channel) => api.agents.list({ channel })))).flat()
}
