import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { checkOf } from '../../protocol/check.ts'
import type { MergeMethod, PullReport } from '../../protocol/pulls.ts'
import { hasUnpushed, type Task } from '../../protocol/task.ts'
import { ConfirmationNote } from '../requests/confirmation-note.tsx'
import { useWorkspace } from '../state/context.ts'
import { Choice } from '../ui/choice.tsx'
import { Loading } from '../ui/empty.tsx'
import { useAction } from '../ui/hooks.ts'
import { ProblemNote } from '../ui/problem.tsx'
import { useQuery } from '../ui/query.ts'
import { FormSheet } from '../ui/sheet.tsx'

interface Props {
  task: Task
  pull: PullReport
  /** The head when the sheet opened. It does not follow the branch. */
  commit: string
  onClose(): void
}

export function MergeSheet({ task, pull, commit, onClose }: Props) {
  const { number, checks, reviews, queue } = pull
  const auto = pull.autoMerge === 'available'
  const { id } = task
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const { value: methods, problem } = useQuery(() => api.pulls.mergeMethods({ id }), [id])
  const [chosen, choose] = useState<MergeMethod>()
  const method = chosen ?? methods?.[0]
  const isDraft = pull.mergeability === 'draft'
  const action = useAction(async () => {
    if (isDraft) await api.pulls.ready({ id })
    await api.pulls.merge({ id, commit, method, auto })
    onClose()
  })
  const warning =
    (hasUnpushed(task) && t('task.mergeUnpushed')) ||
    (pull.justPushed && t('pull.mergeJustPushed')) ||
    ((checks.failed > 0 || checkOf(task) === 'failed') && t('pull.mergeFailed')) ||
    (reviews.changes > 0 && t('pull.mergeChanges')) ||
    (checks.pending > 0 && t('pull.mergePending'))
  return (
    <FormSheet
      shape="small"
      guarded={false}
      title={t('pull.mergeTitle', { number })}
      subtitle={task.change?.branch}
      submit={t(auto ? 'pull.mergeAuto' : queue ? 'pull.mergeQueue' : 'pull.merge')}
      ready={Boolean(method)}
      warning={warning}
      action={action}
      onClose={onClose}
    >
      <div className="space-y-2 text-sm">
        <p className="wrap-anywhere rounded-lg border bg-sunken px-3 py-2 font-mono text-xs max-sm:tracking-tight">
          {commit}
        </p>
        <p className="text-soft">{t(auto || queue ? 'pull.mergeLater' : 'pull.mergeCommit')}</p>
        {isDraft && <p className="text-soft">{t('pull.mergeDraft')}</p>}
      </div>
      <ConfirmationNote taskId={id} />
      {problem && <ProblemNote problem={problem} />}
      {!methods && !problem && <Loading />}
      {methods && !queue && (
        <fieldset>
          <legend className="mb-1 font-medium text-sm">{t('pull.method')}</legend>
          {methods.map((one) => (
            <Choice
              nested
              key={one}
              name="method"
              title={t(`pull.methods.${one}`)}
              checked={one === method}
              onChange={() => choose(one)}
            />
          ))}
        </fieldset>
      )}
    </FormSheet>
  )
}
