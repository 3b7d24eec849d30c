import { useEffect, useRef } from 'react'
import { useTranslation } from 'react-i18next'
import { useStore } from 'zustand'
import type { Message } from '../../protocol/model.ts'
import { Attachments } from '../files/attachments.tsx'
import { useWorkspace } from '../state/context.ts'
import { Button } from '../ui/button.tsx'
import { focusAt, GrowingText } from '../ui/growing-text.tsx'
import { useAction, useTouch } from '../ui/hooks.ts'
import { ProblemNote } from '../ui/problem.tsx'

export function MessageEditor({ message }: { message: Message }) {
  const { t } = useTranslation()
  const { api, drafts } = useWorkspace()
  const box = useRef<HTMLTextAreaElement>(null)
  const touch = useTouch()
  const { id } = message
  const textIn = ({ edits }: ReturnType<typeof drafts.store.getState>) => edits[id] ?? message.text
  const text = useStore(drafts.store, textIn)
  const close = () => drafts.endEdit(id, !touch)
  const save = useAction(async () => {
    await api.messages.edit({ id, text })
    // What was typed meanwhile is not saved yet.
    if (textIn(drafts.store.getState()) === text) close()
  })
  useEffect(() => {
    // The list shows a row that it has just mounted only once it has measured it.
    let frame = 0
    const focus = () => {
      focusAt(box.current)
      if (document.activeElement !== box.current) frame = requestAnimationFrame(focus)
    }
    focus()
    return () => cancelAnimationFrame(frame)
  }, [])
  return (
    <div className="my-1 space-y-2">
      <div className="rounded-xl border border-accent bg-raised ring-3 ring-accent-wash">
        <GrowingText
          ref={box}
          aria-label={t('message.edit')}
          value={text}
          onChange={({ target }) => drafts.writeEdit(id, target.value)}
          onKeyDown={(event) => {
            const saves = event.key === 'Enter' && !event.shiftKey && !touch
            if (!saves && event.key !== 'Escape') return
            event.preventDefault()
            if (!saves) close()
            else if (!save.busy) save.run()
          }}
        />
        <div className="flex items-center gap-2 pr-2 pb-2 pl-3.5">
          <p className="min-w-0 flex-1 text-faint text-xs">{t('message.editHint')}</p>
          <Button size="sm" onClick={close}>
            {t('cancel')}
          </Button>
          <Button size="sm" variant="primary" busy={save.busy} onClick={() => save.run()}>
            {t('save')}
          </Button>
        </div>
      </div>
      {save.problem && <ProblemNote problem={save.problem} />}
      <Attachments attachments={message.attachments} />
    </div>
  )
}
