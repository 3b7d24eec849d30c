import { oc, type } from '@orpc/contract'
import * as z from 'zod'
import type { Diff, FolderCheck, FolderListing } from './git.ts'
import { limits } from './limits.ts'
import type { Miss } from './mentions.ts'
import type { Agent, Channel, DeskRequest, Host, Message, MessagePage, Person, Run } from './model.ts'
import { billingChoices, memoryModes, permissionLevels, providerIds } from './provider.ts'
import { normalName } from './text.ts'

const id = z.string().min(1).max(200)
const path = z.string().min(1).max(4096)
const optionalText = (max: number) =>
  z
    .string()
    .trim()
    .max(max)
    .nullable()
    .transform((text) => text || null)

const channelName = z
  .string()
  .overwrite((name) => normalName(name).replace(/\s+/g, '-'))
  .max(limits.channelNameLength)
  .regex(/^[\p{L}\p{N}][\p{L}\p{M}\p{N}._-]*$/u, 'Use letters, digits, dots, hyphens and underscores')

const handle = z
  .string()
  .overwrite(normalName)
  .max(limits.handleLength)
  .regex(/^[a-z](?:[a-z\d_-]*[a-z\d])?$/, 'Start with a letter, then use a to z, digits and hyphens')

/** A channel's name or id. */
const channel = id

const channelSettings = z
  .object({
    topic: z.string().trim().max(limits.topicLength),
    repo: path,
    setupCommand: optionalText(4096),
    keepLocal: z.boolean(),
  })
  .partial()

const agentSettings = z
  .object({
    permissions: z.enum(permissionLevels),
    memory: z.enum(memoryModes),
    model: optionalText(200),
    instructions: optionalText(limits.instructionsLength),
    billing: z.enum(billingChoices),
  })
  .partial()

const messageText = z
  .string()
  .max(limits.messageLength, `A message can have at most ${limits.messageLength} characters`)
  .overwrite((text) =>
    text
      .replace(/^\uFEFF/, '')
      .replace(/\r\n?/g, '\n')
      .replace(/^\s*\n/, '')
      .trimEnd(),
  )
  .min(1, 'The message is empty')

const answer = z.discriminatedUnion('type', [
  z.object({ type: z.literal('approve') }),
  z.object({ type: z.literal('deny'), reason: z.string().max(limits.instructionsLength).optional() }),
  z.object({
    type: z.literal('reply'),
    answers: z.record(z.string(), z.array(z.string().trim().min(1).max(limits.instructionsLength)).min(1)),
  }),
])

const call = <Output>() => oc.output(type<Output, Output>((value) => value))

/** The HTTP API. `channels.create` is `POST /api/channels/create`, with its input as the JSON body. */
export const contract = {
  system: {
    status: call<{ url: string; pid: number; version: string }>(),
    /** Stops Thorp; `all` first stops every run, with its work saved. */
    down: call<null>().input(z.object({ all: z.boolean().default(false) })),
  },
  auth: {
    /** A link that signs one browser in: `PATH#signin=CODE`. */
    link: call<{ url: string }>().input(z.object({ path: z.string().max(2000).default('/') })),
    /** Trades a link's code for a token. The only call that needs none. */
    redeem: call<{ token: string }>().input(z.object({ code: id })),
  },
  people: {
    rename: call<Person>().input(z.object({ name: z.string().trim().min(1).max(80) })),
  },
  hosts: {
    /** Looks for the CLIs on the caller's machine again. */
    detect: call<Host>(),
    /** Lists the folders in one, by default the home folder. */
    listFolders: call<FolderListing>().input(z.object({ path: path.optional() })),
    checkFolder: call<FolderCheck>().input(z.object({ path })),
  },
  channels: {
    list: call<Channel[]>(),
    create: call<Channel>().input(channelSettings.extend({ name: channelName })),
    update: call<Channel>().input(channelSettings.extend({ channel })),
  },
  agents: {
    list: call<Agent[]>().input(z.object({ channel })),
    /** Without a handle it takes the provider's id, numbered if need be. */
    add: call<Agent>().input(
      agentSettings.extend({ channel, provider: z.enum(providerIds), handle: handle.optional() }),
    ),
    update: call<Agent>().input(agentSettings.extend({ channel, handle })),
    /** Says that a mention is being typed, so that the slow part of its run can start. Cheap to repeat. */
    warm: call<null>().input(z.object({ channel, handle, thread: id.optional() })),
  },
  messages: {
    /** A repeated `key` posts once. `thread` is any message of the thread. */
    post: call<{ message: Message; runs: Run[]; missed: Miss[] }>().input(
      z.object({ channel, text: messageText, thread: id.optional(), key: id.optional() }),
    ),
    get: call<Message>().input(z.object({ id })),
    /** The newest messages before `before`: the channel's own, one thread's with its root, or with `flat` all. */
    list: call<MessagePage>().input(
      z.object({
        channel,
        thread: id.optional(),
        flat: z.boolean().default(false),
        before: z.int().optional(),
        limit: z.int().min(1).max(1000).default(50),
      }),
    ),
  },
  runs: {
    /** Oldest first. */
    list: call<Run[]>().input(z.object({ channel: channel.optional() })),
    /** Answers once the run has ended. */
    wait: call<Run>().input(z.object({ id })),
    stop: call<Run>().input(z.object({ id })),
    /** Tries again to push an ended run's branch and open its pull request. */
    publish: call<Run>().input(z.object({ id })),
    diff: call<Diff>().input(z.object({ id })),
  },
  desk: {
    list: call<DeskRequest[]>(),
    answer: call<null>().input(z.object({ id, answer })),
  },
}
