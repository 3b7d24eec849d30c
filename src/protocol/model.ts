import * as z from 'zod'
import { Asked } from './confirmation-shapes.ts'
import { Finding, Publication } from './git.ts'
import { Scope } from './grant-shapes.ts'
import { ModelChoice } from './own-setup-shapes.ts'
import { Policy } from './policy-shapes.ts'
import { BillingChoice, MemoryMode, PermissionLevel, ProviderId, ProviderStatus } from './provider-shapes.ts'
import { PullReport } from './pull-shapes.ts'
import { Edge, Question, Subject } from './session-events.ts'
import { SetupProgress } from './setup-shapes.ts'
import { flag, number, Problem, text, texts, time } from './shape.ts'
import { Reaction } from './social-shapes.ts'
import { SessionState } from './state-shapes.ts'
import { Task } from './task-shapes.ts'
import { HostProfile, Role } from './team-shapes.ts'
import { Proposal, ToolPolicies } from './tool-policy-shapes.ts'

export const Person = z.object({
  id: text,
  name: text,
  role: Role,
  revoked: flag,
  /** When an admin's link last signed them in again, and the id of that admin. */
  signedInAgain: z.object({ by: text, at: time }).nullable(),
})
export type Person = z.infer<typeof Person>

export const Host = HostProfile.extend({
  id: text,
  name: text,
  ownerId: text,
  /** It shares a hub's process. */
  local: flag,
  /**
   * The ids of the machines from which this one was signed in, directly or not. Revoking any of them revokes this one.
   */
  origins: texts,
  connected: flag,
  /** Why it cannot connect, if the hub knows. */
  problem: Problem.nullable(),
  /** Null until `hosts.detect` has looked. */
  providers: z.array(ProviderStatus).nullable(),
})
export type Host = z.infer<typeof Host>

/** Why a project room is stopped. */
export const Halt = z.discriminatedUnion('cause', [
  z.object({ at: time, cause: z.literal('switch'), by: text }),
  z.object({ at: time, cause: z.literal('budget') }),
])
export type Halt = z.infer<typeof Halt>

export const Channel = z.object({
  id: text,
  name: text,
  topic: text,
  ownerId: text,
  memberIds: texts,
  /** Members who were locked out when an admin's link signed them in again, and who wait to be let back in. */
  lockedOutIds: texts,
  /** Where agents here work. */
  repo: text.nullable(),
  setupCommand: text.nullable(),
  /** Starts a task's app on `$PORT`. */
  devCommand: text.nullable(),
  /** Thorp runs it on each finished change, for at most `checkMinutes`, and sends a failure back `checkTries` times. */
  checkCommand: text.nullable(),
  checkTries: number,
  checkMinutes: number,
  /**
   * The hosts that its agents' sandbox may connect to, besides the package registries. A leading `*.` matches any
   * subdomain.
   */
  allowedHosts: texts,
  /**
   * The folders that the sandbox may read besides a task's own. They apply only on the machines of the person who
   * listed them.
   */
  readFolders: texts,
  readFoldersBy: text.nullable(),
  /** Work is committed to its branch and never pushed. */
  keepLocal: flag,
  /** The branch that its tasks start from and that their pull requests target. Null for the default branch. */
  base: text.nullable(),
  /** The pattern for its tasks' branches, with `{agent}` and `{title}`. Null for `{agent}/{title}`. */
  branchName: text.nullable(),
  /** Its pull requests open as drafts. */
  draft: flag,
  /** After a merge, its other tasks are brought up to date and checked again, where that is clean. */
  autoUpdate: flag,
  /** Only its members see it, and only runs in it can read it. */
  private: flag,
  /** The ids of the two people of a direct conversation, which is private and whose `name` is not for display. */
  direct: texts.nullable(),
  /** Can be read and searched, but not posted to. */
  archived: flag,
  /** A project room, where agents wake each other with their usual tools. It is chosen once, at creation. */
  room: flag,
  /** How many agents one agent's post can wake. */
  wakeLimit: number,
  /** Agent turns with no person's message, after which the exchange pauses at the desk. */
  turnLimit: number.nullable(),
  /** A room stops when it has spent this in all. */
  budgetUsd: number.nullable(),
  halt: Halt.nullable(),
  /** The people who set `repo` and the commands. A host needs its owner's approval for any that someone else set. */
  repoBy: text.nullable(),
  setupBy: text.nullable(),
  devBy: text.nullable(),
  checkBy: text.nullable(),
  createdAt: time,
})
export type Channel = z.infer<typeof Channel>

export const AgentSettings = z.object({
  permissions: PermissionLevel,
  /** At the level `sandbox`, what would need approval is denied instead. */
  unattended: flag,
  memory: MemoryMode,
  model: text.nullable(),
  /** Null for everyone but its owner, as is `command`. */
  instructions: text.nullable(),
  billing: BillingChoice,
  /** The command line that starts an ACP agent. */
  command: text.nullable(),
  tools: ToolPolicies,
  /** Other agents may wake it in an ordinary channel. It is read-only there while this is on. */
  peers: flag,
  /** How often a failed check or a review of one pull request may wake it with no click. */
  followUps: number,
  /** The ids of people who may answer its requests besides its owner. */
  answerers: texts,
  /** Members see the raw output of its tools. */
  openOutput: flag,
})
export type AgentSettings = z.infer<typeof AgentSettings>

/** An agent as a member of one channel, with its settings there. */
export const Agent = AgentSettings.extend({
  id: text,
  channelId: text,
  handle: text,
  provider: ProviderId,
  ownerId: text,
  hostId: text,
})
export type Agent = z.infer<typeof Agent>

export const Handle = z.object({
  handle: text,
  provider: ProviderId,
  ownerId: text,
  hostId: text,
  /** It was removed from its last channel, and cannot be used again. */
  retired: flag,
})
export type Handle = z.infer<typeof Handle>

/**
 * Upload with `POST /api/files?channel=NAME&name=FILE`, the bytes as the body, which answers with this.
 * Download with `GET /api/files/ID`. Both take the bearer token.
 */
export const Attachment = z.object({
  id: text,
  name: text,
  size: number,
  /** PNG, JPEG, GIF and WebP have their own type; all else is `application/octet-stream`, and is never shown inline. */
  type: text,
})
export type Attachment = z.infer<typeof Attachment>

/** Messages by others that a person has not read, in a channel itself or in one of its threads. */
export const Unread = z.object({
  channelId: text,
  threadId: text.nullable(),
  count: number,
  /** The `seq` of the first of them. */
  firstSeq: number,
})
export type Unread = z.infer<typeof Unread>

export const Message = z.object({
  id: text,
  /** Orders messages, and pages through them. */
  seq: number,
  channelId: text,
  /** The root of its thread; null in the channel itself. */
  threadId: text.nullable(),
  kind: z.enum(['person', 'agent', 'notice']),
  /** A person's name, an agent's handle, or `thorp` for a notice. */
  author: text,
  /** The person's or the agent's id. */
  authorId: text.nullable(),
  /** Markdown; for a notice, the problem in plain English. */
  text,
  /** What a notice says, as data. */
  problem: Problem.nullable(),
  /** The run that wrote it, or that it is about. */
  runId: text.nullable(),
  /** The mention that it answers. */
  replyTo: text.nullable(),
  /** An agent's post that does not end its run. */
  progress: flag,
  /** The key that its sender gave, by which a client knows its own message. */
  key: text.nullable(),
  /** The schedule that posted it in its author's name. */
  scheduleId: text.nullable(),
  attachments: z.array(Attachment),
  /** The ids of the people whom a person mentioned or sent it to directly, or whom an agent addressed. */
  notified: texts,
  reactions: z.array(Reaction),
  createdAt: time,
  editedAt: time.nullable(),
  /** A deleted message keeps its place, without text or files. */
  deletedAt: time.nullable(),
  /** Of the thread that it is the root of. */
  replyCount: number,
  lastReplyAt: time.nullable(),
})
export type Message = z.infer<typeof Message>

export const RunState = z.enum(['queued', 'running', 'waiting', 'done', 'failed', 'stopped'])
export type RunState = z.infer<typeof RunState>

export const RunStep = z.enum(['queued', 'preparing', 'working', 'publishing', 'ended'])
export type RunStep = z.infer<typeof RunStep>

export const Run = z.object({
  id: text,
  /** Orders runs. */
  seq: number,
  taskId: text,
  channelId: text,
  agentId: text,
  handle: text,
  provider: ProviderId,
  hostId: text,
  /** The person who answers its requests. */
  ownerId: text,
  mentionId: text,
  /** Set when another agent's reply is its mention. */
  wokenBy: z.object({ runId: text, handle: text }).nullable(),
  /**
   * The ids of all the people whose messages led to this run, directly or through agents. `outsider` stands for anyone
   * who is not in the workspace.
   */
  askedBy: texts,
  /** The level that it runs at, which can be narrower than the agent's. Null until it starts. */
  permissions: PermissionLevel.nullable(),
  /** All that it may do, once it has started. */
  policy: Policy.optional(),
  /** Whether only the owner and people whom they trust are behind this run. Set once it has started. */
  trusted: flag.optional(),
  /** Why its commands have no sandbox, although its level has one. */
  noSandbox: Problem.optional(),
  /** The handles that its reply wakes once its work is published. */
  to: texts,
  /** The start of the mention, on one line. */
  excerpt: text,
  threadId: text.nullable(),
  /** Its one final reply or notice. */
  replyId: text.nullable(),
  state: RunState,
  step: RunStep,
  /**
   * While it is queued: the run that it waits for, or null if it waits because the host is running its maximum of runs.
   */
  queuedBehind: text.nullable(),
  /**
   * Set if its mention was sent to steer another run. Once that run has `read` it, the two end together with one reply.
   * If that run ends without reading it, this one runs by itself.
   */
  steering: z.object({ runId: text, receipt: z.enum(['held', 'sent', 'read']) }).optional(),
  /** While its agent is waiting for background work: the time at which Thorp will tell it to reply anyway. */
  waitsUntil: time.optional(),
  /** It is to plan first, and no plan has been approved yet. */
  planning: flag.optional(),
  /** Set while it waits for its worktree's setup. */
  setup: SetupProgress.optional(),
  /** The channel's check is running on its work. */
  checking: flag.optional(),
  /** The message that holds its approved plan. */
  planId: text.optional(),
  /** When the usage limit that it met ends. */
  resetsAt: time.optional(),
  /**
   * The id of the person who asked for a retry at that time. The retry stays scheduled while the failure is at the
   * desk.
   */
  resumesFor: text.optional(),
  /** Someone asked it to stop. */
  stopping: flag,
  createdAt: time,
  startedAt: time.nullable(),
  endedAt: time.nullable(),
  /** The branch that it works on, while there is one. */
  branch: text.nullable(),
  /** Null before it exists and after it is removed. */
  worktree: text.nullable(),
  /** The commit that it started from. That is on the base `branch`, unless the run `continued` earlier work. */
  base: z.object({ branch: text, commit: text, continued: flag.optional() }).nullable(),
  /** A warning that did not stop the run, such as a base that may be out of date. */
  warning: Problem.nullable(),
  sessionId: text.nullable(),
  session: SessionState.nullable(),
  /** How many entries its transcript has. */
  entryCount: number,
  proposals: z.array(Proposal),
  /** Its part of its task's change, and how far that has got. */
  publication: Publication.nullable(),
  /** Where work was kept that is not on the task's branch, such as a stash. */
  notes: z.array(Problem),
  pull: PullReport.nullable(),
  /** Why it failed. */
  problem: Problem.nullable(),
  choice: ModelChoice.optional(),
})
export type Run = z.infer<typeof Run>

const waiting = {
  id: text,
  /** The desk's order: first seen, first in line. */
  seq: number,
  /** Null for a run that failed before it had a session. */
  sessionId: text.nullable(),
  /** Null unless it comes from a channel's run. */
  runId: text.nullable(),
  agentId: text.nullable(),
  channelId: text.nullable(),
  /** Who asks: a handle with its @, or a buddy's name. */
  name: text,
  ownerId: text,
  summary: text,
  /** Whether `desk.answer` takes an answer now. */
  answerable: flag,
  /** An answer is on its way; the request leaves when the provider moves on. */
  answered: flag,
  /** If Thorp cannot answer this request, says where a person can. */
  answerIn: Problem.nullable(),
  seenAt: time,
}

/** Something that waits for a person. */
export const DeskRequest = z.discriminatedUnion('kind', [
  /** `scope` is what allowing it for its task would cover, if that can be done. */
  z.object({
    ...waiting,
    kind: z.literal('permission'),
    subject: Subject,
    edge: Edge.optional(),
    scope: Scope.optional(),
    reason: text.optional(),
    subagent: text.optional(),
  }),
  z.object({ ...waiting, kind: z.literal('question'), questions: z.array(Question), subagent: text.optional() }),
  /** The whole plan, in Markdown. A denial's reason says what to change; a denial without one ends the run. */
  z.object({ ...waiting, kind: z.literal('plan'), plan: text }),
  /** The provider waits for a person and does not say for what. */
  z.object({ ...waiting, kind: z.literal('attention'), subagent: text.optional() }),
  /** It leaves when the session works again, or a person dismisses it. */
  z.object({ ...waiting, kind: z.literal('failure'), problem: Problem }),
  /** A held push. Approving releases exactly this commit. */
  z.object({ ...waiting, kind: z.literal('push'), branch: text, commit: text, findings: z.array(Finding) }),
  /**
   * A joined machine would go beyond the sandbox for its hub. It is answered at that machine's own desk. On the team's
   * hub it has `answerIn`, and dismissing it takes back what was asked for.
   */
  Asked.extend({ ...waiting, kind: z.literal('confirmation') }),
  /** Agents have reached the turn limit. Approving wakes each `handle` with the reply of the run named beside it. */
  z.object({
    ...waiting,
    kind: z.literal('pause'),
    turns: number,
    wakes: z.array(z.object({ runId: text, handle: text })),
  }),
])
export type DeskRequest = z.infer<typeof DeskRequest>

type BodyOf<Request> = Request extends unknown ? Omit<Request, keyof typeof waiting> : never
export type RequestBody = BodyOf<DeskRequest>

export const MessagePage = z.object({
  /** Oldest first. */
  messages: z.array(Message),
  /** The runs that these messages woke or came from. */
  runs: z.array(Run),
  /** The tasks of those runs. */
  tasks: z.array(Task),
  /** Whether there are more in the direction that was asked for. */
  more: flag,
})
export type MessagePage = z.infer<typeof MessagePage>
