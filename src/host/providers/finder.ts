import { hash } from 'node:crypto'
import type { Problem } from '../../protocol/problem.ts'
import type { ProviderId } from '../../protocol/provider.ts'
import type { Answer, SessionRequest, ToolUse } from '../../protocol/session-events.ts'
import type { SessionState } from '../../protocol/session-state.ts'
import type { Can, StateSource } from '../../protocol/village.ts'
import type { Env } from '../environment/child-env.ts'
import type { Cli } from './provider.ts'

export const yes = (note: Problem | null = null): Can => ({ ok: true, note })
export const no = (note: Problem): Can => ({ ok: false, note })

export interface Places {
  /** For what is kept across restarts. It is made when it is first needed. */
  stateDir: string
  /** Thorp's data folder, by which its own sessions are known. */
  dataDir: string
  /** Names the providers' folders. */
  env: Env
}

/** All that the provider's signals say of a session at one moment. */
export interface Observation {
  providerSessionId: string
  cwd: string
  startedAt: number
  task: string
  lastWords: string
  model: string
  hasHistory: boolean
  source: StateSource
  activity: 'working' | 'idle' | 'unclear'
  /** Whether it is known to be in the middle of some work, whatever it does there. */
  midTurn: boolean
  /** When the provider says that this began; 0 if it does not. */
  since: number
  problem: Problem | null
  tools: ToolUse[]
  requests: SessionRequest[]
  subagents: SessionState['subagents']
  /** The ids of messages that it has taken in. */
  delivered: string[]
  can: Record<'message' | 'answer' | 'interrupt' | 'stop', Can>
}

/** A live session. An action is called only while its observation allows it. */
export interface Found {
  id: string
  provider: ProviderId
  observe(): Observation
  send(messageId: string, text: string): Promise<void>
  /** Takes back messages that it ended without reading, where the provider would keep them. */
  withdraw?(messageIds: string[]): Promise<void>
  answer?(requestId: string, answer: Answer): Promise<void>
  interrupt?(): Promise<void>
  stop(): Promise<void>
}

export interface FinderContext {
  env: Env
  dataDir: string
  cli(provider: ProviderId): Promise<Cli>
  changed(session: Found): void
  /** `abruptly`: it left behind what a clean exit removes. */
  ended(session: Found, abruptly: boolean): void
}

/** Finds one provider's sessions. */
export interface Finder {
  /** Resolves when those that were there at the start have been reported. */
  ready: Promise<unknown>
  /** Notices processes that have died, which changes no file. Called often, so it must be cheap. */
  checkLife(): void
  close(): void
}

/** How long `idle` must hold before it means that a session rests. */
export const IDLE_FLICKER_MS = 150

/** Short, safe in a URL and a command line, and the same for the same facts. */
export const idOf = (prefix: string, ...facts: (string | number)[]): string =>
  `${prefix}_${hash('sha256', facts.join('\n')).slice(0, 14)}`
