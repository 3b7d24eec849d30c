import type { Problem } from './problem.ts'
import type { ProviderId } from './provider.ts'
import type { TranscriptEntry } from './reports.ts'
import type { SessionState } from './session-state.ts'

/** A channel's run, a terminal that Thorp started, or a session that was started elsewhere. */
type SessionKind = 'run' | 'terminal' | 'external'

export const abilities = ['history', 'message', 'answer', 'terminal', 'interrupt', 'stop', 'resume'] as const
export type Ability = (typeof abilities)[number]

/** Whether something can be done with a session right now. `note` says why not, or what to know before doing it. */
export interface Can {
  ok: boolean
  note: Problem | null
}

/** Which of the provider's own signals a state was read from. */
export type StateSource = 'stream' | 'hooks' | 'registry' | 'transcript' | 'daemon' | 'process'

/** The permission modes of a terminal session: asking, editing unasked, or whatever the CLI's own settings say. */
export const terminalModes = ['ask', 'edit', 'own'] as const
export type TerminalMode = (typeof terminalModes)[number]

/** What a host tells the hub of one session. It holds no transcript: that stays on the host. */
export interface SessionSummary {
  /** Stays the same for the session's whole life, also across restarts and when the provider's own id changes. */
  id: string
  kind: SessionKind
  provider: ProviderId
  cwd: string
  /** The main checkout of the repository that `cwd` is in or is a worktree of; outside one, `cwd`. */
  projectPath: string
  branch: string | null
  /** One line: the session's title, or else its last prompt. Empty until there is one. */
  task: string
  /** One line: the last thing that the agent said. */
  lastWords: string
  state: SessionState
  source: StateSource
  can: Record<Ability, Can>
  /** Of a terminal session. */
  mode: TerminalMode | null
  /** The messages sent from Thorp, oldest first: the latest, and all that are not delivered. */
  outbox: SentMessage[]
  startedAt: number
}

/** `sent` until the provider's own record shows it `delivered`; `held` while Thorp or the provider keeps it back. */
export type Delivery = 'held' | 'sent' | 'delivered'

export interface SentMessage {
  id: string
  excerpt: string
  /** All of it, until it is delivered. Only the session's owner gets this. */
  text?: string
  /** `lost`: the session ended, or the provider refused it, before it was delivered. */
  delivery: Delivery | 'lost'
  at: number
}

/** The end of a turn or of a session. A buddy keeps its latest, and counts those since it was last seen. */
export interface Activity {
  type: 'finished' | 'failed' | 'ended'
  at: number
  count: number
}

/** A session as the village, the side list and the desk show it. */
export interface Buddy extends SessionSummary {
  /** Order of arrival, and the seed of its look. */
  seq: number
  /** A run's handle with its @, or else a short name of its own, such as Bramble. */
  name: string
  hostId: string
  ownerId: string
  projectId: string
  hidden: boolean
  /** The ids of the people who may view it. */
  sharedWith: string[]
  activity: Activity | null
  /** Of a channel's run: the one that it works on, or worked on last. */
  run: { id: string; channelId: string; mentionId: string } | null
}

export interface Project {
  id: string
  /** Order of arrival, which never changes, and the seed of its look. */
  seq: number
  hostId: string
  ownerId: string
  path: string
  name: string
  spaceId: string | null
}

/** A named group of one person's projects. */
export interface Space {
  id: string
  /** Order of creation, which never changes. */
  seq: number
  ownerId: string
  name: string
  /** Its place in the side list. */
  position: number
}

/** A page of a session's conversation, read from the provider's own record. */
export interface History {
  /** Oldest first. `seq` orders them and is stable, but has gaps. */
  entries: TranscriptEntry[]
  /** Whether there are more in the direction that was asked for. */
  more: boolean
}

/** A conversation in a provider's records. */
export interface PastSession {
  /** Names it to `sessions.history` and `sessions.resume`. */
  id: string
  provider: ProviderId
  providerSessionId: string
  cwd: string
  task: string
  updatedAt: number
  /** In a search: a line around the match, and where the matches are in it. */
  match?: { excerpt: string; marks: [number, number][] }
}

export interface PastPage {
  /** Newest first. */
  sessions: PastSession[]
  more: boolean
  /** How far the search index has got. `full`: it has reached its disk limit, so the oldest are not in it. */
  index: { done: number; total: number; full: boolean }
}

/** How long a session that has ended stays in the village and in a plain list. */
export const LINGER_MS = 60 * 60_000

export const isPresent = ({ state }: Buddy, now: number): boolean =>
  state.status !== 'done' || now - state.since < LINGER_MS
