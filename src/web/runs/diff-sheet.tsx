import { useCallback } from 'react'
import { useTranslation } from 'react-i18next'
import type { Run } from '../../protocol/model.ts'
import { useWorkspace } from '../state/context.ts'
import { Loading } from '../ui/empty.tsx'
import { useQuery } from '../ui/hooks.ts'
import { Note, ProblemNote } from '../ui/problem.tsx'
import { Sheet } from '../ui/sheet.tsx'
import { DiffLines } from './diff-lines.tsx'

export function DiffSheet({ run, onClose }: { run: Run; onClose(): void }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const { value: diff, problem } = useQuery(useCallback(() => api.runs.diff({ id: run.id }), [api, run.id]))
  return (
    <Sheet
      shape="wide"
      title={t('diff.title', { handle: run.handle })}
      subtitle={run.publication?.branch ?? run.branch}
      onClose={onClose}
    >
      {!diff && !problem && <Loading />}
      <div className="border-b p-3 empty:hidden">
        {problem && <ProblemNote problem={problem} />}
        {diff?.truncated && <Note tone="wait">{t('diff.truncated')}</Note>}
        {diff?.patch === '' && <p className="text-faint">{t('diff.empty')}</p>}
      </div>
      {diff && <DiffLines named patch={diff.patch} className="min-h-0 flex-1" />}
    </Sheet>
  )
}
