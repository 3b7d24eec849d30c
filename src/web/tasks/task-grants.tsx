import { useTranslation } from 'react-i18next'
import type { Task } from '../../protocol/task.ts'
import { useScopeWords } from '../requests/grant-buttons.tsx'
import { useLive, useWorkspace } from '../state/context.ts'
import { Button } from '../ui/button.tsx'
import { useFormat } from '../ui/format.ts'
import { useAction } from '../ui/hooks.ts'
import { ProblemNote } from '../ui/problem.tsx'
import { Section } from '../ui/section.tsx'

/** What a task's agents may do without asking again. */
export function TaskGrants({ task: { id, grants } }: { task: Task }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const format = useFormat()
  const wordsOf = useScopeWords()
  const me = useLive(({ me }) => me.id)
  const withdraw = useAction((grant: string) => api.tasks.withdraw({ id, grant }))
  if (grants.length === 0) return null
  return (
    <Section title={t('grant.title')}>
      <ul className="space-y-2">
        {grants.map((grant) => (
          <li key={grant.id} className="flex items-start gap-2 text-sm">
            <div className="wrap-anywhere min-w-0 flex-1">
              <p className="first-letter:uppercase">{wordsOf(grant.scope)}</p>
              <p className="text-faint text-xs">{`${grant.by} · ${format.recent(grant.at)}`}</p>
            </div>
            {grant.ownerId === me && (
              <Button size="sm" variant="ghost" onClick={() => withdraw.run(grant.id)}>
                {t('grant.withdraw')}
              </Button>
            )}
          </li>
        ))}
      </ul>
      {withdraw.problem && <ProblemNote problem={withdraw.problem} />}
    </Section>
  )
}
