import { Bell, BellRing } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { useStore } from 'zustand'
import { Item } from '../layout/settings-rows.tsx'
import { useWorkspace } from '../state/context.ts'
import { Button } from '../ui/button.tsx'
import { useAction } from '../ui/hooks.ts'
import { ProblemNote } from '../ui/problem.tsx'
import { Badge } from '../ui/status.tsx'
import { askPermission, canNotify, usePermission } from './permission.ts'
import { subscribe, unsubscribe } from './push.ts'
import { pushChoice } from './push-choice.ts'

function OpenRow() {
  const { t } = useTranslation()
  const permission = usePermission()
  return (
    <Item
      art={<Bell />}
      title={t('push.open')}
      hint={t(permission === 'denied' ? 'notify.blockedHint' : 'push.openHint')}
    >
      {permission === 'granted' && <Badge tone="good">{t('push.allowed')}</Badge>}
      {permission === 'denied' && <Badge>{t('push.blocked')}</Badge>}
      {permission === 'default' && (
        <Button size="sm" onClick={askPermission}>
          {t('push.allow')}
        </Button>
      )}
    </Item>
  )
}

function PushRow() {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const { on } = useStore(pushChoice)
  const blocked = usePermission() === 'denied'
  const toggle = useAction(() => (on ? unsubscribe(api) : askPermission().then(() => subscribe(api, t))))
  const test = useAction(() => api.push.test())
  const problem = toggle.problem ?? (on && test.problem)
  return (
    <Item
      art={<BellRing />}
      title={t('push.closed')}
      hint={t('push.closedHint')}
      more={problem && <ProblemNote problem={problem} />}
    >
      <div className="flex gap-2">
        {on && (
          <Button size="sm" busy={test.busy} onClick={() => test.run()}>
            {t('push.sendTest')}
          </Button>
        )}
        <Button size="sm" busy={toggle.busy} disabled={blocked && !on} onClick={() => toggle.run()}>
          {t(on ? 'push.turnOff' : 'push.turnOn')}
        </Button>
      </div>
    </Item>
  )
}

export function NotificationRows() {
  const { t } = useTranslation()
  return (
    <>
      {canNotify() && <OpenRow />}
      {canNotify() && 'PushManager' in window ? (
        <PushRow />
      ) : (
        <Item
          art={<BellRing />}
          title={t('push.closed')}
          hint={t(isSecureContext ? 'push.unsupported' : 'install.insecure')}
        />
      )}
    </>
  )
}
