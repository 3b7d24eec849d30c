import { useTranslation } from 'react-i18next'
import type { Agent } from '../../protocol/model.ts'
import type { ProblemCode } from '../../protocol/problem.ts'
import { useChannel, useHost, useHostName, useWorkspace } from '../state/context.ts'
import { useQuery } from '../ui/query.ts'

const IN_FOLDER: Partial<Record<ProblemCode, 'noClone' | 'setup'>> = {
  folderUnmapped: 'noClone',
  setupUnapproved: 'setup',
}

/**
 * What would keep an agent from starting now, in a few words; null when nothing is known to.
 * A folder that its owner chose on the hub's own machine needs no approval, and is looked at only if `thorough`.
 */
export function useObstacle(agent: Agent, { thorough = false } = {}) {
  const { t } = useTranslation()
  const host = useHost(agent.hostId)
  const name = useHostName(agent.hostId)
  const { api } = useWorkspace()
  const { channelId: channel, handle } = agent
  const { repo, repoBy, setupCommand } = useChannel(channel) ?? {}
  const looks = repo && host?.connected && (thorough || !host.local || repoBy !== agent.ownerId)
  const look = () => api.agents.checkFolder({ channel, handle })
  const { problem } = useQuery(looks ? look : null, [channel, handle, repo, setupCommand])
  if (!host?.connected) return name ? t('machines.away', { name }) : t('obstacle.offline')
  const status = host.providers?.find(({ id }) => id === agent.provider)
  // The host's status is about its default command, which an agent with its own does not use.
  if (status && status.state !== 'ready' && !agent.command) return t(`obstacle.${status.state}`, { name: status.name })
  if (!repo) return t('obstacle.noRepo')
  if (!problem || problem.code === 'unreachable' || problem.code === 'hostOffline') return null
  return t(`obstacle.${IN_FOLDER[problem.code] ?? 'folder'}`)
}
