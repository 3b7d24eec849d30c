import type { JournalEntry, TerminalSpec } from '../../protocol/keeper.ts'
import type { Answer } from '../../protocol/session-events.ts'
import type { SentMessage, StateSource, TerminalMode } from '../../protocol/village.ts'
import type { Json } from './json.ts'
import type { Message, Plan, Product, Setting, Wire } from './provider.ts'

export interface TerminalSetting extends Pick<Setting, 'cli' | 'dir' | 'privateDir' | 'marks' | 'useKey'> {
  cwd: string
  mode: TerminalMode
  /** The provider's id of a conversation to go on with. */
  resume?: string
  /** Opens the keeper's address for hooks. */
  token: string
}

export interface TerminalPlan
  extends Pick<TerminalSpec, 'args' | 'env' | 'files' | 'server' | 'endsOnHangUp'>,
    Pick<Plan, 'fullEnv'> {
  /** Kept for `converse` and `watch`, across restarts. */
  setup: Json
}

/** Like a `Wire`, it is all that a conversation can do, so replaying a journal rebuilds it. */
export interface TerminalWire extends Omit<Wire, 'abort' | 'spend'> {
  press(keys: string): void
  /** Types a message, unless something happens first; it is then offered again. */
  paste(id: string, keys: string): void
  answerHook(call: number, reply: Json): void
  delivery(id: string, delivery: SentMessage['delivery']): void
  /** A person has given the agent something to do, or the conversation has got a title. */
  task(text: string): void
}

export interface TerminalConversation {
  /** Takes each of the journal's entries but the host's notes. */
  receive(entry: JournalEntry): void
  /** Takes what `watch` found. */
  signal?(signal: Json, at: number): void
  /** Sends the message if that is safe now. Once ready, the first that is held is offered after every entry. */
  offer(message: Message, at: number): void
  answer(requestId: string, answer: Answer): void
  interrupt(): void
  source(): StateSource
}

export interface TerminalProvider extends Pick<Product, 'name'> {
  /** In a task's folder it is given the plan of a `run` there, whose settings hold instead of `mode`. */
  plan(setting: TerminalSetting, run?: Plan): Promise<TerminalPlan>
  converse(setup: Json, wire: TerminalWire): TerminalConversation
  /** Follows the signals that do not pass through the keeper. Returns the function that stops it. */
  watch?(session: { pid: number; setup: Json }, onSignal: (signal: Json) => void): () => void
  /** What the CLI says as it ends, when it does not know the conversation to resume. */
  unknownConversation?: RegExp
  /** What it says as it ends with an error code, when the person has chosen not to trust the folder. */
  trustDeclined?: RegExp
}
