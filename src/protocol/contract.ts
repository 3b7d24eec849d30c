import { oc, type } from '@orpc/contract'
import * as z from 'zod'
import type { Diff, FolderCheck, FolderListing } from './git.ts'
import { limits } from './limits.ts'
import type { Miss } from './mentions.ts'
import type { Agent, Channel, DeskRequest, Handle, Host, Message, MessagePage, Person, Run } from './model.ts'
import { providerIds } from './provider.ts'
import { type Check, type Given, hitKinds, type SearchPage, type Transcript } from './reports.ts'
import {
  agentSettings,
  answer,
  channel,
  channelName,
  channelSettings,
  handle,
  id,
  label,
  messageText,
  path,
} from './schemas.ts'
import {
  type Buddy,
  type Delivery,
  type History,
  type PastPage,
  type Project,
  type Space,
  terminalModes,
} from './village.ts'

/** A change that would stop runs is refused with the problem `confirmStop` unless this is true. */
const stopRuns = z.boolean().default(false)

const call = <Output>() => oc.output(type<Output, Output>((value) => value))

/** The HTTP API. `channels.create` is `POST /api/channels/create`, with its input as the JSON body. */
export const contract = {
  system: {
    status: call<{ url: string; pid: number; version: string }>(),
    /** A one-time sign-in link to a throwaway demo, which is started if need be and ends with this Thorp. */
    demo: call<{ url: string }>(),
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
    rename: call<Person>().input(z.object({ name: label })),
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
    /** Archiving a channel or changing its folder stops its runs, with their work saved. */
    update: call<Channel>().input(channelSettings.extend({ channel, archived: z.boolean().optional(), stopRuns })),
    /** `person` is a name or an id. Anyone can add themselves to a public channel. */
    addMember: call<Channel>().input(z.object({ channel, person: id })),
    /** Marks the channel's own messages, or one thread's, as read up to the message with this `seq`. */
    markRead: call<null>().input(z.object({ channel, thread: id.optional(), seq: z.int() })),
  },
  agents: {
    list: call<Agent[]>().input(z.object({ channel })),
    /** Every handle there has been, for picking a new one or one to share. */
    handles: call<Handle[]>(),
    /** Without a handle it takes the provider's id, numbered if need be. One of your agents' handles shares that agent. */
    add: call<Agent>().input(
      agentSettings.extend({ channel, provider: z.enum(providerIds), handle: handle.optional() }),
    ),
    update: call<Agent>().input(agentSettings.extend({ channel, handle })),
    /** Stops its runs in the channel, with their work saved. Its messages and history stay. */
    remove: call<null>().input(z.object({ channel, handle, stopRuns })),
    /** Makes a resident's next mention a new session. */
    startFresh: call<null>().input(z.object({ channel, handle })),
    /** An agent's newest runs before the run with the `seq` `before`, with their mentions and posts, in all channels. */
    history: call<MessagePage>().input(
      z.object({ handle, before: z.int().optional(), limit: z.int().min(1).max(200).default(30) }),
    ),
    /** Says that a mention is being typed, so that the slow part of its run can start. Cheap to repeat. */
    warm: call<null>().input(z.object({ channel, handle, thread: id.optional() })),
  },
  messages: {
    /** A repeated `key` posts once. `thread` is any message of the thread. */
    post: call<{ message: Message; runs: Run[]; missed: Miss[] }>().input(
      z.object({
        channel,
        text: messageText,
        thread: id.optional(),
        key: id.optional(),
        /** The ids of uploaded files. */
        attachments: z.array(id).max(limits.attachments).default([]),
      }),
    ),
    get: call<Message>().input(z.object({ id })),
    /** Wakes nobody. */
    edit: call<Message>().input(z.object({ id, text: messageText })),
    /** Its text and files go; its thread stays. A run that it woke and that has not begun is stopped. */
    delete: call<Message>().input(z.object({ id })),
    /**
     * The channel's own messages, one thread's with its root, or with `flat` all:
     * the oldest after the `seq` `after` if that is given, else the newest before `before`.
     */
    list: call<MessagePage>().input(
      z.object({
        channel,
        thread: id.optional(),
        flat: z.boolean().default(false),
        before: z.int().optional(),
        after: z.int().optional(),
        limit: z.int().min(1).max(1000).default(50),
      }),
    ),
  },
  runs: {
    /** Oldest first. */
    list: call<Run[]>().input(z.object({ channel: channel.optional() })),
    get: call<Run>().input(z.object({ id })),
    /** The entries after the one with the `seq` `after`. A run's `entryCount` says when there are more. */
    transcript: call<Transcript>().input(
      z.object({ id, after: z.int().default(0), limit: z.int().min(1).max(1000).default(500) }),
    ),
    /** Exactly what the agent was given; null until it has been. */
    given: call<Given | null>().input(z.object({ id })),
    /** Answers once the run has ended. */
    wait: call<Run>().input(z.object({ id })),
    /** Ends the run and its session. Its work is saved and not pushed. */
    stop: call<Run>().input(z.object({ id })),
    /** As `stop`, but a resident's session stays open. */
    interrupt: call<Run>().input(z.object({ id })),
    /** A new run for the mention of a failed or stopped one, on its branch. */
    retry: call<Run>().input(z.object({ id })),
    /** Carries out one of a run's proposals, with the caller's own rights. */
    act: call<Run>().input(z.object({ id, proposal: id })),
    /** Tries again to push an ended run's branch and open its pull request. */
    publish: call<Run>().input(z.object({ id })),
    diff: call<Diff>().input(z.object({ id })),
  },
  /** `id` is a session's id, a start of it that fits no other, or its buddy's name. */
  sessions: {
    /** The caller's own, oldest first. `all` adds those that are hidden or ended long ago. */
    list: call<Buddy[]>().input(z.object({ all: z.boolean().default(false) })),
    get: call<Buddy>().input(z.object({ id })),
    /** Starts a CLI's own terminal UI. Attach with a WebSocket at `/api/terminal/ID`. */
    create: call<Buddy>().input(
      z.object({
        folder: path,
        provider: z.enum(providerIds),
        mode: z.enum(terminalModes).default('ask'),
        prompt: messageText.optional(),
        worktree: z.boolean().default(false),
      }),
    ),
    /** A repeated `key` sends once. Sending never answers a request. */
    send: call<{ delivery: Delivery }>().input(z.object({ id, text: messageText, key: id.optional() })),
    interrupt: call<Buddy>().input(z.object({ id })),
    stop: call<Buddy>().input(z.object({ id })),
    /** Goes on with an ended session, or a past one, in a terminal session. */
    resume: call<Buddy>().input(z.object({ id, mode: z.enum(terminalModes).optional() })),
    /** Deletes nothing, and the session's requests still reach the desk. */
    hide: call<Buddy>().input(z.object({ id, hidden: z.boolean().default(true) })),
    /** Clears these sessions' recent activity. */
    markSeen: call<null>().input(z.object({ ids: z.array(id).max(1000) })),
    /** Of a session or a past one: the oldest entries after `after` if that is given, else the newest before `before`. */
    history: call<History>().input(
      z.object({
        id,
        before: z.int().optional(),
        after: z.int().optional(),
        limit: z.int().min(1).max(1000).default(100),
      }),
    ),
    /** What is not committed in the session's folder; for a run, what it changed. */
    changes: call<Diff>().input(z.object({ id })),
    /** Conversations in the providers' own records on the caller's machine, changed before the time `before`. */
    past: call<PastPage>().input(
      z.object({
        text: z.string().max(limits.queryLength).optional(),
        before: z.number().optional(),
        limit: z.int().min(1).max(5000).default(50),
      }),
    ),
  },
  projects: {
    list: call<Project[]>(),
    /** `id` may be a name or a path, and `space` a name; null takes the project out of its space. */
    update: call<Project>().input(z.object({ id: path, name: label.optional(), space: id.nullable().optional() })),
  },
  /** `id` may be a name. */
  spaces: {
    list: call<Space[]>(),
    create: call<Space>().input(z.object({ name: label })),
    /** `position` counts from 0. */
    update: call<Space>().input(z.object({ id, name: label.optional(), position: z.int().min(0).optional() })),
    /** Its projects stay. */
    delete: call<null>().input(z.object({ id })),
  },
  search: {
    /** Messages and transcripts that have all the words, newest first. "Quoted words" must stand together. */
    find: call<SearchPage>().input(
      z.object({
        text: z.string().max(limits.queryLength),
        kind: z.enum(hitKinds).optional(),
        channel: channel.optional(),
        /** A person's name or an agent's handle. */
        from: id.optional(),
        since: z.int().optional(),
        until: z.int().optional(),
        /** The `next` of the page before. */
        page: z
          .string()
          .regex(/^\d+-\d+-\d+$/)
          .optional(),
        limit: z.int().min(1).max(200).default(30),
      }),
    ),
  },
  doctor: {
    /** Why a message has no reply, or a channel's last mention, or anyone's. The first check that fails is the cause. */
    check: call<Check[]>().input(z.object({ channel: channel.optional(), message: id.optional() })),
  },
  desk: {
    list: call<DeskRequest[]>(),
    answer: call<null>().input(z.object({ id, answer })),
    /** Takes a failure off the desk. */
    dismiss: call<null>().input(z.object({ id })),
  },
}
