import { type ReactElement, useMemo, useRef } from 'react'
import { useTranslation } from 'react-i18next'
import type { VirtualizerHandle } from 'virtua'
import type { Diff } from '../../protocol/git.ts'
import type { Run } from '../../protocol/model.ts'
import type { Task } from '../../protocol/task.ts'
import { useLive, useRights, useWorkspace } from '../state/context.ts'
import { isLive } from '../state/state.ts'
import { Empty, Loading } from '../ui/empty.tsx'
import { Note, ProblemNote } from '../ui/problem.tsx'
import { useFollowing } from '../ui/query.ts'
import { type CommentDrafts, spotsOf, useCommentDrafts } from './comment-drafts.ts'
import { DiffFiles } from './diff-files.tsx'
import { DiffRows } from './diff-lines.tsx'
import { AdriftComments, Commentable, CommentBar } from './line-comments.tsx'
import { parseDiff } from './parse-diff.ts'

/** Each look at a working agent's files runs git. */
const PAUSE_MS = 700

interface Props {
  /** Of the run, task or session. */
  id: string
  read(): Promise<Diff>
  version: string
  emptyText: string
  /** With these its lines take comments, and `bar` is shown below them. */
  comments?: { drafts: CommentDrafts; bar: ReactElement }
}

/** A diff that is read again whenever `version` changes. */
export function DiffView({ id, read, version, emptyText, comments }: Props) {
  const { t } = useTranslation()
  const { value: diff, problem } = useFollowing(read, [id], version, PAUSE_MS)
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

/** Comments go to the agent of a run or a task, if it is still in the channel and the reader may post there. */
function useComments(subject: Run | Task, onSent?: () => void): Props['comments'] {
  const { channelId, handle } = subject
  const drafts = useCommentDrafts(subject.id)
  const seated = useLive(({ agents }) =>
    agents.some((agent) => agent.channelId === channelId && agent.handle === handle),
  )
  const { post } = useRights(channelId)
  return post && seated ? { drafts, bar: <CommentBar to={subject} drafts={drafts} onSent={onSent} /> } : undefined
}

/** What a run has changed, kept up to date while it works. */
export function RunDiff({ run, onSent }: { run: Run; onSent?(): void }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  return (
    <DiffView
      id={run.id}
      read={() => api.runs.diff({ id: run.id })}
      comments={useComments(run, onSent)}
      version={`${run.step}/${run.entryCount}`}
      emptyText={t(isLive(run) ? 'diff.emptyYet' : 'diff.empty')}
    />
  )
}

/** A task's whole change against its base, kept up to date while an agent works on it. */
export function TaskDiff({ task: opened, onSent }: { task: Task; onSent?(): void }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const task = useLive(({ tasks }) => tasks.find(({ id }) => id === opened.id)) ?? opened
  const working = useLive(({ runs }) => runs.find((run) => run.taskId === task.id && isLive(run)))
  return (
    <DiffView
      id={task.id}
      read={() => api.tasks.diff({ id: task.id })}
      comments={useComments(task, onSent)}
      version={`${task.change?.saved}/${working?.step}/${working?.entryCount}`}
      emptyText={t(working ? 'diff.emptyYet' : 'task.empty')}
    />
  )
}
