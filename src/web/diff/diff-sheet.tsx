import { useTranslation } from 'react-i18next'
import type { Run } from '../../protocol/model.ts'
import type { Task } from '../../protocol/task.ts'
import { Sheet } from '../ui/sheet.tsx'
import { RunDiff, TaskDiff } from './diff-view.tsx'

export type DiffSubject = { task: Task } | { run: Run }

export function DiffSheet({ of, onClose }: { of: DiffSubject; onClose(): void }) {
  const { t } = useTranslation()
  const { handle } = 'task' in of ? of.task : of.run
  const branch = 'task' in of ? of.task.change?.branch : (of.run.publication?.branch ?? of.run.branch)
  return (
    <Sheet shape="full" title={t('diff.title', { handle })} subtitle={branch} onClose={onClose}>
      {'task' in of ? <TaskDiff task={of.task} onSent={onClose} /> : <RunDiff run={of.run} onSent={onClose} />}
    </Sheet>
  )
}
