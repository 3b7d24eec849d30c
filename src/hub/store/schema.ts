import type { Generated } from 'kysely'
import type { Message, RunStep } from '../../protocol/model.ts'
import type { ProviderId } from '../../protocol/provider.ts'
import type { TaskState } from '../../protocol/task.ts'
import type { Project, Space } from '../../protocol/village.ts'

type Flag = 0 | 1
/** JSON text. What is only ever read whole lives here; what a query needs has a column. */
type Json = string
/** The ids of all the machines that something came from, however indirectly. Revoking any of them revokes it. */
type Origins = Generated<Json>

export interface Tables {
  people: {
    id: string
    name: string
    role: 'owner' | 'admin' | 'member'
    revokedAt: number | null
    createdAt: number
    signedInAgain: Json | null
  }
  recoveryCodes: { personId: string; codeHash: string; createdAt: number }
  /**
   * A private channel that somebody is locked out of after being signed in again. `codeHash` is the hash of the
   * recovery code that they had then. `opensAt` is set while the channel has no member who could let them in.
   */
  lockouts: { channelId: string; personId: string; codeHash: string | null; opensAt: number | null }
  /** The error to show whoever still holds the token of a device that somebody else signed out. */
  endedTokens: { tokenHash: string; problem: Json }
  /** A signed-in browser, an API token or a host's link. Only the token's hash is kept. */
  devices: {
    id: string
    personId: string
    kind: 'browser' | 'token' | 'host'
    name: string
    /** The machine that it was made for at `thorp join`, and goes with. */
    hostId: string | null
    origins: Origins
    tokenHash: string
    createdAt: number
    usedAt: number
  }
  /** With a `personId`, it signs that person in again. */
  invitations: {
    id: string
    codeHash: string
    name: string
    role: 'admin' | 'member'
    invitedBy: string
    personId: string | null
    origins: Origins
    expiresAt: number
  }
  /** An unused link that signs in another device. `deviceId` made it, unless the hub's command line did. */
  signInLinks: { codeHash: string; personId: string; deviceId: string | null; expiresAt: number }
  /** Where a device takes Web Push. */
  subscriptions: { deviceId: string; data: Json }
  /** Workspace-wide values, by name. */
  settings: { name: string; value: Json }
  /** `local`: it shares a hub's process. `profile` is what it last said of itself. */
  hosts: {
    id: string
    name: string
    ownerId: string
    local: Flag
    revokedAt: number | null
    profile: Json
    origins: Origins
  }
  channels: {
    id: string
    name: string
    topic: string
    ownerId: string
    repo: string | null
    setupCommand: string | null
    keepLocal: Flag
    base: string | null
    branchName: string | null
    draft: Flag
    autoUpdate: Flag
    private: Flag
    direct: Json | null
    archived: Flag
    room: Flag
    wakeLimit: number
    turnLimit: number | null
    turns: Generated<number>
    budgetUsd: number | null
    halt: Json | null
    repoBy: string | null
    setupBy: string | null
    devCommand: string | null
    devBy: string | null
    checkCommand: string | null
    checkBy: string | null
    checkTries: number
    checkMinutes: number
    allowedHosts: Json
    readFolders: Json
    readFoldersBy: string | null
    createdAt: number
  }
  members: { channelId: string; personId: string }
  /** Rows are never deleted, so that a handle is never reused. */
  agents: { id: string; handle: string; provider: ProviderId; ownerId: string; hostId: string }
  /** An agent's place in a channel, with its settings there. */
  seats: { channelId: string; agentId: string; settings: Json; createdAt: number }
  messages: Omit<Message, 'seq' | 'problem' | 'progress' | 'attachments' | 'notified' | 'reactions'> & {
    seq: Generated<number>
    problem: Json | null
    progress: Flag
    attachments: Json
    notified: Json
    reactions: Json
  }
  /** How a message was to be worked on, if not in the usual way. */
  wakeOptions: { messageId: string; data: Json }
  /** One row for each person in a message's `notified`. `seq` is the message's, and `scope` is as in `unread`. */
  mentions: { personId: string; seq: number; messageId: string; channelId: string; scope: string; unread: Flag }
  mutes: { personId: string; channelId: string; scope: string }
  /** Deleted messages whose copies in runs' records have yet to be erased. */
  erasures: { messageId: string }
  /** `scope` is a thread's id, or the channel's for its own messages. */
  unread: { personId: string; channelId: string; scope: string; count: number; firstSeq: number }
  /** `size` is null until the upload is whole, and `messageId` until a message has it. */
  files: {
    id: string
    channelId: string
    ownerId: string
    messageId: string | null
    name: string
    type: string
    size: number | null
    createdAt: number
  }
  /** A file's bytes, in pieces that are quick to write and read. */
  pieces: { fileId: string; position: number; bytes: Uint8Array }
  tasks: {
    seq: Generated<number>
    id: string
    channelId: string
    threadId: string
    state: TaskState
    worktree: string | null
    data: Json
  }
  runs: {
    seq: Generated<number>
    id: string
    channelId: string
    agentId: string
    ownerId: string
    mentionId: string
    threadId: string | null
    taskId: string
    step: RunStep
    data: Json
  }
  /** What the agent was given, word for word. */
  prompts: { runId: string; brief: string; context: string; request: string }
  /** Transcripts. */
  entries: { seq: Generated<number>; runId: string; type: string; at: number; event: Json }
  /** Each row is a step from one of a session's running totals to the next. `usd` is null where no price is known. */
  spend: {
    seq: Generated<number>
    runId: string
    channelId: string
    agentId: string
    at: number
    usd: number | null
    estimated: Flag
    inputTokens: number
    outputTokens: number
    /** Set where the model has no list price, along with how much of the input came from the cache. */
    model: string | null
    cachedTokens: number | null
  }
  /** Of models with no list price, in US dollars for a million tokens. */
  prices: { model: string; input: number; cachedInput: number; output: number }
  /** Pull requests that are followed. `runId` is the last run that added to one. */
  pulls: { id: string; runId: string; open: Flag; data: Json }
  /** Open requests. */
  requests: { seq: Generated<number>; id: string; sessionId: string | null; data: Json }
  /** Every session, of any kind. `conversation` is the provider and its id; `endedAt` is when it became done. */
  sessions: {
    seq: Generated<number>
    id: string
    ownerId: string
    hostId: string
    name: string
    /** Whether anybody but its owner may view it. */
    shared: Flag
    /** Whether it is a run's that has not been closed. */
    open: Generated<Flag>
    conversation: string | null
    endedAt: number | null
    data: Json
  }
  /** What a personal session's record or request quotes of its conversation. It is never exported. */
  excerpts: { id: string; data: Json }
  /** The same for sessions on other machines, in a temporary table: it is gone when the hub ends. */
  remoteExcerpts: { id: string; data: Json }
  schedules: { seq: Generated<number>; id: string; channelId: string; ownerId: string; data: Json }
  projects: Omit<Project, 'seq'> & { seq: Generated<number> }
  spaces: Omit<Space, 'seq'> & { seq: Generated<number> }
}
