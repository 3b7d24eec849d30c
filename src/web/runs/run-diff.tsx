import { type ReactElement, useCallback, useMemo, useRef } from 'react'
import { useTranslation } from 'react-i18next'
import type { VirtualizerHandle } from 'virtua'
import type { Diff } from '../../protocol/git.ts'
import type { Run } from '../../protocol/model.ts'
import { type CommentDrafts, spotsOf, useCommentDrafts } from '../pulls/comment-drafts.ts'
import { AdriftComments, Commentable, CommentBar } from '../pulls/line-comments.tsx'
import { useRights, useSeat, useWorkspace } from '../state/context.ts'
import { isLive } from '../state/state.ts'
import { Empty, Loading } from '../ui/empty.tsx'
import { useFollowing } from '../ui/hooks.ts'
import { Note, ProblemNote } from '../ui/problem.tsx'
import { DiffFiles } from './diff-files.tsx'
import { DiffRows } from './diff-lines.tsx'
import { parseDiff } from './parse-diff.ts'

/** Each look at a working agent's files runs git. */
const PAUSE_MS = 700

interface Props {
  /** Must be memoised. */
  read(): Promise<Diff>
  version: string
  emptyText: string
  /** With these its lines take comments, and `bar` is shown below them. */
  comments?: { drafts: CommentDrafts; bar: ReactElement }
}

/** A diff that is read again whenever `version` changes. */
export function DiffView({ read, version, emptyText, comments }: Props) {
  const { t } = useTranslation()
  const { value: diff, problem } = useFollowing(read, version, PAUSE_MS)
  const patch = diff?.patch
  const rows = useMemo(() => parseDiff(patch ?? ''), [patch])
  const list = useRef<VirtualizerHandle>(null)
  const spots = useMemo(() => spotsOf(rows), [rows])
  function dress(line: ReactElement, index: number) {
    const spot = spots[index]
    if (!comments || !spot) return line
    return (
      <Commentable key={index} spot={spot} drafts={comments.drafts}>
        {line}
      </Commentable>
    )
  }
  return (
    <div className="@container flex min-h-0 flex-1 flex-col">
      <div className="space-y-2 border-b p-3 empty:hidden">
        {problem && <ProblemNote problem={problem} />}
        {diff?.truncated && <Note tone="wait">{t('diff.truncated')}</Note>}
      </div>
      {!diff && !problem && <Loading />}
      {patch === '' && <Empty title={t('diff.emptyTitle')} text={emptyText} />}
      {patch && (
        <div className="flex min-h-0 flex-1">
          <DiffFiles rows={rows} onPick={(index) => list.current?.scrollToIndex(index)} />
          <DiffRows named rows={rows} list={list} dress={dress} className="min-w-0 flex-1" />
        </div>
      )}
      {diff && comments && <AdriftComments spots={spots} drafts={comments.drafts} />}
      {diff && (patch || comments?.drafts.written[0]) && comments?.bar}
    </div>
  )
}

/** What a run has changed, kept up to date while it works. */
export function RunDiff({ run, onSent }: { run: Run; onSent?(): void }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const read = useCallback(() => api.runs.diff({ id: run.id }), [api, run.id])
  const drafts = useCommentDrafts(run.id)
  const seat = useSeat(run)
  const { post } = useRights(run.channelId)
  const bar = <CommentBar run={run} drafts={drafts} onSent={onSent} />
  return (
    <DiffView
      read={read}
      comments={post && seat ? { drafts, bar } : undefined}
      version={`${run.step}/${run.entryCount}`}
      emptyText={t(isLive(run) ? 'diff.emptyYet' : 'diff.empty')}
    />
  )
}
