import type { Policy } from './policy-shapes.ts'
import type { PermissionLevel } from './provider.ts'

export type * from './policy-shapes.ts'

const PRESETS: Record<PermissionLevel, Pick<Policy, 'reach' | 'edge'>> = {
  ask: { reach: 'read', edge: 'ask' },
  read: { reach: 'read', edge: 'deny' },
  edit: { reach: 'edit', edge: 'deny' },
  sandbox: { reach: 'sandbox', edge: 'ask' },
  run: { reach: 'machine', edge: 'deny' },
}

/** A level as a policy, with nothing added that needs its owner's trust. */
export function presetOf(level: PermissionLevel): Policy {
  return { ...PRESETS[level], hosts: [], folders: [], grants: false, ownSetup: false }
}

export function levelOf({ reach, edge }: Policy): PermissionLevel {
  if (reach === 'read') return edge === 'ask' ? 'ask' : 'read'
  return reach === 'machine' ? 'run' : reach
}

/** Whether a policy gives more than a host allows in a run for someone whom its owner has not trusted. */
export const needsTrust = ({ reach, folders, grants, ownSetup }: Policy): boolean =>
  reach !== 'read' || folders.length > 0 || grants || ownSetup

/** Whether its commands run in the sandbox, on a machine that has one. */
export const usesSandbox = (policy: Policy): boolean => ['ask', 'sandbox'].includes(levelOf(policy))

/**
 * The policy to use on a machine where no sandbox can start. It asks before any command that would have been sandboxed.
 */
export const withoutSandbox = (policy: Policy): Policy =>
  policy.reach === 'sandbox' ? { ...policy, ...PRESETS.ask } : policy
