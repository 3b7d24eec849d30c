import { useTranslation } from 'react-i18next'
import { useWorkspace } from '../state/context.ts'
import { useFollowing } from '../ui/query.ts'
import { useCost } from '../usage/cost.ts'
import { useSpendVersion } from '../usage/parts.tsx'

const REFETCH_MS = 500

export function useRoomTotal(channel: string) {
  const { api } = useWorkspace()
  return useFollowing(() => api.usage.channel({ channel }), [channel], useSpendVersion(channel), REFETCH_MS).value
    ?.total
}

export function RoomTotal({ channelId }: { channelId: string }) {
  const { t } = useTranslation()
  const cost = useCost()
  const total = useRoomTotal(channelId)
  if (!total?.usd) return null
  const label = t('room.spent', { amount: cost(total, 'long') })
  return (
    <span
      role="img"
      aria-label={label}
      title={label}
      className="shrink-0 font-medium text-soft text-xs tabular-nums max-sm:hidden"
    >
      {cost(total)}
    </span>
  )
}
