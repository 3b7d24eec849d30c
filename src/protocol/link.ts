import * as z from 'zod'
import { appCalls, appCommands } from './app-shapes.ts'
import { Found, Issue } from './branch-shapes.ts'
import { CheckOrder, CheckResult } from './check-shapes.ts'
import { collisionCommands } from './collision-shapes.ts'
import { confirmationCalls, confirmationCommands } from './confirmation-shapes.ts'
import { diffCommands } from './diff-shapes.ts'
import { Branches, Diff, FolderCheck, FolderListing, Publication, RemoteWork, SavedWork, Workspace } from './git.ts'
import { limits } from './limits.ts'
import { Attachment } from './model.ts'
import { Acceptance, Choices, Invocation, ProjectProposal } from './own-setup-shapes.ts'
import { Policy } from './policy-shapes.ts'
import { BillingChoice, Conversation, ProviderId, ProviderStatus } from './provider-shapes.ts'
import { PullOfTask, pullCommands } from './pull-shapes.ts'
import { Answer, EventBatch } from './session-events.ts'
import { SetupProgress } from './setup-shapes.ts'
import { command, flag, type Methods, number, Problem, text, texts } from './shape.ts'
import { storageCommands } from './storage-shapes.ts'
import { Adoption } from './takeover.ts'
import { TaskChange } from './task-shapes.ts'
import { HostProfile } from './team-shapes.ts'
import { terminalCalls, terminalCommands } from './terminal-shapes.ts'
import { ToolName } from './tool-policy-shapes.ts'
import { ToolCall, ToolResult } from './tools.ts'
import { RecordedSpending } from './usage-shapes.ts'
import { Delivery, History, PastPage, PastSession, SessionSummary, TerminalMode } from './village-shapes.ts'

export type { Conversation }

/** What a session is started with, wherever it runs. */
export const SessionSpec = z.object({
  provider: ProviderId,
  policy: Policy,
  model: text.nullable(),
  /** How hard the model thinks, if not as the person has set it. */
  effort: text.optional(),
  billing: BillingChoice,
  command: text.nullable(),
  /** Added to the provider's own system prompt. */
  brief: text,
  /** Those of Thorp's tools that the agent is shown. */
  tools: z.array(ToolName),
  /** The provider's id of a conversation to resume. */
  resume: text.optional(),
})
export type SessionSpec = z.infer<typeof SessionSpec>

export const Prompt = z.object({
  /** What others wrote. The model gets it before the request. */
  context: text,
  request: text,
  /** It is run if the CLI has a skill of that name. */
  invocation: Invocation.optional(),
  /** Comes back in a `read` event once the model has been given the prompt. */
  receipt: text.optional(),
  /** Turns plan mode on or off. An approved plan turns it off too. */
  plan: flag.optional(),
})
export type Prompt = z.infer<typeof Prompt>

/** Where a channel's agents work, as the hub has it. Each host finds its own clone by this. */
export const ChannelSource = Branches.extend({
  channel: text,
  repo: text.nullable(),
  setupCommand: text.nullable(),
  /** Whether it was the host's owner who set the folder, and the command. */
  ownRepo: flag,
  ownSetup: flag,
})
export type ChannelSource = z.infer<typeof ChannelSource>

const PrepareCommand = z.object({
  runId: text,
  /** Runs with one task id share a branch and its pull request. */
  taskId: text,
  handle: text,
  /** The ids of the people, other than the host's owner, whose messages led to this run, directly or through agents. */
  askedBy: texts,
  source: ChannelSource,
  spec: SessionSpec,
  attachments: z.array(Attachment),
  remoteWork: RemoteWork.optional(),
  /** A resident's open session to continue in, with its worktree. */
  resident: z.object({ sessionId: text, worktree: text }).optional(),
})

export const TerminalOrder = z.object({
  /** The id of a terminal session that has ended starts that session again. */
  id: text,
  provider: ProviderId,
  cwd: text,
  mode: TerminalMode,
  prompt: text.optional(),
  /** Work in a new worktree of the repository, on a new branch. */
  worktree: flag.optional(),
  /** The provider's id of a conversation to resume. */
  resume: text.optional(),
})
export type TerminalOrder = z.infer<typeof TerminalOrder>

const SendOrder = z.object({
  sessionId: text,
  key: text,
  text,
  context: text.optional(),
  steers: flag.optional(),
  plan: flag.optional(),
  invocation: Invocation.optional(),
})
export type SendOrder = z.infer<typeof SendOrder>

/** Commands for any kind of session: a run on pipes, a terminal on a PTY, or an external one that is only observed. */
const sessionCommands = {
  /**
   * Sends the agent a message. Repeating a `key` sends nothing, and a message never answers a request. Only a run's
   * session takes a `context`, and it reports events from its first message on. If the message `steers` a run, a `read`
   * event with its key follows once the model has it.
   */
  send: command({ takes: SendOrder, gives: Delivery }),
  answer: command({ takes: z.object({ sessionId: text, requestId: text, answer: Answer }) }),
  /** Ends the turn under way, with its commands and sub-agents. */
  interrupt: command({ takes: z.object({ sessionId: text }) }),
  /** Ends a session and all its processes, and reports that. One that has ended is left alone. */
  stop: command({ takes: z.object({ sessionId: text }) }),
}
export type SessionCommands = Methods<typeof sessionCommands>

const ResumeOrder = TerminalOrder.pick({ provider: true, cwd: true, mode: true }).extend({
  /** A new id, or that of a terminal session that has ended. */
  sessionId: text,
  /** Null for a terminal session that ended before it had a conversation. */
  providerSessionId: text.nullable(),
})

/** About a machine's terminal sessions, those that were started elsewhere, and the providers' records. */
const rosterCommands = {
  ...terminalCommands,
  /** The host tells the hub of all these sessions now, and of each change from then on. */
  watchSessions: command({}),
  startTerminal: command({ takes: TerminalOrder.omit({ resume: true }) }),
  /** Resumes a conversation in a terminal session, unless it is already open anywhere on the machine. */
  resume: command({ takes: ResumeOrder }),
  /** Moves a session's undelivered message to the live session `to`, which may be the same. */
  resendMessage: command({ takes: z.object({ sessionId: text, messageId: text, to: text }) }),
  dismissMessage: command({ takes: z.object({ sessionId: text, messageId: text }) }),
  history: command({
    takes: Conversation.extend({ before: number.optional(), after: number.optional(), limit: number }),
    gives: History,
  }),
  changes: command({ takes: z.object({ cwd: text }), gives: Diff }),
  /** Null if the machine keeps that from this hub. */
  listSpending: command({ takes: z.object({ since: number }), gives: z.array(RecordedSpending).nullable() }),
  listPast: command({
    takes: z.object({ text: text.optional(), before: number.optional(), limit: number }),
    gives: PastPage,
  }),
  /** The managed session, if any, whose process has connected to the hub from this port. */
  sessionAt: command({ takes: z.object({ port: number }), gives: text.nullable() }),
  findPast: command({ takes: z.object({ id: text }), gives: PastSession.nullable() }),
}
export type RosterCommands = Methods<typeof rosterCommands>

const ownSetupCommands = {
  propose: command({ takes: z.object({ path: text }), gives: ProjectProposal }),
  acceptProposal: command({ takes: Acceptance }),
  listChoices: command({
    takes: z.object({ source: ChannelSource, provider: ProviderId, billing: BillingChoice }),
    gives: Choices,
  }),
}
export type OwnSetupCommands = Methods<typeof ownSetupCommands>

/** How a task passes to a person and back, and how a person's own session becomes one. */
const takeoverCommands = {
  /**
   * Readies the task's folder for a person, and starts the `session` there unless it is live. With a `spec` that is the
   * agent's terminal, and without one a shell.
   */
  takeOver: command({
    takes: PrepareCommand.pick({ taskId: true, handle: true, source: true, remoteWork: true }).extend({
      takeoverId: text,
      session: z.object({ id: text, provider: ProviderId, spec: SessionSpec.optional() }).optional(),
    }),
    gives: Workspace,
  }),
  /** Ends its sessions, and gives the provider's id of the conversation that its agent was in last. */
  endTakeover: command({ takes: z.object({ takeoverId: text }), gives: text.nullable() }),
  /** Saves the folder of a task that is idle or belongs to this takeover. Null for any other task. */
  saveTask: command({ takes: z.object({ taskId: text, takeoverId: text.optional() }), gives: SavedWork.nullable() }),
  previewAdoption: command({ takes: z.object({ source: ChannelSource, cwd: text }), gives: Adoption }),
  /** Copies the work in `cwd` and the conversation into a new task, as the saved work of the run `runId`. */
  adopt: command({
    takes: PrepareCommand.pick({ runId: true, taskId: true, handle: true, source: true }).extend({
      cwd: text,
      state: text.optional(),
      title: text,
      provider: ProviderId,
      providerSessionId: text.nullable(),
    }),
    gives: z.object({ workspace: Workspace, saved: SavedWork, title: text, providerSessionId: text.nullable() }),
  }),
}

/**
 * Hub to host. Arguments and results are plain JSON, failures are `ProblemError`s,
 * and every command is safe to repeat: after a restart the hub sends the unfinished ones again.
 * `src/host/approvals/rules.ts` says what each needs on a joined machine, where it may wait for that machine's owner.
 */
export const hostCommands = {
  ...sessionCommands,
  ...rosterCommands,
  ...pullCommands,
  ...diffCommands,
  ...collisionCommands,
  ...storageCommands,
  ...appCommands,
  ...takeoverCommands,
  ...ownSetupCommands,
  ...confirmationCommands,
  profile: command({ gives: HostProfile }),
  detect: command({ gives: z.array(ProviderStatus) }),
  /**
   * The program that an ACP agent's command starts, or the reason why there is none. A null `command` means the host's
   * default.
   */
  checkCommand: command({ takes: z.object({ command: text.nullable() }), gives: z.object({ program: text }) }),
  /** Why no sandbox can start there, or null if one can. */
  checkSandbox: command({ gives: Problem.nullable() }),
  listFolders: command({ takes: z.object({ path: text.optional() }), gives: FolderListing }),
  checkFolder: command({ takes: z.object({ path: text }), gives: FolderCheck }),
  checkSource: command({ takes: z.object({ source: ChannelSource }), gives: FolderCheck }),
  /** Names the sessions that the hub knows. The host reports on these from now on and ends all others. */
  sync: command({
    takes: z.object({
      sessionIds: texts,
      /** What the hub's people call this machine, for its refusals. */
      name: text.optional(),
    }),
  }),
  /**
   * Prepares a worktree and a CLI for a run that is likely to come, or only the worktree if a `resident` will take the
   * run. `taskId` is the idle task that the mention now being typed would continue.
   */
  warm: command({
    takes: z.object({ source: ChannelSource, spec: SessionSpec, resident: text.optional(), taskId: text.optional() }),
  }),
  /** `files` has the path of each attachment. */
  prepare: command({
    takes: PrepareCommand,
    gives: z.object({ workspace: Workspace, projectPath: text, sessionId: text, files: texts }),
  }),
  /** Puts attachments into the folder of a run that is under way, as `prepare` does, and gives their paths. */
  fetchFiles: command({ takes: z.object({ runId: text, attachments: z.array(Attachment) }), gives: texts }),
  /**
   * Commits a run's work. `title` is the agent's, or '' to have the host make one from the change; it must never come
   * from a chat message. With `hooks`, the repository's commit hooks then run on the work. Last, the commits are
   * signed.
   */
  save: command({ takes: z.object({ runId: text, title: text, hooks: flag.optional() }), gives: SavedWork }),
  /** All that is saved of a task. Null while it has changed nothing. */
  change: command({ takes: z.object({ taskId: text }), gives: TaskChange.nullable() }),
  /**
   * Pushes all of a task's work and opens its pull request. `released` is a held commit that the owner has approved.
   */
  publish: command({
    takes: z.object({
      taskId: text,
      title: text,
      body: text,
      released: text.optional(),
      draft: flag.optional(),
      branchName: text.nullable().optional(),
    }),
    gives: Publication,
  }),
  /** `from` is a branch, or a pull request's link or number. */
  findExisting: command({ takes: z.object({ source: ChannelSource, from: text }), gives: Found }),
  /** Null unless the link is to an issue of the source's own repository. */
  readIssue: command({ takes: z.object({ source: ChannelSource, url: text }), gives: Issue.nullable() }),
  /** For a branch that was never pushed. */
  renameBranch: command({ takes: z.object({ taskId: text, branch: text }), gives: TaskChange.nullable() }),
  /** Changes the base of a task and its pull request from `from` to `to`. */
  retarget: command({ takes: z.object({ taskId: text, from: text, to: text }), gives: TaskChange.nullable() }),
  /** Marks a draft pull request as ready for review. */
  markReady: command({ takes: PullOfTask }),
  /** Runs the channel's check on the task's saved commit, and answers when that has ended. */
  runCheck: command({ takes: CheckOrder.extend({ source: ChannelSource }), gives: CheckResult }),
  stopCheck: command({ takes: z.object({ taskId: text }) }),
  /** One run's part of its task's change. */
  diff: command({ takes: z.object({ runId: text }), gives: Diff }),
  /** The whole change against its base. */
  diffTask: command({ takes: z.object({ taskId: text }), gives: Diff }),
  /**
   * If a channel's new folder is its old repository moved to another path, points its tasks there. Returns those tasks.
   */
  moveTasks: command({ takes: z.object({ source: ChannelSource, taskIds: texts }), gives: texts }),
  /** Removes a worktree whose work is all on a branch, and says whether it is gone. */
  removeWorktree: command({ takes: z.object({ worktree: text }), gives: flag }),
}
export type HostCommands = Methods<typeof hostCommands>

/** Host to hub. Batches are numbered, and the hub ignores those that it already has. */
export const hubCalls = {
  ...terminalCalls,
  ...appCalls,
  ...confirmationCalls,
  report: command({ takes: z.object({ sessionId: text, batch: EventBatch }) }),
  /** The end of the text that a run's agent is writing, or '' once that is complete. It is shown, and never stored. */
  stream: command({ takes: z.object({ sessionId: text, text }) }),
  /** The whole state of terminal or external sessions. With `complete`, any other that the hub knows has ended. */
  observe: command({ takes: z.object({ summaries: z.array(SessionSummary), complete: flag }) }),
  callTool: command({ takes: z.object({ sessionId: text, call: ToolCall }), gives: ToolResult }),
  /** How far the setup has got that a run waits for; null once it waits for none. */
  settingUp: command({ takes: z.object({ runId: text, progress: SetupProgress.nullable() }) }),
  /** The host has removed these worktrees to stay within its disk budget. */
  worktreesRemoved: command({ takes: z.object({ paths: texts }) }),
  /** Stores one piece, in base64, of a file that a session will post, and gives the file's id. `key` tells its files apart. */
  writeFile: command({
    takes: z.object({
      sessionId: text,
      key: text,
      name: text,
      size: z.int().min(0).max(limits.attachmentBytes),
      piece: z.int().min(0),
      data: text,
    }),
    gives: text,
  }),
  /** One piece of an attachment, in base64; null past its last. */
  readFile: command({ takes: z.object({ runId: text, fileId: text, piece: z.int() }), gives: text.nullable() }),
}
export type HubCalls = Methods<typeof hubCalls>

/** Calls that never change between versions, so that any hub and host can tell which of them to upgrade. */
export const greeting = {
  hello: command({ gives: z.object({ link: number, version: text }) }),
  welcome: command({}),
  refused: command({ takes: z.object({ problem: Problem }) }),
}
export type Greeting = Methods<typeof greeting>
