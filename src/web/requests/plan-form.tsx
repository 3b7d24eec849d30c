import { Check } from 'lucide-react'
import { useRef } from 'react'
import { flushSync } from 'react-dom'
import { useTranslation } from 'react-i18next'
import type { DeskRequest } from '../../protocol/model.ts'
import type { Answer } from '../../protocol/session-events.ts'
import { Markdown } from '../markdown/markdown.tsx'
import { useHandles, useLive, useWorkspace } from '../state/context.ts'
import { mayAnswer } from '../state/state.ts'
import { Button } from '../ui/button.tsx'
import { firstClick } from '../ui/first-click.ts'
import { GrowingText } from '../ui/growing-text.tsx'
import { useAction } from '../ui/hooks.ts'
import { keepFocusNear } from '../ui/keep-focus.ts'
import { ProblemNote } from '../ui/problem.tsx'
import { Spinner } from '../ui/status.tsx'
import { NotYours } from './not-yours.tsx'
import { useAnswerDraft } from './use-answer-draft.ts'

/** A whole plan, to approve, to have changed or to discard. */
export function PlanForm({ request }: { request: DeskRequest & { kind: 'plan' } }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const form = useRef<HTMLFormElement>(null)
  const handles = useHandles()
  const mine = useLive((state) => mayAnswer(state, request))
  const [{ note }, change] = useAnswerDraft(request.id)
  const answer = useAction((answer: Answer) => {
    keepFocusNear(form.current)
    return api.desk.answer({ id: request.id, answer })
  })
  function showNote(shown: boolean) {
    flushSync(() => change({ note: shown ? '' : null }))
    form.current?.querySelector<HTMLElement>(shown ? 'textarea' : '[name=change]')?.focus()
  }
  return (
    <form
      ref={form}
      aria-label={t('plan.title')}
      className="space-y-2.5"
      onSubmit={(event) => {
        event.preventDefault()
        if (note?.trim()) answer.run({ type: 'deny', reason: note.trim() })
      }}
    >
      <div>
        <p className="font-semibold text-sm">{t('plan.title')}</p>
        <p className="text-faint text-xs">{t('plan.untouched')}</p>
      </div>
      <div className="rounded-lg border bg-sunken px-3.5 py-3 text-sm">
        <Markdown text={request.plan} handles={handles} />
      </div>
      {answer.problem && <ProblemNote problem={answer.problem} />}
      <div className="flex min-h-7 flex-wrap items-center gap-2 text-sm">
        {answer.busy || request.answered ? (
          <p role="status" className="flex items-center gap-2 text-soft">
            <Spinner />
            {t('request.sent')}
          </p>
        ) : !mine ? (
          <NotYours request={request} />
        ) : note !== null ? (
          <>
            <div className="w-full rounded-lg border border-line-strong pb-2 focus-within:border-faint/60">
              <GrowingText
                aria-label={t('plan.wish')}
                placeholder={t('plan.wish')}
                value={note}
                onChange={({ target }) => change({ note: target.value })}
              />
            </div>
            <Button key="send" type="submit" size="sm" variant="primary" disabled={!note.trim()}>
              {t('plan.send')}
            </Button>
            <Button size="sm" onClick={() => showNote(false)}>
              {t('cancel')}
            </Button>
          </>
        ) : (
          <>
            <Button
              size="sm"
              variant="primary"
              icon={Check}
              onClick={firstClick(() => answer.run({ type: 'approve' }))}
            >
              {t('plan.approve')}
            </Button>
            <Button key="change" name="change" size="sm" onClick={() => showNote(true)}>
              {t('plan.change')}
            </Button>
            <Button size="sm" variant="ghost" onClick={firstClick(() => answer.run({ type: 'deny' }))}>
              {t('plan.discard')}
            </Button>
          </>
        )}
      </div>
    </form>
  )
}
