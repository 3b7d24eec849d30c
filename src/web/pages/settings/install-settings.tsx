import { AppWindow, Download } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { NotificationRows } from '../../install/notification-rows.tsx'
import { useInstall } from '../../install/offer.ts'
import { Group, Item } from '../../layout/settings-rows.tsx'
import { Button } from '../../ui/button.tsx'
import { useMedia } from '../../ui/hooks.ts'

function AppRow() {
  const { t } = useTranslation()
  const install = useInstall()
  const installed = useMedia('(display-mode: standalone)')
  const state = installed ? 'installed' : install ? 'offer' : isSecureContext ? 'byMenu' : 'insecure'
  return (
    <Item art={<AppWindow />} title={t('install.action')} hint={t(`install.${state}`)}>
      {install && (
        <Button size="sm" variant="primary" icon={Download} onClick={install}>
          {t('install.button')}
        </Button>
      )}
    </Item>
  )
}

export function InstallSettings() {
  const { t } = useTranslation()
  return (
    <div className="space-y-8">
      <Group title={t('install.title')}>
        <AppRow />
      </Group>
      <Group title={t('push.title')}>
        <NotificationRows />
      </Group>
    </div>
  )
}
