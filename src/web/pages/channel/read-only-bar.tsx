import { useTranslation } from 'react-i18next'
import type { Channel } from '../../../protocol/model.ts'
import { useArchiving } from '../../channels/use-archiving.ts'
import { useLive, useRights, useWorkspace } from '../../state/context.ts'
import { Button } from '../../ui/button.tsx'
import { useAction } from '../../ui/hooks.ts'
import { useProblemWords } from '../../ui/problem.tsx'
import { useProblemToast } from '../../ui/toast.tsx'

/** Stands in place of the composer for someone who cannot post, and says how they could. */
export function ReadOnlyBar({ channel }: { channel: Channel }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const person = useLive(({ me }) => me.id)
  const may = useRights(channel.id)
  const [unarchive, wordsOf] = [useArchiving(), useProblemWords()]
  const join = useAction(() => api.channels.addMember({ channel: channel.id, person }), useProblemToast())
  return (
    <div className="mx-3 mb-3 flex min-h-13 shrink-0 flex-wrap items-center justify-center gap-x-4 gap-y-2 rounded-xl border bg-sunken px-4 py-3 text-center text-sm text-soft md:mx-5 md:mb-4">
      <p className="wrap-anywhere">
        {channel.direct
          ? wordsOf({ code: 'directEnded' })
          : t(channel.archived ? 'channel.archived' : 'channel.visiting', { name: channel.name })}
      </p>
      {!channel.archived && !channel.direct && (
        <Button size="sm" variant="primary" busy={join.busy} onClick={() => join.run()}>
          {t('members.join')}
        </Button>
      )}
      {channel.archived && may.manage && (
        <Button size="sm" className="text-ink" onClick={() => unarchive(channel)}>
          {t('channel.unarchive.label')}
        </Button>
      )}
    </div>
  )
}
