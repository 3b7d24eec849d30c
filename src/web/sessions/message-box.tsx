import { useId } from 'react'
import { useTranslation } from 'react-i18next'
import { useStore } from 'zustand'
import type { Buddy } from '../../protocol/village.ts'
import { useWorkspace } from '../state/context.ts'
import { newKey } from '../state/outbox.ts'
import { placeKey } from '../state/state.ts'
import { GrowingText } from '../ui/growing-text.tsx'
import { useAction, useTouch } from '../ui/hooks.ts'
import { ProblemNote, ProblemText } from '../ui/problem.tsx'
import { SendButton } from '../ui/send-button.tsx'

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
