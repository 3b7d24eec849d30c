import { Check, CheckCheck, CircleAlert, Clock } from 'lucide-react'
import { useId } from 'react'
import { useTranslation } from 'react-i18next'
import { useStore } from 'zustand'
import type { Buddy, SentMessage } from '../../protocol/village.ts'
import { useWorkspace } from '../state/context.ts'
import { newKey } from '../state/outbox.ts'
import { placeKey } from '../state/state.ts'
import { cx } from '../ui/cx.ts'
import { GrowingText } from '../ui/growing-text.tsx'
import { useAction, useTouch } from '../ui/hooks.ts'
import { ProblemNote, ProblemText } from '../ui/problem.tsx'
import { SendButton } from '../ui/send-button.tsx'

const deliveries = {
  held: [Clock, 'text-wait'],
  sent: [Check, 'text-faint'],
  delivered: [CheckCheck, 'text-accent'],
  lost: [CircleAlert, 'text-danger'],
} as const

/** A delivered message is in the conversation, so it is listed only while it is the last. */
export function Outbox({ messages }: { messages: SentMessage[] }) {
  const { t } = useTranslation()
  const shown = messages.filter((message) => message.delivery !== 'delivered' || message === messages.at(-1))
  return (
    <ul aria-label={t('session.outbox')} aria-live="polite" className="max-h-24 overflow-y-auto px-1 not-empty:mb-1.5">
      {shown.map(({ id, excerpt, delivery }) => {
        const [Icon, tone] = deliveries[delivery]
        return (
          <li key={id} className="flex items-center gap-1.5 text-xs">
            <Icon className={cx('size-3.5', tone)} />
            <span className={cx('shrink-0 font-medium', tone)}>{t(`session.delivery.${delivery}`)}</span>{' '}
            <span className="truncate text-faint">{excerpt}</span>
          </li>
        )
      })}
    </ul>
  )
}

/** By session. A text that is sent again before an answer has come keeps its key, so that it arrives once. */
const attempts = new Map<string, { text: string; key: string }>()

export function MessageBox({ buddy: { id, name, can } }: { buddy: Buddy }) {
  const { t } = useTranslation()
  const { api, drafts } = useWorkspace()
  const noteId = useId()
  const touch = useTouch()
  const place = { channelId: id, threadId: null }
  const draftOf = ({ texts }: ReturnType<typeof drafts.store.getState>) => texts[placeKey(place)] ?? ''
  const text = useStore(drafts.store, draftOf)
  const send = useAction(async () => {
    const last = attempts.get(id)
    const attempt = last?.text === text ? last : { text, key: newKey() }
    attempts.set(id, attempt)
    await api.sessions.send({ id, ...attempt })
    if (attempts.get(id) !== attempt) return
    attempts.delete(id)
    const now = draftOf(drafts.store.getState())
    if (now.startsWith(text)) drafts.write(place, now.slice(text.length))
  })
  const sendable = text.trim() !== '' && !send.busy
  const label = t('session.message', { name })
  return (
    <div className="space-y-2">
      {send.problem && <ProblemNote problem={send.problem} />}
      <div className="rounded-xl border border-line-strong bg-raised shadow-card transition focus-within:border-faint/60">
        <GrowingText
          value={text}
          placeholder={label}
          aria-label={label}
          aria-describedby={noteId}
          onChange={({ target }) => drafts.write(place, target.value)}
          onKeyDown={(event) => {
            if (event.key !== 'Enter' || event.shiftKey || event.altKey || touch) return
            event.preventDefault()
            if (sendable) send.run()
          }}
        />
        <div className="flex items-end gap-3 pr-2 pb-2 pl-3.5">
          <div id={noteId} className="min-w-0 flex-1 self-center text-faint text-xs">
            {can.message.note && <ProblemText problem={can.message.note} />}
          </div>
          <SendButton disabled={!text.trim()} busy={send.busy} onClick={() => send.run()} />
        </div>
      </div>
    </div>
  )
}
