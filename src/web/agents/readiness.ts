import { useTranslation } from 'react-i18next'
import type { Agent } from '../../protocol/model.ts'
import { useLive } from '../state/context.ts'

/** What would keep an agent from starting now, in a few words; null when nothing is known to. */
export function useObstacle(agent: Agent) {
  const { t } = useTranslation()
  const host = useLive(({ hosts }) => hosts.find(({ id }) => id === agent.hostId))
  const repo = useLive(({ channels }) => channels.find(({ id }) => id === agent.channelId)?.repo)
  if (!host?.connected) return t('obstacle.offline')
  const status = host.providers?.find(({ id }) => id === agent.provider)
  // The host's status is about its default command, which an agent with its own does not use.
  if (status && status.state !== 'ready' && !agent.command) return t(`obstacle.${status.state}`, { name: status.name })
  return repo ? null : t('obstacle.noRepo')
}
