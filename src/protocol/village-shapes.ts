import * as z from 'zod'
import { ProviderId } from './provider-shapes.ts'
import { TranscriptEntry } from './report-shapes.ts'
import { flag, number, Problem, text, texts, time } from './shape.ts'
import { SessionState } from './state-shapes.ts'
import { abilities, terminalModes } from './village.ts'

/** A channel's run, a terminal that Thorp started, or a session that was started elsewhere. */
const SessionKind = z.enum(['run', 'terminal', 'external'])

export const Ability = z.enum(abilities)
export type Ability = z.infer<typeof Ability>

/** Whether something can be done with a session right now. `note` says why not, or what to know before doing it. */
export const Can = z.object({
  ok: flag,
  note: Problem.nullable(),
})
export type Can = z.infer<typeof Can>

/** Which of the provider's own signals a state was read from. */
export const StateSource = z.enum(['stream', 'hooks', 'registry', 'transcript', 'daemon', 'process'])
export type StateSource = z.infer<typeof StateSource>

export const TerminalMode = z.enum(terminalModes)
export type TerminalMode = z.infer<typeof TerminalMode>

/** `sent` until the provider's own record shows it `delivered`; `held` while Thorp or the provider keeps it back. */
export const Delivery = z.enum(['held', 'sent', 'delivered'])
export type Delivery = z.infer<typeof Delivery>

export const SentMessage = z.object({
  id: text,
  excerpt: text,
  /** All of it, until it is delivered. Only the session's owner gets this. */
  text: text.optional(),
  /** `lost`: the session ended, or the provider refused it, before it was delivered. */
  delivery: z.enum([...Delivery.options, 'lost']),
  at: time,
})
export type SentMessage = z.infer<typeof SentMessage>

/** What a host tells the hub of one session. It holds no transcript: that stays on the host. */
export const SessionSummary = z.object({
  /** Stays the same for the session's whole life, also across restarts and when the provider's own id changes. */
  id: text,
  kind: SessionKind,
  provider: ProviderId,
  cwd: text,
  /** The main checkout of the repository that `cwd` is in or is a worktree of; outside one, `cwd`. */
  projectPath: text,
  branch: text.nullable(),
  /** One line: the session's title, or else its last prompt. Empty until there is one. */
  task: text,
  /** One line: the last thing that the agent said. */
  lastWords: text,
  state: SessionState,
  source: StateSource,
  can: z.record(Ability, Can),
  /** Of a terminal session. */
  mode: TerminalMode.nullable(),
  /** The messages sent from Thorp, oldest first: the latest, and all that are not delivered. */
  outbox: z.array(SentMessage),
  startedAt: time,
  /** The provider's id of the conversation that it resumes, until its CLI has named one. */
  resumes: text.optional(),
})
export type SessionSummary = z.infer<typeof SessionSummary>

/** The end of a turn or of a session. A buddy keeps its latest, and counts those since it was last seen. */
export const Activity = z.object({
  type: z.enum(['finished', 'failed', 'ended']),
  at: time,
  count: number,
})
export type Activity = z.infer<typeof Activity>

/** A session as the village, the side list and the desk show it. */
export const Buddy = SessionSummary.extend({
  /** Order of arrival, and the seed of its look. */
  seq: number,
  /** The seed of its look instead, if it goes on from an earlier session. */
  look: number.optional(),
  /** A run's handle with its @, or else a short name of its own, such as Bramble. */
  name: text,
  hostId: text,
  ownerId: text,
  projectId: text,
  hidden: flag,
  /** The ids of the people who may view it. */
  sharedWith: texts,
  activity: Activity.nullable(),
  /** Of a channel's run: the one that it works on, or worked on last. */
  run: z.object({ id: text, channelId: text, mentionId: text }).nullable(),
})
export type Buddy = z.infer<typeof Buddy>

export const Project = z.object({
  id: text,
  /** Order of arrival, which never changes, and the seed of its look. */
  seq: number,
  hostId: text,
  ownerId: text,
  path: text,
  name: text,
  spaceId: text.nullable(),
})
export type Project = z.infer<typeof Project>

/** A named group of one person's projects. */
export const Space = z.object({
  id: text,
  /** Order of creation, which never changes. */
  seq: number,
  ownerId: text,
  name: text,
  /** Its place in the side list. */
  position: number,
})
export type Space = z.infer<typeof Space>

/** A page of a session's conversation, read from the provider's own record. */
export const History = z.object({
  /** Oldest first. `seq` orders them and is stable, but has gaps. */
  entries: z.array(TranscriptEntry),
  /** Whether there are more in the direction that was asked for. */
  more: flag,
})
export type History = z.infer<typeof History>

/** A conversation in a provider's records. */
export const PastSession = z.object({
  /** Names it to `sessions.history` and `sessions.resume`. */
  id: text,
  provider: ProviderId,
  providerSessionId: text,
  cwd: text,
  task: text,
  updatedAt: time,
  /** In a search: a line around the match, where the matches are in it, and the `seq` of its entry. */
  match: z.object({ excerpt: text, marks: z.array(z.tuple([number, number])), entry: number.optional() }).optional(),
})
export type PastSession = z.infer<typeof PastSession>

export const PastPage = z.object({
  /** Newest first. */
  sessions: z.array(PastSession),
  more: flag,
  /** How far the search index has got. `full`: it has reached its disk limit, so the oldest are not in it. */
  index: z.object({ done: number, total: number, full: flag }),
})
export type PastPage = z.infer<typeof PastPage>
