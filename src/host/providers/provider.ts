import type { Prompt, SessionSpec } from '../../protocol/link.ts'
import type { Choices } from '../../protocol/own-setup.ts'
import type { Problem } from '../../protocol/problem.ts'
import type { BillingSource } from '../../protocol/provider.ts'
import type { Answer, SessionEvent } from '../../protocol/session-events.ts'
import type { Env } from '../environment/child-env.ts'
import type { Confinement, Place } from '../sandbox/confinement.ts'
import type { Finder, FinderContext } from './finder.ts'
import type { Json } from './json.ts'
import type { Charge, DatedCharge } from './meter.ts'
import type { TerminalProvider } from './terminal-provider.ts'
import type { Records } from './transcripts/records.ts'

/** All that is fixed when a session starts. Two equal launches give interchangeable sessions. */
export interface Launch extends SessionSpec {
  place: Place
  /** Even at the levels `read` and `edit`, which have no sandbox, it reads no more of the home folder than a sandbox would. */
  hidesHome?: boolean
}

/** A person's message to a session. */
export interface Message {
  id: string
  text: string
}

/** An installed CLI, and the environment in which it runs. */
export interface Cli {
  path: string
  /** The rest of an ACP agent's command. */
  args?: string[]
  env: Record<string, string>
}

/** What people are told about a provider. */
export interface Product {
  name: string
  installCommand: string
  signInCommand: string
}

export interface Setting {
  launch: Launch
  cli: Cli
  /** The session's own folder, inside `privateDir`. */
  dir: string
  privateDir: string
  /** Set if its commands are to run in the sandbox. */
  sandbox: Confinement | null
  /** The folder of the built program. */
  dist: string
  /** The variables that must reach the agent's commands. They are in `cli.env` already. */
  marks: Record<string, string>
  /** Whether the API key in the environment is to pay instead of the CLI's sign-in. */
  useKey: boolean
  /** The plan is for the CLI's own terminal UI, and not for pipes. */
  terminal?: boolean
  /** A folder of the session's own, not yet made, that the agent can read and not change. */
  shown: string
  /** Whether the person has told Thorp that they trust the repository. */
  isTrusted: boolean
  /** Gives a script that runs its arguments in the task's sandbox, or null where none can start. */
  confiner(): Promise<string | null>
  /** Throws if the CLI is being started for a mention that may never be sent. */
  refuseEarly(): void
}

/** A query to a CLI about `folder` in the person's checkout `root`. `scratch` is an empty folder to start it in. */
export interface Enquiry {
  cli: Cli
  folder: string
  root: string
  scratch: string
}

/** How to start a CLI. */
export interface Plan {
  /** The program to run, if not the CLI itself. */
  command?: string
  args: string[]
  env: Record<string, string>
  /** What the CLI has once it has added the variables in its own settings. The agent's commands can print these too. */
  fullEnv?: Record<string, string>
  /** Written into the session's folder first. */
  files: Record<string, string>
  /** The person's files that it was made from. */
  sources?: string[]
  /** Kept for `converse`, across restarts. */
  setup: Json
}

/** All that a conversation can do. It has no other effects and no clock, so replaying a journal rebuilds it. */
export interface Wire {
  emit(event: SessionEvent): void
  send(message: Json): void
  /** Becomes a `usage` event once it has been priced. */
  spend(charge: Charge): void
  /** The handshake is over: prompts may come. */
  ready(): void
  /** The session cannot work, so it ends with this problem. */
  abort(problem: Problem): void
  /** Gives a text file's content later; null if it is missing, large or outside the worktree. */
  readFile(path: string, then: (content: string | null) => void): void
}

export interface Conversation {
  /** Starts the handshake. `tools` is where Thorp's MCP server listens. */
  open(tools: { url: string; headers: Record<string, string> }): void
  receive(message: Json): void
  /**
   * Must lead to `working` and then `idle`, whatever happens. It joins the turn under way where the provider can do
   * that. Its `receipt` comes back in a `read` event, unless the turn fails or is interrupted first.
   */
  prompt(prompt: Prompt): void
  /** Turns the provider's own plan mode on or off, before a prompt or after a plan's approval. */
  setPlanning(on: boolean): void
  /** The plan of the turn that has ended, if the provider tells that from its other words. */
  proposedPlan?(): string
  /** Called once at most for a request, while it is open, with an answer of its kind. */
  answer(requestId: string, answer: Answer): void
  interrupt(): void
  /** The process has ended. */
  exited?(): void
  /** Whether the MCP call with this `_meta` is a sub-agent's; undefined until the CLI has said. */
  isSubagentCall(meta: Json): boolean | undefined
}

/** All that the host knows of one provider. The first two calls serve mentions; it may lack any of the rest. */
export interface Provider extends Product {
  plan(setting: Setting): Promise<Plan>
  converse(setup: Json, wire: Wire): Conversation
  listChoices?(enquiry: Enquiry): Promise<Choices>
  /** Loads what runs its own terminal UI. */
  terminal?(): Promise<TerminalProvider>
  /** Finds its sessions that Thorp did not start. */
  findExternal?(context: FinderContext): Finder
  /** Whether some process has this conversation open, by a fresh look. */
  isLive?(env: Env, id: string): Promise<boolean>
  /** Copies a conversation as it is now, to go on with in `cwd`. Gives the copy's id, or null if there is no record of it. */
  fork?(cli: Cli, id: string, to: { cwd: string }): Promise<string | null>
  records?: Records
  /** What its records say that a conversation has spent. */
  recordedCharges?(env: Env, id: string): Promise<DatedCharge[]>
}

/** A provider that is one known program. */
export interface CliProvider extends Provider {
  executable: string
  /** The first version that has all that Thorp relies on. */
  oldestVersion: string
  updateCommand: string
  /** The variable in which the CLI takes an API key. */
  keyVariable: string
  /**
   * Whether Thorp may choose between the sign-in and `keyVariable`. It may not where the person's settings give
   * the model's address and its credentials: either choice would send one of them to the wrong place.
   */
  takesKeyChoice(cli: Cli): Promise<boolean>
  /** What the CLI pays with in this environment. Asks the CLI; never reads its credentials. */
  signIn(cli: Cli): Promise<BillingSource | null>
}

/** How long a CLI waits for one of Thorp's tools. The keeper holds a call for as long as Thorp is down. */
export const TOOL_TIMEOUT_MS = 7 * 24 * 3600 * 1000
