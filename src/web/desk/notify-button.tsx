import { Bell, BellOff, BellRing } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { askPermission, usePermission } from '../install/permission.ts'
import { Button } from '../ui/button.tsx'

export function NotifyButton() {
  const { t } = useTranslation()
  const permission = usePermission()
  if (permission === 'default') {
    return (
      <Button size="sm" icon={Bell} onClick={askPermission}>
        {t('notify.enable')}
      </Button>
    )
  }
  const on = permission === 'granted'
  return (
    <p title={on ? undefined : t('notify.blockedHint')} className="mr-2 flex items-center gap-1.5 text-faint text-xs">
      {on ? <BellRing className="size-3.5" /> : <BellOff className="size-3.5" />}
      {t(on ? 'notify.on' : 'notify.blocked')}
    </p>
  )
}
