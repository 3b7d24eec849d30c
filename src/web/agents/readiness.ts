import { useTranslation } from 'react-i18next'
import type { Agent } from '../../protocol/model.ts'
import { useHost, useHostName, useLive } from '../state/context.ts'

/** What would keep an agent from starting now, in a few words; null when nothing is known to. */
export function useObstacle(agent: Agent) {
  const { t } = useTranslation()
  const host = useHost(agent.hostId)
  const name = useHostName(agent.hostId)
  const repo = useLive(({ channels }) => channels.find(({ id }) => id === agent.channelId)?.repo)
  if (!host?.connected) return name ? t('machines.away', { name }) : t('obstacle.offline')
  const status = host.providers?.find(({ id }) => id === agent.provider)
  // The host's status is about its default command, which an agent with its own does not use.
  if (status && status.state !== 'ready' && !agent.command) return t(`obstacle.${status.state}`, { name: status.name })
  return repo ? null : t('obstacle.noRepo')
}
