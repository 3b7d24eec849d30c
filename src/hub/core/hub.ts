import type { Collision } from '../../protocol/collisions.ts'
import type { Confirmation, Decision } from '../../protocol/confirmation-shapes.ts'
import type { Locks } from '../../protocol/locks.ts'
import type { TeamStatus } from '../../protocol/team.ts'
import type { PullRecord } from '../records/pulls.ts'
import type { Store } from '../store/store.ts'
import type { Feed } from './feed.ts'
import type { Hosts } from './hosts.ts'
import type { Rates } from './rates.ts'
import type { SignIn } from './sign-in.ts'
import type { createTerminalRelay } from './terminal-relay.ts'

export interface Clock {
  now(): number
  /** Calls back later, unless the returned function is called first. */
  after(ms: number, callback: () => void): () => void
}

export interface Settings {
  /** Runs that work side by side on one host. */
  maxRuns: number
  /** Open resident sessions on one host. */
  maxResidents: number
  residentIdleMinutes: number
  /** How long a run waits for background commands once its agent has paused for them. */
  backgroundMinutes: number
}

export interface Demo {
  /** Whether this hub is itself the demo. */
  isHere: boolean
  /** A one-time sign-in link to the demo, which is started if need be. */
  link(): Promise<{ url: string }>
}

/** This machine as a host of somebody else's hub. */
export interface Team {
  status(): TeamStatus | null
  /** Reloads from disk which hub this machine has joined and what it has approved. */
  reload(): Promise<void>
  /** Sets who is told all that waits here for the owner, with that hub's name. */
  onConfirmations(show: (name: string, all: Confirmation[]) => Promise<void>): void
  /** The owner's answer to one. False if it no longer waits. */
  decide(id: string, decision: Decision): Promise<boolean>
  /** Ends that hub's sessions here, with their work saved. */
  stopRuns(): Promise<void>
}

/** What every part of the hub works with. */
export interface Hub {
  store: Store
  feed: Feed
  hosts: Hosts
  signIn: SignIn
  rates: Rates
  /** By a task's id, for taking it over and handing it back. */
  locks: Locks
  terminals: ReturnType<typeof createTerminalRelay>
  /** Takes a run that the queue has let start through its steps. */
  startRun(run: { id: string; hostId: string }): void
  /** Looks at a pull request on its forge soon, and from then on for as long as it is open. */
  followPull(pull: PullRecord): void
  /** What open tasks would conflict with, as last found. `refresh` has every machine look again. */
  collisions: { list(): Collision[]; refresh(): Promise<void> }
  clock: Clock
  settings: Settings
  demo: Demo
  team: Team
  /** Records a failure that has no caller to tell. */
  log(error: unknown): void
}
