import { OctagonX } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { Channel } from '../../../protocol/model.ts'
import { useRights, useWorkspace } from '../../state/context.ts'
import { Button } from '../../ui/button.tsx'
import { useAction } from '../../ui/hooks.ts'
import { Badge } from '../../ui/status.tsx'
import { useProblemToast } from '../../ui/toast.tsx'

/** Resume is a separate button, so that a second press never undoes the first. */
export function StopSwitch({ room }: { room: Channel }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const may = useRights(room.id)
  const stop = useAction(() => api.rooms.stop({ channel: room.id }), useProblemToast())
  if (room.halt && !stop.busy) return <Badge tone="danger">{t('room.stopped')}</Badge>
  return (
    may.post && (
      <Button
        size="sm"
        icon={OctagonX}
        aria-label={t('room.stop')}
        title={t('room.stopHint')}
        className="border-danger/40! text-danger not-disabled:hover:bg-danger-wash!"
        busy={stop.busy}
        onClick={() => stop.run()}
      >
        <span className="max-xl:hidden">{t('room.stop')}</span>
        <span className="xl:hidden">{t('room.stopShort')}</span>
      </Button>
    )
  )
}
