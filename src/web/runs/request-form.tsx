import { Check } from 'lucide-react'
import { type MouseEvent, useRef, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { DeskRequest } from '../../protocol/model.ts'
import type { Answer } from '../../protocol/session-events.ts'
import { useLive, useOtherName, useWorkspace } from '../state/context.ts'
import { Button } from '../ui/button.tsx'
import { useAction } from '../ui/hooks.ts'
import { ProblemNote } from '../ui/problem.tsx'
import { Spinner } from '../ui/status.tsx'
import { DiffButton } from './diff-button.tsx'
import { answersOf, QuestionFields, type Reply } from './question-fields.tsx'
import { Findings, SubjectView } from './request-subject.tsx'

function Heading({ request }: { request: DeskRequest }) {
  const { t } = useTranslation()
  if (request.kind === 'push') {
    return (
      <div>
        <p className="font-semibold text-sm">{t('request.push')}</p>
        <p className="wrap-anywhere text-faint text-xs">
          {t('request.pushHint', { branch: request.branch, commit: request.commit.slice(0, 7) })}
        </p>
      </div>
    )
  }
  const subagent = request.subagent && (
    <p className="wrap-anywhere text-faint text-xs">{t('request.subagent', { name: request.subagent })}</p>
  )
  if (request.kind === 'question') return subagent
  const { subject, reason } = request
  return (
    <div>
      <p className="wrap-anywhere font-semibold text-sm">
        {subject.type === 'tool' ? t('request.tool', { name: subject.name }) : t(`request.${subject.type}`)}
      </p>
      {reason && <p className="wrap-anywhere text-faint text-xs">{reason}</p>}
      {subagent}
    </div>
  )
}

/** A request and its answer, the same on the run's card and at the desk. */
export function RequestForm({ request }: { request: DeskRequest }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const form = useRef<HTMLFormElement>(null)
  const owner = useOtherName(request.ownerId)
  const run = useLive(({ runs }) => runs.find(({ id }) => id === request.runId))
  const [replies, setReplies] = useState<Record<string, Reply>>({})
  const answer = useAction((answer: Answer) => {
    // The buttons are about to go. The focus moves to the enclosing item, never to another request's button.
    form.current?.closest<HTMLElement>('[tabindex]')?.focus({ preventScroll: true })
    return api.desk.answer({ id: request.id, answer })
  })
  // By the second half of a double click, the next request may have taken this one's place.
  const decide = (type: 'approve' | 'deny') => (click: MouseEvent) => click.detail < 2 && answer.run({ type })
  const sent = answer.busy || !request.answerable
  const questions = request.kind === 'question' ? request.questions : null
  const answers = questions?.map(({ id }) => [id, answersOf(replies[id])] as const)
  return (
    <form
      ref={form}
      aria-label={request.summary}
      className="space-y-2.5"
      onSubmit={(event) => {
        event.preventDefault()
        if (answers) answer.run({ type: 'reply', answers: Object.fromEntries(answers) })
      }}
    >
      <Heading request={request} />
      {request.kind === 'permission' && <SubjectView subject={request.subject} worktree={run?.worktree} />}
      {request.kind === 'push' && <Findings findings={request.findings} />}
      {questions?.map((question) => (
        <QuestionFields
          key={question.id}
          question={question}
          reply={replies[question.id]}
          disabled={sent || owner !== null}
          onChange={(reply) => setReplies({ ...replies, [question.id]: reply })}
        />
      ))}
      {answer.problem && <ProblemNote problem={answer.problem} />}
      <div className="flex min-h-7 flex-wrap items-center gap-2 text-sm">
        {sent ? (
          <p role="status" className="flex items-center gap-2 text-soft">
            <Spinner />
            {t('request.sent')}
          </p>
        ) : owner !== null ? (
          <p className="text-faint">{t('request.notYours', { name: owner })}</p>
        ) : (
          <>
            {answers ? (
              <Button
                type="submit"
                size="sm"
                variant="primary"
                disabled={answers.some(([, given]) => given.length === 0)}
              >
                {t('request.answer')}
              </Button>
            ) : (
              <Button size="sm" variant="primary" icon={Check} onClick={decide('approve')}>
                {t('request.approve')}
              </Button>
            )}
            <Button size="sm" onClick={decide('deny')}>
              {t(answers ? 'request.decline' : 'request.deny')}
            </Button>
            {request.kind === 'push' && run && <DiffButton run={run} />}
          </>
        )}
      </div>
    </form>
  )
}
