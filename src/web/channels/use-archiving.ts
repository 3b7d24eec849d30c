import { useTranslation } from 'react-i18next'
import type { Channel } from '../../protocol/model.ts'
import { useWorkspace } from '../state/context.ts'
import { useConfirm } from '../ui/use-confirm.tsx'

/** Archives a channel, or brings an archived one back, after a confirmation. */
export function useArchiving() {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const confirm = useConfirm()
  return ({ id, name, archived }: Channel) => {
    const kind = archived ? 'unarchive' : 'archive'
    confirm({
      title: t(`channel.${kind}.title`, { name }),
      text: t(`channel.${kind}.text`),
      submit: t(`channel.${kind}.label`),
      danger: !archived,
      act: (stopRuns) => api.channels.update({ channel: id, archived: !archived, stopRuns }),
    })
  }
}
