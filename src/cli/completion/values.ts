import type { Api } from '../../protocol/client.ts'
import { namedEmoji } from '../../protocol/emoji.ts'
import type { Buddy } from '../../protocol/village.ts'
import { agentsIn } from '../look-up.ts'

export type Offer = [value: string, description?: string]
/** Paths are left to the shell. */
export type Offers = Offer[] | 'files' | 'folders'

interface Context {
  api: Api
  /** The channel that the line has named already. */
  channel: string | undefined
  typed: string
}

const NEWEST = 30

const channels = async ({ api }: Context): Promise<Offer[]> =>
  (await api.channels.list()).map(({ name, topic }) => [name, topic])

async function handles({ api, channel, typed }: Context): Promise<Offer[]> {
  const agents = await agentsIn(api, channel)
  const providers = new Map(agents.map(({ handle, provider }) => [handle, provider]))
  return [...providers].map(([handle, provider]) => [typed.startsWith('@') ? `@${handle}` : handle, provider])
}

async function messages({ api, channel }: Context): Promise<Offer[]> {
  const page = channel ? await api.messages.list({ channel, limit: NEWEST }) : undefined
  return page?.messages.reverse().map(({ id, author, text }) => [id, `${author}: ${text}`]) ?? []
}

const runs = async ({ api }: Context): Promise<Offer[]> =>
  (await api.runs.list({ limit: NEWEST })).reverse().map(({ id, state, excerpt }) => [id, `${state}: ${excerpt}`])

/** By name, unless that would be a guess: all the runs of an agent have its handle. */
const named = (buddies: Buddy[]): Offer[] =>
  buddies.map(({ id, name, state, task }) =>
    buddies.some((other) => other.name === name && other.id !== id)
      ? [id, `${name}, ${state.status}: ${task}`]
      : [name, task ? `${state.status}: ${task}` : state.status],
  )

/** By the name that an argument or an option's value has in its command. */
const VALUES: Record<string, (context: Context) => Offers | Promise<Offers>> = {
  channel: channels,
  'channel=dir': (context) => (context.typed.includes('=') ? 'folders' : channels(context)),
  dir: () => 'folders',
  emoji: () => Object.entries(namedEmoji),
  file: () => 'files',
  handle: handles,
  'hidden-session': async ({ api }) => named((await api.sessions.list({ all: true })).filter(({ hidden }) => hidden)),
  machine: async ({ api }) => (await api.hosts.list()).map(({ name }) => [name]),
  message: messages,
  person: async ({ api }) => (await api.people.list()).filter(({ revoked }) => !revoked).map(({ name }) => [name]),
  project: async ({ api }) => (await api.projects.list()).map(({ name, path }) => [name, path]),
  request: async ({ api }) => (await api.desk.list()).map(({ id, name, summary }) => [id, `${name}: ${summary}`]),
  run: runs,
  'run|session': async (context) => [
    ...named((await context.api.sessions.list({})).filter(({ run }) => !run)),
    ...(await runs(context)),
  ],
  schedule: async ({ api }) => (await api.schedules.list({})).map(({ id, cron, text }) => [id, `${cron}: ${text}`]),
  session: async ({ api }) => named(await api.sessions.list({})),
  space: async ({ api }) => (await api.spaces.list()).map(({ name }) => [name]),
  task: async ({ api }) =>
    (await api.tasks.list({ limit: NEWEST })).reverse().map(({ id, state, title }) => [id, `${state}: ${title}`]),
}

export const valuesFor = (name: string, context: Context): Offers | Promise<Offers> => VALUES[name]?.(context) ?? []
