import { Bell, BellOff, BellRing } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { NotificationRows } from '../../install/notification-rows.tsx'
import { askPermission, usePermission } from '../../install/permission.ts'
import { lazily } from '../../ui/boundary.tsx'
import { Button } from '../../ui/button.tsx'
import { useOverlay } from '../../ui/overlay.tsx'

const Sheet = lazily(async () => (await import('../../ui/sheet.tsx')).Sheet)

const LOOKS = {
  default: { icon: Bell, variant: 'secondary', label: 'notify.enable' },
  granted: { icon: BellRing, variant: 'ghost', label: 'notify.on' },
  denied: { icon: BellOff, variant: 'ghost', label: 'notify.blocked' },
} as const

/** It leads on to the choice of push, without which a phone shows nothing. */
export function NotifyButton() {
  const { t } = useTranslation()
  const show = useOverlay()
  const { label, ...look } = LOOKS[usePermission()]
  function open() {
    void askPermission()
    show((close) => (
      <Sheet shape="small" title={t('push.title')} onClose={close}>
        <div className="divide-y overflow-y-auto p-1">
          <NotificationRows />
        </div>
      </Sheet>
    ))
  }
  return (
    <Button size="sm" {...look} onClick={open}>
      <span className="max-sm:sr-only">{t(label)}</span>
    </Button>
  )
}
