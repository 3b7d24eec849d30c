import { useTranslation } from 'react-i18next'
import type { Run } from '../../../protocol/model.ts'
import { useDeletions, useWorkspace } from '../../state/context.ts'
import { Verbatim } from '../../transcript/verbatim.tsx'
import { Empty, Loading } from '../../ui/empty.tsx'
import { ProblemNote } from '../../ui/problem.tsx'
import { useFollowing } from '../../ui/query.ts'

const PARTS = ['brief', 'context', 'request'] as const

export function RunGiven({ run: { id, handle, step, session } }: { run: Run }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const { value: given, problem } = useFollowing(
    () => api.runs.given({ id }),
    [id],
    `${step}/${session?.activity}/${useDeletions()}`,
  )
  if (given === null) return <Empty title={t('given.emptyTitle')} text={t('given.emptyText')} />
  if (!given && !problem) return <Loading />
  return (
    <div className="overflow-y-auto">
      <div className="mx-auto max-w-200 space-y-3 px-4 py-5 md:px-6">
        <p className="text-faint text-sm">{t('given.text', { handle })}</p>
        {problem && <ProblemNote problem={problem} />}
        {PARTS.map((part) => given?.[part] && <Verbatim key={part} label={t(`given.${part}`)} text={given[part]} />)}
      </div>
    </div>
  )
}
