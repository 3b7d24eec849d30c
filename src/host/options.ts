import type { Confirmation } from '../protocol/confirmation-shapes.ts'

export interface MachineOptions {
  /** Holds the other folders. Only the worktrees may lie elsewhere, in a folder that is also Thorp's alone. */
  dataDir: string
  /** Holds tokens and records; agents' policies deny it. */
  privateDir: string
  worktreesDir: string
  keeperPath: string
  env: NodeJS.ProcessEnv
}

/** A machine is a host to its own hub, and another to a hub that it has joined. */
export interface HostOptions extends MachineOptions {
  /** Where this host's records go: the private folder, or one inside it. */
  stateDir: string
  /** Its hub is somebody else's process. */
  remote: boolean
  version: string
  /** Is told all that waits for the owner's confirmation, whenever that changes. */
  onConfirmations?(all: Confirmation[]): void
}
