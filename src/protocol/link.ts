import type { Diff, FolderCheck, FolderListing, Publication, Source, Workspace } from './git.ts'
import type { BillingChoice, PermissionLevel, ProviderId, ProviderStatus } from './provider.ts'
import type { Answer, EventBatch } from './session-events.ts'
import type { ToolCall, ToolResult } from './tools.ts'

/** What a session is started with, wherever it runs. */
export interface SessionSpec {
  provider: ProviderId
  permissions: PermissionLevel
  model: string | null
  billing: BillingChoice
  brief: string
}

export interface Prompt {
  context: string
  request: string
}

export interface PrepareCommand {
  runId: string
  /** Runs with one task id share a branch and its pull request. */
  taskId: string
  handle: string
  request: string
  source: Source
  spec: SessionSpec
  /** An open session to go on in, with its worktree. */
  resident?: { sessionId: string; worktree: string }
}

/**
 * Hub to host. Arguments and results are plain JSON, failures are `ProblemError`s,
 * and every command is safe to repeat: after a restart the hub sends the unfinished ones again.
 */
export interface HostCommands {
  detect(): Promise<ProviderStatus[]>
  listFolders(command: { path?: string }): Promise<FolderListing>
  checkFolder(command: { path: string }): Promise<FolderCheck>
  /** Names the sessions that the hub knows. The host reports on these from now on and ends all others. */
  sync(command: { sessionIds: string[] }): Promise<void>
  /** Readies a worktree and a CLI for a run that is likely to come. */
  warm(command: { source: Source; spec: SessionSpec }): Promise<void>
  prepare(command: PrepareCommand): Promise<{ workspace: Workspace; sessionId: string }>
  /** Starts the run's turn. The session's events follow, from its first. */
  prompt(command: { sessionId: string; runId: string; prompt: Prompt }): Promise<void>
  answer(command: { sessionId: string; requestId: string; answer: Answer }): Promise<void>
  interrupt(command: { sessionId: string }): Promise<void>
  /** Ends a session and all its processes, after reporting its last events. */
  endSession(command: { sessionId: string }): Promise<void>
  save(command: { runId: string; title: string }): Promise<Publication>
  publish(command: { runId: string; title: string; body: string; released?: string }): Promise<Publication>
  diff(command: { runId: string }): Promise<Diff>
  /** Removes a worktree whose work is all on a branch, and says whether it is gone. */
  removeWorktree(command: { worktree: string }): Promise<boolean>
}

/** Host to hub. Batches are numbered, and the hub ignores those that it already has. */
export interface HubCalls {
  report(call: { sessionId: string; batch: EventBatch }): Promise<void>
  callTool(call: { sessionId: string; call: ToolCall }): Promise<ToolResult>
}
