import type { Diff, FolderCheck, FolderListing, Handed, Publication, SavedWork, Workspace } from './git.ts'
import type { Attachment } from './model.ts'
import type { Policy } from './policy.ts'
import type { Problem } from './problem.ts'
import type { BillingChoice, ProviderId, ProviderStatus } from './provider.ts'
import type { PullCommands } from './pulls.ts'
import type { Answer, EventBatch } from './session-events.ts'
import type { StorageCommands } from './storage.ts'
import type { TaskChange } from './task.ts'
import type { HostProfile } from './team.ts'
import type { TerminalCalls, TerminalCommands } from './terminal.ts'
import type { ToolName } from './tool-policy.ts'
import type { ToolCall, ToolResult } from './tools.ts'
import type { Delivery, History, PastPage, PastSession, SessionSummary, TerminalMode } from './village.ts'

/** What a session is started with, wherever it runs. */
export interface SessionSpec {
  provider: ProviderId
  policy: Policy
  model: string | null
  billing: BillingChoice
  command: string | null
  /** Added to the provider's own system prompt. */
  brief: string
  /** Those of Thorp's tools that the agent is shown. */
  tools: ToolName[]
}

export interface Prompt {
  /** What others wrote. The model gets it before the request. */
  context: string
  request: string
}

/** Where a channel's agents work, as the hub has it. Each host finds its own clone by this. */
export interface ChannelSource {
  channel: string
  repo: string | null
  setupCommand: string | null
  /** Whether it was the host's owner who set the folder, and the command. */
  ownRepo: boolean
  ownSetup: boolean
}

interface PrepareCommand {
  runId: string
  /** Runs with one task id share a branch and its pull request. */
  taskId: string
  handle: string
  /** The ids of the people, other than the host's owner, whom the wake goes back to. */
  askedBy: string[]
  source: ChannelSource
  spec: SessionSpec
  attachments: Attachment[]
  handed?: Handed
  /** An open session to go on in, with its worktree. */
  resident?: { sessionId: string; worktree: string }
}

/** A conversation as its provider names it. */
export interface Conversation {
  provider: ProviderId
  providerSessionId: string
}

export interface TerminalOrder {
  /** The id of a terminal session that has ended starts that session again. */
  id: string
  provider: ProviderId
  cwd: string
  mode: TerminalMode
  prompt?: string
  /** Work in a new worktree of the repository, on a new branch. */
  worktree?: boolean
  /** The provider's id of a conversation to go on with. */
  resume?: string
}

/** What is done with a session, be it a run's on pipes, a terminal's on a PTY, or an external one that is observed. */
export interface SessionCommands {
  /**
   * Gives the agent a message, whole and once: a repeated `key` sends nothing. It never answers a request. Only a run's
   * session takes a `context`, and its events follow from its first message on.
   */
  send(command: { sessionId: string; key: string; text: string; context?: string }): Promise<Delivery>
  answer(command: { sessionId: string; requestId: string; answer: Answer }): Promise<void>
  /** Ends the turn under way, with its commands and sub-agents. */
  interrupt(command: { sessionId: string }): Promise<void>
  /** Ends a session and all its processes, and reports that. One that has ended is left alone. */
  stop(command: { sessionId: string }): Promise<void>
}

interface ResumeOrder extends Pick<TerminalOrder, 'provider' | 'cwd' | 'mode'> {
  /** A new id, or that of a terminal session that has ended. */
  sessionId: string
  /** Null for a terminal session that ended before it had a conversation. */
  providerSessionId: string | null
}

/** About a machine's terminal sessions, those that were started elsewhere, and the providers' records. */
export interface RosterCommands extends TerminalCommands {
  /** The host tells the hub of all these sessions now, and of each change from then on. */
  watchSessions(): Promise<void>
  startTerminal(command: Omit<TerminalOrder, 'resume'>): Promise<void>
  /** Goes on with a conversation in a terminal session, unless it is live anywhere on the machine. */
  resume(command: ResumeOrder): Promise<void>
  /** Moves a session's undelivered message to the live session `to`, which may be the same. */
  resendMessage(command: { sessionId: string; messageId: string; to: string }): Promise<void>
  dismissMessage(command: { sessionId: string; messageId: string }): Promise<void>
  history(command: Conversation & { before?: number; after?: number; limit: number }): Promise<History>
  changes(command: { cwd: string }): Promise<Diff>
  listPast(command: { text?: string; before?: number; limit: number }): Promise<PastPage>
  /** The managed session, if any, whose process has connected to the hub from this port. */
  sessionAt(command: { port: number }): Promise<string | null>
  findPast(command: { id: string }): Promise<PastSession | null>
}

/**
 * Hub to host. Arguments and results are plain JSON, failures are `ProblemError`s,
 * and every command is safe to repeat: after a restart the hub sends the unfinished ones again.
 */
export interface HostCommands extends SessionCommands, RosterCommands, PullCommands, StorageCommands {
  profile(): Promise<HostProfile>
  detect(): Promise<ProviderStatus[]>
  /** The program that an ACP agent's command starts; null stands for the host's default. Else it says why none. */
  checkCommand(command: { command: string | null }): Promise<{ program: string }>
  /** Why no sandbox can start there, or null if one can. */
  checkSandbox(): Promise<Problem | null>
  listFolders(command: { path?: string }): Promise<FolderListing>
  checkFolder(command: { path: string }): Promise<FolderCheck>
  checkSource(command: { source: ChannelSource }): Promise<FolderCheck>
  /** Names the sessions that the hub knows. The host reports on these from now on and ends all others. */
  sync(command: { sessionIds: string[] }): Promise<void>
  /**
   * Readies a worktree and a CLI for a run that is likely to come, or else the worktree of the `resident` that will
   * take it. `taskId` is the task at rest that a mention, now being typed, would go on with.
   */
  warm(command: { source: ChannelSource; spec: SessionSpec; resident?: string; taskId?: string }): Promise<void>
  /** `files` has the path of each attachment. */
  prepare(
    command: PrepareCommand,
  ): Promise<{ workspace: Workspace; projectPath: string; sessionId: string; files: string[] }>
  /** `title` is the agent's, or '' for one that the host makes from the change. No message's words may stand in. */
  save(command: { runId: string; title: string }): Promise<SavedWork>
  /** All that is saved of a task. Null while it has changed nothing. */
  change(command: { taskId: string }): Promise<TaskChange | null>
  /** Pushes all of it and opens its pull request. `released` is a held commit that the owner has let go. */
  publish(command: { taskId: string; title: string; body: string; released?: string }): Promise<Publication>
  /** One run's part of its task's change. */
  diff(command: { runId: string }): Promise<Diff>
  /** The whole change against its base. */
  diffTask(command: { taskId: string }): Promise<Diff>
  /** Lets tasks carry on in a channel's new folder if that is their repository, moved. Gives those that do. */
  moveTasks(command: { source: ChannelSource; taskIds: string[] }): Promise<string[]>
  /** Removes a worktree whose work is all on a branch, and says whether it is gone. */
  removeWorktree(command: { worktree: string }): Promise<boolean>
}

/** Host to hub. Batches are numbered, and the hub ignores those that it already has. */
export interface HubCalls extends TerminalCalls {
  report(call: { sessionId: string; batch: EventBatch }): Promise<void>
  /** The end of the text that a run's agent is writing, or '' once that is complete. It is shown, and never stored. */
  stream(call: { sessionId: string; text: string }): Promise<void>
  /** The whole state of terminal or external sessions. With `complete`, any other that the hub knows has ended. */
  observe(call: { summaries: SessionSummary[]; complete: boolean }): Promise<void>
  callTool(call: { sessionId: string; call: ToolCall }): Promise<ToolResult>
  /** The host has removed these worktrees to stay within its disk budget. */
  worktreesRemoved(call: { paths: string[] }): Promise<void>
  /** One piece of an attachment, in base64; null past its last. */
  readFile(call: { runId: string; fileId: string; piece: number }): Promise<string | null>
}
