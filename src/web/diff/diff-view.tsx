import { Keyboard, ListTree } from 'lucide-react'
import { type ReactElement, useMemo, useRef, useState } from 'react'
import { flushSync } from 'react-dom'
import { useTranslation } from 'react-i18next'
import type { Diff } from '../../protocol/git.ts'
import type { Run } from '../../protocol/model.ts'
import type { Task } from '../../protocol/task.ts'
import { useLive, useRights, useWorkspace } from '../state/context.ts'
import { isLive } from '../state/state.ts'
import { IconButton } from '../ui/button.tsx'
import { cx } from '../ui/cx.ts'
import { Empty, Loading } from '../ui/empty.tsx'
import { inputLook, verbatim } from '../ui/field.tsx'
import { useMedia, usePreference } from '../ui/hooks.ts'
import { Note, ProblemNote, ProblemText } from '../ui/problem.tsx'
import { useFollowing } from '../ui/query.ts'
import { Segmented } from '../ui/segmented.tsx'
import { type CommentDrafts, isOn, type Spot, useCommentDrafts } from './comment-drafts.ts'
import { FileTree } from './file-tree.tsx'
import { AdriftComments, CommentBar } from './line-comments.tsx'
import { LineCounts } from './line-counts.tsx'
import { filesOf, type ReviewFile } from './review-files.ts'
import { KeyHelp, useReviewKeys } from './review-keys.tsx'
import { type ListHandle, ReviewList } from './review-list.tsx'
import { useLastLook } from './review-memory.ts'
import type { ReadPart } from './review-rows.tsx'
import { useReview } from './use-review.ts'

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

type Scope = 'all' | 'since'

/** The whole diff, or on request what is new in it since the reader's last look. */
function useDiff({ id, read, version }: Props) {
  const { api } = useWorkspace()
  const whole = useFollowing(read, [id], version, PAUSE_MS)
  const range = whole.value?.range
  const since = useLastLook(id, range)
  const [scope, setScope] = useState<Scope>('all')
  const asked = scope === 'since' && range && since ? { id, range, since } : null
  const part = useFollowing(async () => asked && api.pulls.diffSince(asked), [asked], '')
  return {
    diff: (asked && !part.problem && part.value) || whole.value,
    problem: whole.problem ?? (asked ? part.problem : undefined),
    scope: since ? scope : undefined,
    setScope,
  }
}

/** A diff that is read again whenever `version` changes. */
export const DiffView = (props: Props) => <OneDiff key={props.id} {...props} />

function OneDiff(props: Props) {
  const { id, emptyText, comments } = props
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const { diff, problem, scope, setScope } = useDiff(props)
  const [layout, setLayout] = usePreference<'unified' | 'split'>('diffLayout', 'unified')
  const roomy = useMedia('(min-width: 48rem)')
  const [filter, setFilter] = useState('')
  const [panel, setPanel] = useState<'tree' | 'keys'>()
  const [currentPath, setCurrent] = useState<string>()
  const root = useRef<HTMLDivElement>(null)
  const filterBox = useRef<HTMLInputElement>(null)
  const list = useRef<ListHandle>(null)

  const all = useMemo(() => (diff ? filesOf(diff) : []), [diff])
  const wanted = filter.normalize('NFKC').trim().toLowerCase()
  const files = useMemo(
    () => all.filter(({ path }) => path.normalize('NFKC').toLowerCase().includes(wanted)),
    [all, wanted],
  )
  const outsideGit = problem?.code === 'changesOutsideGit'
  const range = diff?.range
  const read: ReadPart | undefined = range
    ? async ({ path }, part) => (await api.pulls.diffFile({ id, range, path, part })).data
    : undefined
  const review = useReview(id, files, roomy && layout === 'split', read)
  const current = files.find(({ path }) => path === currentPath) ?? files[0]
  const viewed = all.filter(review.isViewed).length
  const sum = (of: 'additions' | 'deletions') => all.reduce((total, file) => total + file[of], 0)
  const toggle = (which: typeof panel) => setPanel(panel === which ? undefined : which)

  function pick(file: ReviewFile | undefined) {
    if (panel === 'tree') setPanel(undefined)
    if (file) list.current?.goTo(file)
  }
  function hasLine(spot: Spot) {
    const file = all.find(({ path }) => path === spot.path)
    return Boolean(
      file &&
        review
          .bodyOf(file)
          .some((item) => item.kind === 'code' && item.lines.some((line) => line && isOn(spot, file.path, line))),
    )
  }
  useReviewKeys(root, {
    split: () => setLayout(layout === 'split' ? 'unified' : 'split'),
    since: () => setScope(scope === 'all' ? 'since' : 'all'),
    filter() {
      flushSync(() => setPanel('tree'))
      filterBox.current?.select()
    },
  })

  return (
    <div ref={root} className="@container flex min-h-0 flex-1 flex-col">
      {(all.length > 0 || scope) && (
        <div className="flex flex-wrap items-center gap-x-3 gap-y-1.5 border-b px-3 py-2 text-xs">
          {all.length > 1 && (
            <IconButton
              label={t('diff.fileList')}
              icon={ListTree}
              aria-expanded={panel === 'tree'}
              className="-mx-1 @3xl:hidden"
              onClick={() => toggle('tree')}
            />
          )}
          <p className="flex gap-2 whitespace-nowrap font-medium">
            {t('diff.files', { count: all.length })}
            <LineCounts additions={sum('additions')} deletions={sum('deletions')} />
          </p>
          <p className="mr-auto flex items-center gap-2 whitespace-nowrap text-faint tabular-nums">
            <span className="h-1.5 w-16 overflow-hidden rounded-full bg-press @max-md:hidden">
              <span
                className="block h-full bg-accent-fill transition-[width]"
                style={{ width: `${(100 * viewed) / (all.length || 1)}%` }}
              />
            </span>
            {t('review.progress', { viewed, total: all.length })}
          </p>
          {scope && (
            <Segmented<Scope>
              label={t('review.scope')}
              value={scope}
              options={(['all', 'since'] as const).map((value) => ({ value, label: t(`review.${value}`) }))}
              onChange={setScope}
            />
          )}
          {roomy && (
            <>
              <Segmented
                label={t('review.layout')}
                value={layout}
                options={(['unified', 'split'] as const).map((value) => ({ value, label: t(`review.${value}`) }))}
                onChange={setLayout}
              />
              <IconButton
                label={t('review.keys')}
                icon={Keyboard}
                aria-expanded={panel === 'keys'}
                className="-ml-1"
                onClick={() => toggle('keys')}
              />
            </>
          )}
        </div>
      )}
      {panel === 'keys' && <KeyHelp />}
      <div className="space-y-2 border-b p-3 empty:hidden">
        {problem && !outsideGit && <ProblemNote problem={problem} />}
        {diff?.truncated && !diff.files && <Note tone="wait">{t('diff.truncated')}</Note>}
      </div>
      {outsideGit && <Empty title={t('session.outsideGit')} text={<ProblemText problem={problem} />} />}
      {!diff && !problem && <Loading />}
      {diff && all.length === 0 && (
        <Empty title={t('diff.emptyTitle')} text={scope === 'since' ? t('review.nothingNew') : emptyText} />
      )}
      {all.length > 0 && (
        <div className="relative flex min-h-0 flex-1">
          {(all.length > 1 || filter) && (
            <nav
              aria-label={t('diff.fileList')}
              className={cx(
                'flex shrink-0 flex-col bg-surface text-xs @3xl:w-68 @3xl:border-r',
                panel === 'tree' ? '@max-3xl:absolute @max-3xl:inset-0 @max-3xl:z-10' : '@max-3xl:hidden',
              )}
            >
              <div className="p-2">
                <input
                  {...verbatim}
                  ref={filterBox}
                  aria-label={t('diff.filter')}
                  placeholder={t('diff.filter')}
                  className={`${inputLook} py-1!`}
                  value={filter}
                  onChange={({ target }) => setFilter(target.value)}
                  onKeyDown={({ key, nativeEvent }) => key === 'Enter' && !nativeEvent.isComposing && pick(files[0])}
                />
              </div>
              <FileTree files={files} current={current?.path} isViewed={review.isViewed} onPick={pick} />
            </nav>
          )}
          <ReviewList
            ref={list}
            review={review}
            files={files}
            current={current}
            read={read}
            drafts={comments?.drafts}
            onCurrent={setCurrent}
          />
        </div>
      )}
      {diff && comments && (
        <AdriftComments spots={comments.drafts.all.filter((spot) => !hasLine(spot))} drafts={comments.drafts} />
      )}
      {diff && (all.length > 0 || comments?.drafts.written[0]) && comments?.bar}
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
