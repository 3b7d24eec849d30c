import { CornerDownRight, Trash2 } from 'lucide-react'
import { type KeyboardEvent, useEffect, useLayoutEffect, useRef } from 'react'
import { useTranslation } from 'react-i18next'
import type { Run } from '../../protocol/model.ts'
import { useWorkspace } from '../state/context.ts'
import { Button, IconButton } from '../ui/button.tsx'
import { focusAt, GrowingText } from '../ui/growing-text.tsx'
import { useAction } from '../ui/hooks.ts'
import { isChord } from '../ui/keys.tsx'
import { ProblemNote } from '../ui/problem.tsx'
import { useUndoToast } from '../ui/toast.tsx'
import { visible } from '../ui/visible.ts'
import type { CommentDrafts, Spot } from './comment-drafts.ts'

interface BoxProps {
  spot: Spot
  drafts: CommentDrafts
  /** It is to take the focus, once. */
  focused?: boolean
  onFocused?(): void
  onLeave?(): void
}

export function CommentBox({ spot, drafts, focused, onFocused, onLeave }: BoxProps) {
  const { t } = useTranslation()
  const box = useRef<HTMLTextAreaElement>(null)
  const { line, startLine } = spot
  const text = drafts.textAt(spot) ?? ''
  useLayoutEffect(() => {
    if (!focused) return
    box.current?.scrollIntoView({ block: 'nearest' })
    focusAt(box.current)
    onFocused?.()
  })
  function onKeyDown(event: KeyboardEvent) {
    if (event.key !== 'Escape' || event.nativeEvent.isComposing || !onLeave) return
    event.stopPropagation()
    if (!text.trim()) drafts.remove(spot)
    onLeave()
  }
  return (
    <div className="flex max-w-160 rounded-lg border border-line-strong bg-raised shadow-card focus-within:border-accent">
      <div className="-mt-1 min-w-0 flex-1 pb-1">
        {startLine && (
          <p className="-mb-2 px-3.5 pt-3 font-medium text-faint text-xs">{t('review.range', { startLine, line })}</p>
        )}
        <GrowingText
          ref={box}
          aria-label={t('lineComments.label', { line })}
          placeholder={t('lineComments.placeholder')}
          value={text}
          onChange={({ target }) => drafts.write(spot, target.value)}
          onKeyDown={onKeyDown}
        />
      </div>
      <IconButton label={t('lineComments.remove')} icon={Trash2} className="m-1" onClick={() => drafts.remove(spot)} />
    </div>
  )
}

/** Comments whose lines are not in the diff. They are sent like the others, so they stay visible. */
export function AdriftComments({ spots: adrift, drafts }: { spots: Spot[]; drafts: CommentDrafts }) {
  const { t } = useTranslation()
  if (adrift.length === 0) return null
  return (
    <section
      aria-label={t('lineComments.adrift')}
      className="max-h-2/5 shrink-0 space-y-2 overflow-y-auto border-t bg-sunken px-4 py-2.5 text-sm"
    >
      <h3 className="text-soft">{t('lineComments.adrift')}</h3>
      {adrift.map(({ path, startLine, line, quote }) => (
        <div key={`${path}:${line}:${quote}`} className="space-y-1">
          <p className="truncate font-mono text-faint text-xs">
            <span className="mr-3 text-soft">{visible(`${path}:${line}`)}</span>
            {visible(quote.split('\n').at(-1) ?? '')}
          </p>
          <CommentBox spot={{ path, startLine, line, quote }} drafts={drafts} />
        </div>
      ))}
    </section>
  )
}

/** Sends all of a diff's comments as one mention. */
export function CommentBar({
  to,
  drafts,
  onSent,
}: {
  to: Pick<Run, 'id' | 'handle'>
  drafts: CommentDrafts
  onSent?(): void
}) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const offerUndo = useUndoToast()
  const { written: comments, drop, restore } = drafts
  const send = useAction(async () => {
    await api.pulls.comment({ id: to.id, comments })
    drop(comments)
    onSent?.()
  })
  function discard() {
    drop(comments)
    offerUndo({ text: t('lineComments.discarded'), undo: async () => restore(comments) })
  }
  const count = comments.length
  const bar = useRef<HTMLElement>(null)
  useEffect(() => {
    const review = bar.current?.parentElement
    const listener = (event: globalThis.KeyboardEvent) =>
      isChord(event, 'Mod+Enter') && count > 0 && !send.busy && send.run()
    review?.addEventListener('keydown', listener)
    return () => review?.removeEventListener('keydown', listener)
  })
  return (
    <footer ref={bar} className="space-y-2 border-t bg-sunken px-4 py-2.5 text-sm">
      {send.problem && <ProblemNote problem={send.problem} />}
      <div className="flex min-h-7 items-center gap-2">
        <p className="flex-1 text-faint">{count > 0 ? t('lineComments.count', { count }) : t('review.hint')}</p>
        {count > 0 && (
          <>
            <Button size="sm" variant="ghost" onClick={discard}>
              {t('lineComments.discard')}
            </Button>
            <Button size="sm" variant="primary" icon={CornerDownRight} busy={send.busy} onClick={() => send.run()}>
              {t('lineComments.send', { handle: to.handle })}
            </Button>
          </>
        )}
      </div>
    </footer>
  )
}
