import { useCallback, useMemo, useRef } from 'react'
import { useTranslation } from 'react-i18next'
import type { VirtualizerHandle } from 'virtua'
import type { Diff } from '../../protocol/git.ts'
import type { Run } from '../../protocol/model.ts'
import { useWorkspace } from '../state/context.ts'
import { isLive } from '../state/state.ts'
import { Empty, Loading } from '../ui/empty.tsx'
import { useFollowing } from '../ui/hooks.ts'
import { Note, ProblemNote } from '../ui/problem.tsx'
import { DiffFiles } from './diff-files.tsx'
import { DiffRows } from './diff-lines.tsx'
import { parseDiff } from './parse-diff.ts'

/** Each look at a working agent's files runs git. */
const PAUSE_MS = 700

/** A diff that is read again whenever `version` changes. `read` must be memoised. */
export function DiffView({ read, version, emptyText }: { read(): Promise<Diff>; version: string; emptyText: string }) {
  const { t } = useTranslation()
  const { value: diff, problem } = useFollowing(read, version, PAUSE_MS)
  const patch = diff?.patch
  const rows = useMemo(() => parseDiff(patch ?? ''), [patch])
  const list = useRef<VirtualizerHandle>(null)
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
          <DiffRows named rows={rows} list={list} className="min-w-0 flex-1" />
        </div>
      )}
    </div>
  )
}

/** What a run has changed, kept up to date while it works. */
export function RunDiff({ run }: { run: Run }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const read = useCallback(() => api.runs.diff({ id: run.id }), [api, run.id])
  return (
    <DiffView
      read={read}
      version={`${run.step}/${run.entryCount}`}
      emptyText={t(isLive(run) ? 'diff.emptyYet' : 'diff.empty')}
    />
  )
}
