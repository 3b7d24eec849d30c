import { Check, CheckCheck, CircleAlert, Clock } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { useLocation } from 'wouter'
import type { Buddy, SentMessage } from '../../protocol/village.ts'
import { sessionPath } from '../addresses.ts'
import { useOtherName, useWorkspace } from '../state/context.ts'
import { Button } from '../ui/button.tsx'
import { cx } from '../ui/cx.ts'
import { useAction } from '../ui/hooks.ts'
import { useProblemToast } from '../ui/toast.tsx'

const deliveries = {
  held: [Clock, 'text-wait'],
  sent: [Check, 'text-faint'],
  delivered: [CheckCheck, 'text-accent'],
  lost: [CircleAlert, 'text-danger'],
} as const

function Delivery({ delivery }: Pick<SentMessage, 'delivery'>) {
  const { t } = useTranslation()
  const [Icon, tone] = deliveries[delivery]
  return (
    <span className={cx('flex shrink-0 items-center gap-1.5 font-medium text-xs', tone)}>
      <Icon className="size-3.5" />
      {t(`session.delivery.${delivery}`)}
    </span>
  )
}

function Undelivered({ id, message }: { id: string; message: SentMessage }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const [, navigate] = useLocation()
  const toast = useProblemToast()
  const resend = useAction(async () => {
    const sent = await api.sessions.resend({ id, message: message.id })
    if (sent.id !== id) navigate(sessionPath(sent.id))
  }, toast)
  const dismiss = useAction(() => api.sessions.dismiss({ id, message: message.id }), toast)
  return (
    <li className="my-1.5 space-y-1 rounded-lg bg-danger-wash px-3 py-2">
      <div className="flex flex-wrap items-center gap-1.5">
        <Delivery delivery="lost" />
        <span className="flex-1" />
        {message.text && (
          <Button size="sm" busy={resend.busy} onClick={() => resend.run()}>
            {t('session.resend')}
          </Button>
        )}
        <Button size="sm" variant="ghost" busy={dismiss.busy} onClick={() => dismiss.run()}>
          {t('session.dismiss')}
        </Button>
      </div>
      <p className="wrap-anywhere whitespace-pre-wrap text-sm">{message.text ?? message.excerpt}</p>
    </li>
  )
}

/** A delivered message is in the conversation, so it is listed only while it is the last. */
export function Outbox({ buddy: { id, ownerId, outbox } }: { buddy: Buddy }) {
  const { t } = useTranslation()
  const mine = useOtherName(ownerId) === null
  const shown = outbox.filter((message) => message.delivery !== 'delivered' || message === outbox.at(-1))
  return (
    <ul aria-label={t('session.outbox')} aria-live="polite" className="max-h-[35dvh] overflow-y-auto not-empty:mb-1.5">
      {shown.map((message) =>
        message.delivery === 'lost' && mine ? (
          <Undelivered key={message.id} id={id} message={message} />
        ) : (
          <li key={message.id} className="flex items-center gap-1.5 px-1 text-xs">
            <Delivery delivery={message.delivery} /> <span className="truncate text-faint">{message.excerpt}</span>
          </li>
        ),
      )}
    </ul>
  )
}
