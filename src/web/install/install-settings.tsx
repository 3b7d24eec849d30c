import { AppWindow, Bell, BellRing, Download, type LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { useStore } from 'zustand'
import { useWorkspace } from '../state/context.ts'
import { Button } from '../ui/button.tsx'
import { useAction, useMedia } from '../ui/hooks.ts'
import { ProblemNote } from '../ui/problem.tsx'
import { Badge } from '../ui/status.tsx'
import { useInstall } from './offer.ts'
import { askPermission, canNotify, usePermission } from './permission.ts'
import { subscribe, unsubscribe } from './push.ts'
import { pushChoice } from './push-choice.ts'

function Group({ title, children }: { title: string; children: ReactNode }) {
  return (
    <section aria-label={title}>
      <h2 className="mb-3 font-semibold">{title}</h2>
      <div className="divide-y rounded-xl border border-line-strong bg-raised shadow-card">{children}</div>
    </section>
  )
}

interface RowProps {
  icon: LucideIcon
  title: string
  hint: string
  children?: ReactNode
}

function Row({ icon: Icon, title, hint, children }: RowProps) {
  return (
    <div className="flex gap-3 px-4 py-3">
      <Icon className="mt-0.5 text-faint" />
      <div className="flex min-w-0 flex-1 flex-wrap items-center gap-x-4 gap-y-2">
        <div className="min-w-0 flex-1 basis-48">
          <h3 className="font-medium text-sm">{title}</h3>
          <p className="text-faint text-xs">{hint}</p>
        </div>
        {children}
      </div>
    </div>
  )
}

function AppRow() {
  const { t } = useTranslation()
  const install = useInstall()
  const installed = useMedia('(display-mode: standalone)')
  const state = installed ? 'installed' : install ? 'offer' : isSecureContext ? 'byMenu' : 'insecure'
  return (
    <Row icon={AppWindow} title={t('install.action')} hint={t(`install.${state}`)}>
      {install && (
        <Button size="sm" variant="primary" icon={Download} onClick={install}>
          {t('install.button')}
        </Button>
      )}
    </Row>
  )
}

function OpenRow() {
  const { t } = useTranslation()
  const permission = usePermission()
  return (
    <Row icon={Bell} title={t('push.open')} hint={t(permission === 'denied' ? 'notify.blockedHint' : 'push.openHint')}>
      {permission === 'granted' && <Badge tone="good">{t('push.allowed')}</Badge>}
      {permission === 'denied' && <Badge>{t('push.blocked')}</Badge>}
      {permission === 'default' && (
        <Button size="sm" onClick={askPermission}>
          {t('push.allow')}
        </Button>
      )}
    </Row>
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
    <div>
      <Row icon={BellRing} title={t('push.closed')} hint={t('push.closedHint')}>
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
      </Row>
      {problem && (
        <div className="px-4 pb-3">
          <ProblemNote problem={problem} />
        </div>
      )}
    </div>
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
        {canNotify() && <OpenRow />}
        {canNotify() && 'PushManager' in window ? (
          <PushRow />
        ) : (
          <Row
            icon={BellRing}
            title={t('push.closed')}
            hint={t(isSecureContext ? 'push.unsupported' : 'install.insecure')}
          />
        )}
      </Group>
    </div>
  )
}
