import type { Agent, Channel } from '../../protocol/model.ts'
import { settableTools, type ToolPolicy } from '../../protocol/tool-policy.ts'
import { tools } from '../../protocol/tools.ts'
import type { RunRecord } from '../runs/records.ts'

/** Stands in `askedBy` for somebody who is no member, such as a reviewer on a forge. */
export const OUTSIDER = 'outsider'

function withChangingTools(agent: Agent, narrow: (policy: ToolPolicy) => ToolPolicy): Agent {
  const changing = settableTools.filter((name) => !tools[name].readOnly)
  return {
    ...agent,
    tools: { ...agent.tools, ...Object.fromEntries(changing.map((name) => [name, narrow(agent.tools[name])])) },
  }
}

/** An agent's settings as they hold for one wake. `trusted` are the people whom its owner has named on its host. */
export function boundAgent(
  agent: Agent,
  channel: Channel,
  { askedBy, wokenBy }: Pick<RunRecord, 'askedBy' | 'wokenBy'>,
  trusted: string[],
): Agent {
  if (!channel.room && (agent.peers || wokenBy))
    return { ...withChangingTools(agent, () => 'off'), permissions: 'read' }
  if (askedBy.every((id) => id === agent.ownerId || trusted.includes(id))) return agent
  const permissions = agent.permissions === 'read' ? 'read' : 'ask'
  return { ...withChangingTools(agent, (policy) => (policy === 'off' ? 'off' : 'approval')), permissions }
}
