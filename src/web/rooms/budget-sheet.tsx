import { useTranslation } from 'react-i18next'
import type { Channel } from '../../protocol/model.ts'
import { useWorkspace } from '../state/context.ts'
import { useAction } from '../ui/hooks.ts'
import { FormSheet } from '../ui/sheet.tsx'
import { useCost } from '../usage/cost.ts'
import { BudgetField, useLimits } from './limit-fields.tsx'
import { useRoomTotal } from './room-total.tsx'

export function BudgetSheet({ room, onClose }: { room: Channel; onClose(): void }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const [limits, total, cost] = [useLimits(room), useRoomTotal(room.id), useCost()]
  const action = useAction(() =>
    api.channels.update({ channel: room.id, budgetUsd: limits.values.budgetUsd }).then(onClose),
  )
  return (
    <FormSheet
      ready
      shape="small"
      title={t('room.raise')}
      subtitle={total ? t('room.spent', { amount: cost(total, 'long') }) : `#${room.name}`}
      submit={t('save')}
      action={action}
      onClose={onClose}
    >
      <BudgetField data-autofocus limits={limits} />
    </FormSheet>
  )
}
