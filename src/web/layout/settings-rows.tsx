import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Role } from '../../protocol/team.ts'
import { Button } from '../ui/button.tsx'
import { useFollowing } from '../ui/query.ts'
import { Sheet } from '../ui/sheet.tsx'
import { useConfirm } from '../ui/use-confirm.tsx'

/** Whether to offer one role the controls for managing another. The hub makes the real check. */
export const oversees = (mine: Role, theirs: Role) =>
  mine === 'owner' ? theirs !== 'owner' : mine === 'admin' && theirs === 'member'

/** Something that is not in the live data. It is read again at `reload`, and when `version` changes. */
export function useFetched<Value>(ask: () => Promise<Value>, version = '') {
  const [round, setRound] = useState(0)
  return { ...useFollowing(ask, [], `${round} ${version}`), reload: () => setRound((round) => round + 1) }
}

interface GroupProps {
  title: string
  text?: string
  action?: ReactNode
  children: ReactNode
}

export function Group({ title, text, action, children }: GroupProps) {
  return (
    <section aria-label={title}>
      <div className="mb-3 flex flex-wrap items-end gap-x-4 gap-y-2">
        <div className="min-w-0 flex-1 basis-64">
          <h2 className="font-semibold">{title}</h2>
          {text && <p className="text-faint text-sm">{text}</p>}
        </div>
        {action}
      </div>
      <ul className="divide-y rounded-xl border border-line-strong bg-raised shadow-card empty:hidden">{children}</ul>
    </section>
  )
}

interface ItemProps {
  art: ReactNode
  title: string
  badge?: ReactNode
  hint?: string
  /** Shown below, in line with the title. */
  more?: ReactNode
  children?: ReactNode
}

export function Item({ art, title, badge, hint, more, children }: ItemProps) {
  return (
    <li className="px-4 py-3">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
        <span className="grid size-9 shrink-0 place-items-center rounded-[10px] text-soft has-[>.lucide]:bg-press">
          {art}
        </span>
        <div className="min-w-0 flex-1 basis-32">
          <p className="flex flex-wrap items-center gap-x-2">
            <span className="wrap-anywhere font-medium text-sm">{title}</span> {badge}
          </p>
          <p className="wrap-anywhere text-faint text-xs">{hint}</p>
        </div>
        {children}
      </div>
      {more && <div className="mt-2.5 space-y-2 sm:pl-12">{more}</div>}
    </li>
  )
}

export const Nothing = ({ text }: { text: string }) => (
  <li className="px-4 py-5 text-center text-faint text-sm">{text}</li>
)

export function useRevocation() {
  const { t } = useTranslation()
  const confirm = useConfirm()
  return ({ name, text, act }: Revocation) =>
    confirm({ title: t('settings.revokeTitle', { name }), text, submit: t('settings.revoke'), danger: true, act })
}

interface Revocation {
  name: string
  text: string
  act(stopRuns: boolean): Promise<unknown>
}

export function RevokeButton(revocation: Revocation) {
  const { t } = useTranslation()
  const revoke = useRevocation()
  return (
    <Button
      size="sm"
      aria-label={t('settings.revokeNamed', { name: revocation.name })}
      onClick={() => revoke(revocation)}
    >
      {t('settings.revoke')}
    </Button>
  )
}

/** Shows something that cannot be shown again, so a stray click does not close it. */
export function OnceSheet({
  text,
  children,
  ...sheet
}: {
  title: string
  text?: string
  onClose(): void
  children: ReactNode
}) {
  const { t } = useTranslation()
  return (
    <Sheet guarded shape="small" {...sheet}>
      <div className="space-y-3 overflow-y-auto p-5 text-sm">
        {text && <p className="wrap-anywhere text-soft">{text}</p>}
        {children}
      </div>
      <footer className="flex justify-end border-t bg-sunken px-5 py-3">
        <Button variant="primary" onClick={sheet.onClose}>
          {t('settings.done')}
        </Button>
      </footer>
    </Sheet>
  )
}
