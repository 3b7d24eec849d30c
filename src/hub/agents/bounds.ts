import type { Agent, Channel } from '../../protocol/model.ts'
import { type Policy, presetOf } from '../../protocol/policy.ts'
import { settableTools, type ToolPolicy } from '../../protocol/tool-policy.ts'
import { tools } from '../../protocol/tools.ts'
import type { RunRecord } from '../records/runs.ts'

/** Stands in `askedBy` for somebody who is no member, such as a reviewer on a forge. */
export const OUTSIDER = 'outsider'

function withChangingTools(agent: Agent, narrow: (policy: ToolPolicy) => ToolPolicy): Agent {
  const changing = settableTools.filter((name) => !tools[name].readOnly)
  return {
    ...agent,
    tools: { ...agent.tools, ...Object.fromEntries(changing.map((name) => [name, narrow(agent.tools[name])])) },
  }
}

export const isTrusted = ({ ownerId }: Pick<Agent, 'ownerId'>, askedBy: string[], named: string[]): boolean =>
  askedBy.every((id) => id === ownerId || named.includes(id))

/** `trusted`: only the agent's owner and people whom they trust are behind the run. */
export type BoundAgent = Agent & { trusted: boolean }

/** An agent's effective settings for one run. `named` lists the people whom its owner trusts on its host. */
export function boundAgent(
  agent: Agent,
  channel: Channel,
  { askedBy, wokenBy }: Pick<RunRecord, 'askedBy' | 'wokenBy'>,
  named: string[],
): BoundAgent {
  const trusted = isTrusted(agent, askedBy, named)
  if (!channel.room && (agent.peers || wokenBy))
    return { ...withChangingTools(agent, () => 'off'), permissions: 'read', trusted }
  if (trusted) return { ...agent, trusted }
  const permissions = agent.permissions === 'read' ? 'read' : 'ask'
  return { ...withChangingTools(agent, (policy) => (policy === 'off' ? 'off' : 'approval')), permissions, trusted }
}

/** The one place where a run's policy is decided. */
export function policyFor({ permissions, unattended, ownerId, trusted }: BoundAgent, channel: Channel): Policy {
  return {
    ...presetOf(permissions),
    ...(permissions === 'sandbox' && unattended && { edge: 'deny' }),
    hosts: channel.allowedHosts,
    // Only the owner can give an agent access to a folder on the owner's machine.
    folders: trusted && channel.readFoldersBy === ownerId ? channel.readFolders : [],
    grants: trusted,
    ownSetup: trusted,
  }
}
