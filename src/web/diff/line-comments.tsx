import { CornerDownRight, Plus, Trash2 } from 'lucide-react'
import { type ReactNode, type Ref, useRef } from 'react'
import { flushSync } from 'react-dom'
import { useTranslation } from 'react-i18next'
import type { Run } from '../../protocol/model.ts'
import { useWorkspace } from '../state/context.ts'
import { Button, IconButton } from '../ui/button.tsx'
import { focusAt, GrowingText } from '../ui/growing-text.tsx'
import { useAction } from '../ui/hooks.ts'
import { ProblemNote } from '../ui/problem.tsx'
import { useUndoToast } from '../ui/toast.tsx'
import { visible } from '../ui/visible.ts'
import type { CommentDrafts, Spot } from './comment-drafts.ts'

function CommentBox({ spot, drafts, box }: { spot: Spot; drafts: CommentDrafts; box?: Ref<HTMLTextAreaElement> }) {
  const { t } = useTranslation()
  return (
    <div className="flex max-w-160 rounded-lg border border-line-strong bg-raised shadow-card focus-within:border-accent">
      <div className="-mt-1 min-w-0 flex-1 pb-1">
        <GrowingText
          ref={box}
          aria-label={t('lineComments.label', { line: spot.line })}
          placeholder={t('lineComments.placeholder')}
          value={drafts.textAt(spot) ?? ''}
          onChange={({ target }) => drafts.write(spot, target.value)}
        />
      </div>
      <IconButton label={t('lineComments.remove')} icon={Trash2} className="m-1" onClick={() => drafts.remove(spot)} />
    </div>
  )
}

/** A diff's line with its comment, or the way to start one. The whole gutter starts it. */
export function Commentable({ spot, drafts, children }: { spot: Spot; drafts: CommentDrafts; children: ReactNode }) {
  const { t } = useTranslation()
  const box = useRef<HTMLTextAreaElement>(null)
  const text = drafts.textAt(spot)
  const { line } = spot
  function start() {
    flushSync(() => drafts.write(spot, text ?? ''))
    box.current?.scrollIntoView({ block: 'nearest' })
    focusAt(box.current)
  }
  return (
    <>
      <div className="group relative">
        {children}
        <button
          type="button"
          aria-label={t('lineComments.add', { line })}
          className="absolute inset-y-0 left-0 flex w-16 sm:w-26 items-start pt-0.5 pl-1 opacity-0 outline-none focus-visible:opacity-100 group-hover:opacity-100"
          onClick={start}
        >
          <Plus className="size-4 rounded bg-accent-fill p-px text-on-accent" />
        </button>
      </div>
      {text !== undefined && (
        <div className="border-y bg-sunken px-3 py-2 font-sans text-sm sm:pl-27">
          <CommentBox spot={spot} drafts={drafts} box={box} />
        </div>
      )}
    </>
  )
}

/** Comments that the diff has no line for. They are sent like the others, so they stay in sight. */
export function AdriftComments({ spots, drafts }: { spots: (Spot | undefined)[]; drafts: CommentDrafts }) {
  const { t } = useTranslation()
  const adrift = drafts.adrift(spots)
  if (adrift.length === 0) return null
  return (
    <section
      aria-label={t('lineComments.adrift')}
      className="max-h-2/5 shrink-0 space-y-2 overflow-y-auto border-t bg-sunken px-4 py-2.5 text-sm"
    >
      <h3 className="text-soft">{t('lineComments.adrift')}</h3>
      {adrift.map(({ path, line, quote }) => (
        <div key={`${path}:${line}:${quote}`} className="space-y-1">
          <p className="truncate font-mono text-faint text-xs">
            <span className="mr-3 text-soft">{visible(`${path}:${line}`)}</span>
            {visible(quote)}
          </p>
          <CommentBox spot={{ path, line, quote }} drafts={drafts} />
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
  return (
    <footer className="space-y-2 border-t bg-sunken px-4 py-2.5 text-sm">
      {send.problem && <ProblemNote problem={send.problem} />}
      <div className="flex min-h-7 items-center gap-2">
        <p className="flex-1 text-faint">{count > 0 ? t('lineComments.count', { count }) : t('lineComments.hint')}</p>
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
