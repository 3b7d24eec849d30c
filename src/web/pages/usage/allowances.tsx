import { useTranslation } from 'react-i18next'
import type { Allowance, UsageWindow } from '../../../protocol/allowance.ts'
import { ListCard } from '../../layout/figures.tsx'
import { useHost, useWorkspace } from '../../state/context.ts'
import { AgentAvatar } from '../../ui/avatar.tsx'
import { cx } from '../../ui/cx.ts'
import { useFormat } from '../../ui/format.ts'
import { useFollowing } from '../../ui/query.ts'
import { useSpendVersion } from '../../usage/parts.tsx'

const LOW = 0.15
const REFETCH_MS = 1000

function Meter({ minutes, left, resetsAt }: UsageWindow) {
  const { t } = useTranslation()
  const format = useFormat()
  return (
    <div className="min-w-0 flex-1 basis-52 space-y-1 text-xs">
      <p className="flex justify-between gap-2">
        <span className="text-soft">{t('allowance.window', { length: format.age(minutes * 60_000) })}</span>
        <span className="font-medium">{t('allowance.left', { share: format.number(left, { style: 'percent' }) })}</span>
      </p>
      <div className="h-1.5 overflow-hidden rounded-full bg-press">
        <div
          className={cx('h-full', left < LOW ? 'bg-wait-fill' : 'bg-accent-fill')}
          style={{ width: `${left * 100}%` }}
        />
      </div>
      {resetsAt && <p className="text-faint">{t('allowance.resets', { time: format.dayAndTime(resetsAt) })}</p>}
    </div>
  )
}

function Row({ provider, hostId, windows }: Allowance) {
  const { t } = useTranslation()
  const host = useHost(hostId)
  return (
    <li className="space-y-2.5 px-4 py-3">
      <p className="flex items-center gap-2 text-sm">
        <AgentAvatar provider={provider} size="xs" />
        {t(`provider.${provider}`)}
        <span className="truncate text-faint text-xs">{host?.name}</span>
      </p>
      <div className="flex flex-wrap gap-x-8 gap-y-3">
        {windows.map((window) => (
          <Meter key={window.minutes} {...window} />
        ))}
      </div>
    </li>
  )
}

export function Allowances() {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const { value } = useFollowing(() => api.usage.allowances(), [], useSpendVersion(), REFETCH_MS)
  if (!value?.length) return null
  return (
    <ListCard title={t('allowance.title')} text={t('allowance.text')}>
      {value.map((allowance) => (
        <Row key={`${allowance.hostId} ${allowance.provider}`} {...allowance} />
      ))}
    </ListCard>
  )
}
