import { OctagonX, Play } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { Channel, Halt } from '../../../protocol/model.ts'
import { useChannelSheets } from '../../channels/use-channel-sheets.tsx'
import { useRoomTotal } from '../../rooms/room-total.tsx'
import { useOtherName, useRights, useWorkspace } from '../../state/context.ts'
import { Button } from '../../ui/button.tsx'
import { useAction } from '../../ui/hooks.ts'
import { useProblemToast } from '../../ui/toast.tsx'

export function HaltBar({ room, halt }: { room: Channel; halt: Halt }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const may = useRights(room.id)
  const sheets = useChannelSheets()
  const owner = useOtherName(room.ownerId)
  const resume = useAction(() => api.rooms.resume({ channel: room.id }), useProblemToast())
  const total = useRoomTotal(room.id)
  const spent = room.budgetUsd !== null && (total ? (total.usd ?? 0) >= room.budgetUsd : halt.cause === 'budget')
  return (
    <section
      aria-label={t('room.stopped')}
      className="flex shrink-0 animate-fade items-center gap-3 border-danger/20 border-b bg-danger-wash px-3 py-2 md:pl-5"
    >
      <OctagonX className="text-danger" />
      <div role="status" className="wrap-anywhere min-w-0 flex-1">
        <p className="font-semibold text-sm">
          {halt.cause === 'switch' ? t('room.stoppedBy', { name: halt.by }) : t('room.stoppedByBudget')}
        </p>
        <p className="text-soft text-xs">
          {t(spent ? (may.manage ? 'room.budgetText' : 'room.budgetOthers') : 'room.stoppedText', {
            name: owner ?? '',
          })}
        </p>
      </div>
      {spent && may.manage && (
        <Button size="sm" variant="primary" onClick={() => sheets.budget(room)}>
          {t('room.raise')}
        </Button>
      )}
      {!spent && may.post && (
        <Button size="sm" variant="primary" icon={Play} busy={resume.busy} onClick={() => resume.run()}>
          {t('room.resume')}
        </Button>
      )}
    </section>
  )
}
