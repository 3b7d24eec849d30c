import type { Ref } from 'react'
import { useTranslation } from 'react-i18next'
import { useStore } from 'zustand'
import type { Task } from '../../../protocol/task.ts'
import { useWorkspace } from '../../state/context.ts'
import { placeKey } from '../../state/state.ts'
import { GrowingText } from '../../ui/growing-text.tsx'
import { useAction, useTouch } from '../../ui/hooks.ts'
import { ProblemNote } from '../../ui/problem.tsx'
import { SendButton } from '../../ui/send-button.tsx'

interface Props {
  task: Task
  /** A thread that continues the task. */
  threadId: string
  box?: Ref<HTMLTextAreaElement>
  onSent?(): void
}

/** A comment on the whole change, which mentions the task's agent. Until it is sent, it is the thread's draft. */
export function ReviewComment({ task: { channelId, handle }, threadId, box, onSent }: Props) {
  const { t } = useTranslation()
  const { api, drafts } = useWorkspace()
  const touch = useTouch()
  const place = { channelId, threadId }
  const text = useStore(drafts.store, ({ texts }) => texts[placeKey(place)] ?? '')
  const send = useAction(async () => {
    await api.messages.post({ channel: channelId, thread: threadId, text: `@${handle} ${text.trim()}` })
    drafts.write(place, undefined)
    onSent?.()
  })
  const isReady = text.trim() !== '' && !send.busy
  return (
    <div className="shrink-0 space-y-2 border-t p-3 text-sm">
      {send.problem && <ProblemNote problem={send.problem} />}
      <div className="flex items-end rounded-xl border border-line-strong bg-raised shadow-card focus-within:border-accent">
        <div className="min-w-0 flex-1 pb-2">
          <GrowingText
            ref={box}
            aria-label={t('board.comment', { handle })}
            placeholder={t('board.comment', { handle })}
            value={text}
            onChange={({ target }) => drafts.write(place, target.value)}
            onKeyDown={(event) => {
              if (event.key === 'Escape') event.currentTarget.blur()
              if (event.key !== 'Enter' || event.shiftKey || touch) return
              event.preventDefault()
              if (isReady) send.run()
            }}
          />
        </div>
        <div className="p-1.5">
          <SendButton disabled={text.trim() === ''} busy={send.busy} onClick={() => send.run()} />
        </div>
      </div>
    </div>
  )
}
