import { useTranslation } from 'react-i18next'
import type { Agent } from '../../protocol/model.ts'
import { useWorkspace } from '../state/context.ts'
import { useConfirm } from '../ui/use-confirm.tsx'

/** Removes an agent from its channel, after a confirmation. */
export function useRemoval() {
  const { t } = useTranslation()
  const { api, mirror } = useWorkspace()
  const confirm = useConfirm()
  return ({ id, handle, channelId }: Agent) => {
    const { agents, channels } = mirror.store.getState()
    const elsewhere = agents.some((agent) => agent.id === id && agent.channelId !== channelId)
    confirm({
      title: t('agent.removeTitle', { handle, channel: channels.find(({ id }) => id === channelId)?.name ?? '' }),
      text: t(elsewhere ? 'agent.removeShared' : 'agent.removeLast', { handle }),
      submit: t('agent.remove'),
      danger: true,
      act: (stopRuns) => api.agents.remove({ channel: channelId, handle, stopRuns }),
    })
  }
}
