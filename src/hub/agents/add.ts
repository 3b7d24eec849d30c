import { agentDefaults } from '../../protocol/agent-defaults.ts'
import { freeHandle } from '../../protocol/mentions.ts'
import type { Agent, AgentSettings, Channel, Host } from '../../protocol/model.ts'
import { ProblemError } from '../../protocol/problem.ts'
import { levelsOf, type ProviderId } from '../../protocol/provider.ts'
import type { ToolPolicies } from '../../protocol/tool-policy.ts'
import { listAgents, listHandles, saveAgent } from '../records/agents.ts'
import { takenNames } from '../records/names.ts'
import { findPerson } from '../records/people.ts'
import { newId, type Tx } from '../store/store.ts'

export type SettingsChange = Partial<Omit<AgentSettings, 'tools'> & { tools: Partial<ToolPolicies> }>

export async function changeSettings(tx: Tx, agent: Agent, change: SettingsChange): Promise<Agent> {
  const named = await Promise.all((change.answerers ?? []).map((name) => findPerson(tx.db, name)))
  const answerers = change.answerers ? [...new Set(named.map(({ id }) => id))] : agent.answerers
  const changed = { ...agent, ...change, answerers, tools: { ...agent.tools, ...change.tools } }
  const { provider, permissions: level, billing, command } = changed
  if (!levelsOf(provider).includes(level)) throw new ProblemError('acpLevel', { level })
  if (change.unattended && level === 'ask') throw new ProblemError('unattendedAsk')
  if (changed.peers && !levelsOf(provider).includes('read')) throw new ProblemError('peersUnenforced')
  if (provider === 'acp' && billing !== 'auto') throw new ProblemError('acpBilling')
  if (provider !== 'acp' && command) throw new ProblemError('acpOnly')
  return saveAgent(tx, changed)
}

/**
 * Adds a new agent to a channel. Given the handle of one of the host's agents in another channel, adds that same agent.
 */
export async function addAgent(
  tx: Tx,
  channel: Channel,
  host: Host,
  { provider, handle: wanted, ...settings }: SettingsChange & { provider: ProviderId; handle?: string },
): Promise<Agent> {
  if (channel.direct) throw new ProblemError('directIsFixed')
  const known = await listHandles(tx.db)
  const free = freeHandle(wanted ?? provider, await takenNames(tx.db, tx.now))
  const handle = wanted ?? free
  const shared = known.find(
    (other) => other.handle === handle && other.provider === provider && other.hostId === host.id && !other.retired,
  )
  if (handle !== free && !shared) {
    const isHandle = handle === 'thorp' || known.some((other) => other.handle === handle)
    throw new ProblemError(isHandle ? 'handleTaken' : 'handleIsName', { handle, free })
  }
  if ((await listAgents(tx.db, channel.id)).some(({ id }) => id === shared?.id)) {
    throw new ProblemError('alreadyHere', { handle, free })
  }
  const identity = { id: shared?.id ?? newId('agent'), handle, provider, ownerId: host.ownerId, hostId: host.id }
  const permissions = levelsOf(provider).includes(agentDefaults.permissions) ? agentDefaults.permissions : 'ask'
  return changeSettings(tx, { ...identity, channelId: channel.id, ...agentDefaults, permissions }, settings)
}
