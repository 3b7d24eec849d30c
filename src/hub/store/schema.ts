import type { Generated } from 'kysely'
import type { Message, RunStep } from '../../protocol/model.ts'
import type { BillingChoice, MemoryMode, PermissionLevel, ProviderId } from '../../protocol/provider.ts'
import type { Project, Space } from '../../protocol/village.ts'

type Flag = 0 | 1
/** JSON text. What is only ever read whole lives here; what a query needs has a column. */
type Json = string

export interface Tables {
  people: { id: string; name: string; role: 'owner' | 'member'; createdAt: number }
  /** A signed-in browser. Only the token's hash is kept. */
  devices: { id: string; personId: string; tokenHash: string; createdAt: number }
  hosts: { id: string; name: string; ownerId: string }
  channels: {
    id: string
    name: string
    topic: string
    ownerId: string
    repo: string | null
    setupCommand: string | null
    keepLocal: Flag
    private: Flag
    archived: Flag
    createdAt: number
  }
  members: { channelId: string; personId: string }
  /** Rows are never deleted, so that a handle is never reused. */
  agents: { id: string; handle: string; provider: ProviderId; ownerId: string; hostId: string }
  /** An agent's place in a channel, with its settings there. */
  seats: {
    channelId: string
    agentId: string
    permissions: PermissionLevel
    memory: MemoryMode
    model: string | null
    instructions: string | null
    billing: BillingChoice
    command: string | null
    tools: Json
    createdAt: number
  }
  messages: Omit<Message, 'seq' | 'problem' | 'progress' | 'attachments'> & {
    seq: Generated<number>
    problem: Json | null
    progress: Flag
    attachments: Json
  }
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
  /** Sessions that have not been closed. */
  sessions: { id: string; hostId: string; data: Json }
  /** Open requests. */
  requests: { seq: Generated<number>; id: string; data: Json }
  /** Every session that is shown, of any kind. `conversation` is the provider and its id; `endedAt` is when it became done. */
  buddies: {
    seq: Generated<number>
    id: string
    ownerId: string
    conversation: string | null
    endedAt: number | null
    data: Json
  }
  projects: Omit<Project, 'seq'> & { seq: Generated<number> }
  spaces: Omit<Space, 'seq'> & { seq: Generated<number> }
}
