import { Check, Laptop } from 'lucide-react'
import { useRef } from 'react'
import { useTranslation } from 'react-i18next'
import type { DeskRequest } from '../../protocol/model.ts'
import { useLive, useWorkspace } from '../state/context.ts'
import { Button } from '../ui/button.tsx'
import { firstClick } from '../ui/first-click.ts'
import { useAction } from '../ui/hooks.ts'
import { keepFocusNear } from '../ui/keep-focus.ts'
import { ProblemNote, ProblemText, useProblemWords } from '../ui/problem.tsx'
import { visible } from '../ui/visible.ts'
import { useScopeWords } from './grant-buttons.tsx'
import { Findings, SubjectView, Verbatim } from './request-subject.tsx'

type Choice = 'approve' | 'task' | 'deny' | 'withdraw'

/** At a machine's own desk its owner answers this. On the team's hub it says what is waited for, and where. */
export function ConfirmationForm({ request }: { request: DeskRequest & { kind: 'confirmation' } }) {
  const { id, asks, subject, findings, scope, question, answerIn, runId } = request
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const [wordsOf, scopeWords] = [useProblemWords(), useScopeWords()]
  const mine = useLive(({ me }) => me.id === request.ownerId)
  const group = useRef<HTMLElement>(null)
  const action = useAction((choice: Choice) => {
    keepFocusNear(group.current)
    if (choice === 'withdraw') return api.desk.dismiss({ id })
    const answer = { type: choice === 'deny' ? 'deny' : 'approve' } as const
    return api.desk.answer({ id, answer, for: choice === 'task' ? choice : undefined })
  })
  const choose = (choice: Choice) => ({ disabled: action.busy, onClick: firstClick(() => action.run(choice)) })
  const words = question ?? 'step'
  const title = t(answerIn && !question ? 'confirmation.waiting' : `confirmation.${words}.title`)
  return (
    <section ref={group} aria-label={title} className="space-y-2.5 text-sm">
      <div>
        <p className="font-semibold">{title}</p>
        {!answerIn && !question && <p className="text-faint text-xs">{t('confirmation.hint')}</p>}
      </div>
      {asks.map((ask) => (
        <div key={ask.code} className="space-y-1.5">
          <p className="wrap-anywhere">{visible(wordsOf(ask))}</p>
          {ask.detail && <Verbatim text={ask.detail} />}
        </div>
      ))}
      {/* The run's own request is beside it, and has shown the same. */}
      {subject && !runId && <SubjectView subject={subject} worktree={null} />}
      {findings && !runId && <Findings findings={findings} />}
      {action.problem && <ProblemNote problem={action.problem} />}
      {answerIn && (
        <div className="flex gap-2 rounded-lg bg-wait-wash px-3 py-2">
          <Laptop className="mt-0.5 text-wait" />
          <ProblemText problem={answerIn} />
        </div>
      )}
      {answerIn && mine && !question && (
        <Button size="sm" {...choose('withdraw')}>
          {t('confirmation.withdraw')}
        </Button>
      )}
      {!answerIn && (
        <div className="flex flex-wrap items-center gap-2">
          <Button size="sm" {...(!question && { variant: 'primary', icon: Check })} {...choose('approve')}>
            {t(`confirmation.${words}.approve`)}
          </Button>
          {scope && (
            <Button size="sm" {...choose('task')}>
              {t('grant.task')}
            </Button>
          )}
          <Button size="sm" {...(question === 'trust' && { variant: 'primary' })} {...choose('deny')}>
            {t(`confirmation.${words}.deny`)}
          </Button>
          <p className="wrap-anywhere w-full text-faint text-xs">
            {scope && t('grant.covers', { words: scopeWords(scope) })}
            {question && t('confirmation.later')}
          </p>
        </div>
      )}
    </section>
  )
}
