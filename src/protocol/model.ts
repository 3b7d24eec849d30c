import type { Finding, Publication } from './git.ts'
import type { Scope } from './grants.ts'
import type { Policy } from './policy.ts'
import type { Problem } from './problem.ts'
import type { BillingChoice, MemoryMode, PermissionLevel, ProviderId, ProviderStatus } from './provider.ts'
import type { PullReport } from './pulls.ts'
import type { Edge, Question, Subject } from './session-events.ts'
import type { SessionState } from './session-state.ts'
import type { Task } from './task.ts'
import type { HostProfile, Role } from './team.ts'
import type { Proposal, ToolPolicies } from './tool-policy.ts'

export interface Person {
  id: string
  name: string
  role: Role
  revoked: boolean
  /** The last time that somebody else's link signed them in, and the id of who made that link. */
  signedInAgain: { by: string; at: number } | null
}

export interface Host extends HostProfile {
  id: string
  name: string
  ownerId: string
  /** It shares a hub's process. */
  local: boolean
  /** The ids of the machines that its sign-in came from. It is revoked with any of them. */
  origins: string[]
  connected: boolean
  /** Why it cannot connect, if the hub knows. */
  problem: Problem | null
  /** Null until `hosts.detect` has looked. */
  providers: ProviderStatus[] | null
}

/** Why nothing wakes in a room. */
export type Halt = { at: number } & ({ cause: 'switch'; by: string } | { cause: 'budget' })

export interface Channel {
  id: string
  name: string
  topic: string
  ownerId: string
  memberIds: string[]
  /** Former members who were signed in again, and wait to be let back in. */
  lockedOutIds: string[]
  /** Where agents here work. */
  repo: string | null
  setupCommand: string | null
  /** What its agents' sandbox reaches besides the package registries. `*.` at the start stands for any subdomain. */
  allowedHosts: string[]
  /** What that sandbox reads besides a task's own folder, on the machines of the person who listed them. */
  readFolders: string[]
  readFoldersBy: string | null
  /** Work is committed to its branch and never pushed. */
  keepLocal: boolean
  /** Only its members see it, and only runs in it can read it. */
  private: boolean
  /** Can be read and searched, but not posted to. */
  archived: boolean
  /** A project room, where agents wake each other with their usual tools. It is chosen once, at creation. */
  room: boolean
  /** How many agents one agent's post can wake. */
  wakeLimit: number
  /** Agent turns with no person's message, after which the exchange pauses at the desk. */
  turnLimit: number | null
  /** A room stops when it has spent this in all. */
  budgetUsd: number | null
  halt: Halt | null
  /** The people who set `repo` and `setupCommand`. A host takes neither unasked from anyone but its owner. */
  repoBy: string | null
  setupBy: string | null
  createdAt: number
}

export interface AgentSettings {
  permissions: PermissionLevel
  /** At the level `sandbox`, what would need approval is denied instead. */
  unattended: boolean
  memory: MemoryMode
  model: string | null
  /** Null for everyone but its owner, as is `command`. */
  instructions: string | null
  billing: BillingChoice
  /** The command line that starts an ACP agent. */
  command: string | null
  tools: ToolPolicies
  /** Other agents may wake it in an ordinary channel. It is read-only there while this is on. */
  peers: boolean
  /** How often a failed check or a review of one pull request may wake it with no click. */
  followUps: number
  /** The ids of people who may answer its requests besides its owner. */
  answerers: string[]
  /** Members see the raw output of its tools. */
  openOutput: boolean
}

/** A handle's place in one channel. */
export interface Agent extends AgentSettings {
  id: string
  channelId: string
  handle: string
  provider: ProviderId
  ownerId: string
  hostId: string
}

export interface Handle {
  handle: string
  provider: ProviderId
  ownerId: string
  hostId: string
  /** It was removed from its last channel, and cannot be used again. */
  retired: boolean
}

/**
 * Upload with `POST /api/files?channel=NAME&name=FILE`, the bytes as the body, which answers with this.
 * Download with `GET /api/files/ID`. Both take the bearer token.
 */
export interface Attachment {
  id: string
  name: string
  size: number
  /** PNG, JPEG, GIF and WebP have their own type; all else is `application/octet-stream`, and is never shown inline. */
  type: string
}

/** Messages by others that a person has not read, in a channel itself or in one of its threads. */
export interface Unread {
  channelId: string
  threadId: string | null
  count: number
  /** The `seq` of the first of them. */
  firstSeq: number
}

export interface Message {
  id: string
  /** Orders messages, and pages through them. */
  seq: number
  channelId: string
  /** The root of its thread; null in the channel itself. */
  threadId: string | null
  kind: 'person' | 'agent' | 'notice'
  /** A person's name, an agent's handle, or `thorp` for a notice. */
  author: string
  /** The person's or the agent's id. */
  authorId: string | null
  /** Markdown; for a notice, the problem in plain English. */
  text: string
  /** What a notice says, as data. */
  problem: Problem | null
  /** The run that wrote it, or that it is about. */
  runId: string | null
  /** The mention that it answers. */
  replyTo: string | null
  /** An agent's post that does not end its run. */
  progress: boolean
  /** The key that its sender gave, by which a client knows its own message. */
  key: string | null
  attachments: Attachment[]
  /** The ids of the people whom an agent addressed. */
  notified: string[]
  createdAt: number
  editedAt: number | null
  /** A deleted message keeps its place, without text or files. */
  deletedAt: number | null
  /** Of the thread that it is the root of. */
  replyCount: number
  lastReplyAt: number | null
}

export type RunState = 'queued' | 'running' | 'waiting' | 'done' | 'failed' | 'stopped'
export type RunStep = 'queued' | 'preparing' | 'working' | 'publishing' | 'ended'

export interface Run {
  id: string
  /** Orders runs. */
  seq: number
  taskId: string
  channelId: string
  agentId: string
  handle: string
  provider: ProviderId
  hostId: string
  /** The person who answers its requests. */
  ownerId: string
  mentionId: string
  /** Set when another agent's reply is its mention. */
  wokenBy: { runId: string; handle: string } | null
  /** The ids of all the people whom the wake goes back to; `outsider` stands for anyone else. */
  askedBy: string[]
  /** The level that it runs at, which can be narrower than the agent's. Null until it starts. */
  permissions: PermissionLevel | null
  /** All that it may do, once it has started. */
  policy?: Policy
  /** Why its commands have no sandbox, although its level has one. */
  noSandbox?: Problem
  /** The handles that its reply wakes once its work is published. */
  to: string[]
  /** The start of the mention, on one line. */
  excerpt: string
  threadId: string | null
  /** Its one final reply or notice. */
  replyId: string | null
  state: RunState
  step: RunStep
  /** While queued: the run that it takes its turn after, or null when it waits for a free place on the host. */
  queuedBehind: string | null
  /** While its agent has paused for work in the background: when it will be told to wait no longer. */
  waitsUntil?: number
  /** Someone asked it to stop. */
  stopping: boolean
  createdAt: number
  startedAt: number | null
  endedAt: number | null
  /** The branch that it works on, while there is one. */
  branch: string | null
  /** Null before it exists and after it is removed. */
  worktree: string | null
  base: { branch: string; commit: string } | null
  /** Something to know although the run went on, such as a base that may be old. */
  warning: Problem | null
  sessionId: string | null
  session: SessionState | null
  /** How many entries its transcript has. */
  entryCount: number
  proposals: Proposal[]
  /** Its part of its task's change, and how far that has got. */
  publication: Publication | null
  /** Where work was kept that is not on the task's branch, such as a stash. */
  notes: Problem[]
  pull: PullReport | null
  /** Why it failed. */
  problem: Problem | null
}

/** Something that waits for a person. */
export type DeskRequest = {
  id: string
  /** The desk's order: first seen, first in line. */
  seq: number
  /** Null for a run that failed before it had a session. */
  sessionId: string | null
  /** Null unless it comes from a channel's run. */
  runId: string | null
  agentId: string | null
  channelId: string | null
  /** Who asks: a handle with its @, or a buddy's name. */
  name: string
  ownerId: string
  summary: string
  /** Whether `desk.answer` takes an answer now. */
  answerable: boolean
  /** An answer is on its way; the request leaves when the provider moves on. */
  answered: boolean
  /** Where to answer one that Thorp cannot. */
  answerIn: Problem | null
  seenAt: number
} & RequestBody

export type RequestBody =
  /** `scope` is what allowing it for its task would cover, if that can be done. */
  | { kind: 'permission'; subject: Subject; edge?: Edge; scope?: Scope; reason?: string; subagent?: string }
  | { kind: 'question'; questions: Question[]; subagent?: string }
  /** The provider waits for a person and does not say for what. */
  | { kind: 'attention'; subagent?: string }
  /** It leaves when the session works again, or a person dismisses it. */
  | { kind: 'failure'; problem: Problem }
  /** A held push. Approving releases exactly this commit. */
  | { kind: 'push'; branch: string; commit: string; findings: Finding[] }
  /** A long exchange between agents. Approving wakes each `handle` by the reply of its run. */
  | { kind: 'pause'; turns: number; wakes: { runId: string; handle: string }[] }

export interface MessagePage {
  /** Oldest first. */
  messages: Message[]
  /** The runs that these messages woke or came from. */
  runs: Run[]
  /** The tasks of those runs. */
  tasks: Task[]
  /** Whether there are more in the direction that was asked for. */
  more: boolean
}
