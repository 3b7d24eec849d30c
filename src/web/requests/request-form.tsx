import { Check, SquareArrowOutUpRight } from 'lucide-react'
import { useRef } from 'react'
import { flushSync } from 'react-dom'
import { useTranslation } from 'react-i18next'
import type { DeskRequest } from '../../protocol/model.ts'
import type { Answer } from '../../protocol/session-events.ts'
import { DiffButton } from '../diff/diff-button.tsx'
import { useBuddy, useHost, useLive, useWorkspace } from '../state/context.ts'
import { mayAnswer } from '../state/state.ts'
import { Button } from '../ui/button.tsx'
import { cx } from '../ui/cx.ts'
import { firstClick } from '../ui/first-click.ts'
import { useAction } from '../ui/hooks.ts'
import { keepFocusNear } from '../ui/keep-focus.ts'
import { ProblemNote, ProblemText } from '../ui/problem.tsx'
import { Spinner } from '../ui/status.tsx'
import { ConfirmationForm } from './confirmation-form.tsx'
import { DenialNote } from './denial-note.tsx'
import { GrantButtons } from './grant-buttons.tsx'
import { NotYours } from './not-yours.tsx'
import { PlanForm } from './plan-form.tsx'
import { answersOf, QuestionFields } from './question-fields.tsx'
import { Failure } from './request-failure.tsx'
import { type Ask, Heading } from './request-heading.tsx'
import { Findings, SubjectView } from './request-subject.tsx'
import { useAnswerDraft } from './use-answer-draft.ts'
import { useRequestSummary } from './use-request-summary.ts'

function AskForm({ request }: { request: Ask }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const summaryOf = useRequestSummary()
  const form = useRef<HTMLFormElement>(null)
  const mine = useLive((state) => mayAnswer(state, request))
  const words = request.kind === 'pause' ? 'pause' : 'request'
  const run = useLive(({ runs }) => runs.find(({ id }) => id === request.runId))
  const task = useLive(({ tasks }) => tasks.find(({ id }) => id === run?.taskId))
  const buddy = useBuddy(request.sessionId)
  const [{ replies, note }, change] = useAnswerDraft(request.id)
  const noteButton = useRef<HTMLButtonElement>(null)
  const answer = useAction((answer: Answer, lasts?: 'task' | 'channel') => {
    keepFocusNear(form.current)
    return api.desk.answer({ id: request.id, answer, for: lasts })
  })
  const decide = (type: 'approve' | 'deny') => firstClick(() => answer.run({ type }))
  const sent = answer.busy || request.answered
  const takesWords = useHost(buddy?.hostId ?? '')?.terminals !== false || request.runId !== null
  // Nothing carries a note to an ACP agent, or to a sub-agent of Codex.
  const provider = (run ?? buddy)?.provider
  const takesNote =
    takesWords &&
    request.kind === 'permission' &&
    (provider === 'claude' || (provider === 'codex' && !request.subagent))
  function showNote(shown: boolean) {
    flushSync(() => change({ note: shown ? '' : null }))
    const next = shown ? form.current?.querySelector('input') : noteButton.current
    next?.focus()
  }
  const questions = request.kind === 'question' ? request.questions : null
  const answers = questions?.map(({ id }) => [id, answersOf(replies[id])] as const)
  return (
    <form
      ref={form}
      aria-label={summaryOf(request)}
      className="space-y-2.5"
      onSubmit={(event) => {
        event.preventDefault()
        if (answers) answer.run({ type: 'reply', answers: Object.fromEntries(answers) })
        else if (note !== null) answer.run({ type: 'deny', reason: note.trim() || undefined })
      }}
    >
      <Heading request={request} />
      {request.kind === 'permission' && (
        <SubjectView subject={request.subject} worktree={run?.worktree ?? buddy?.cwd} />
      )}
      {request.kind === 'permission' && run?.noSandbox && (
        <div className="text-faint text-xs">
          <p>{t('sandbox.unconfined')}</p>
          <ProblemText problem={run.noSandbox} />
        </div>
      )}
      {request.kind === 'push' && <Findings findings={request.findings} />}
      {questions?.map((question) => (
        <QuestionFields
          key={question.id}
          question={question}
          takesWords={takesWords}
          reply={replies[question.id]}
          disabled={sent || !request.answerable || !mine}
          onChange={(reply) => change({ replies: { ...replies, [question.id]: reply } })}
        />
      ))}
      {answer.problem && <ProblemNote problem={answer.problem} />}
      <div className="flex min-h-7 flex-wrap items-center gap-2 text-sm">
        {sent ? (
          <p role="status" className="flex items-center gap-2 text-soft">
            <Spinner />
            {t('request.sent')}
          </p>
        ) : !mine ? (
          <NotYours request={request} />
        ) : request.answerIn ? (
          <div className="flex gap-2 text-soft">
            <SquareArrowOutUpRight className="mt-0.75 size-3.5 text-wait" />
            <ProblemText problem={request.answerIn} />
          </div>
        ) : note !== null ? (
          <DenialNote note={note} onChange={(note) => change({ note })} onCancel={() => showNote(false)} />
        ) : (
          request.kind !== 'attention' && (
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
                  {t(`${words}.approve`)}
                </Button>
              )}
              {request.kind === 'permission' && request.scope && request.channelId && (
                <GrantButtons
                  scope={request.scope}
                  channelId={request.channelId}
                  onGrant={(lasts) => answer.run({ type: 'approve' }, lasts)}
                />
              )}
              <Button size="sm" onClick={decide('deny')}>
                {t(answers ? 'request.decline' : `${words}.deny`)}
              </Button>
              {takesNote && (
                <Button ref={noteButton} size="sm" variant="ghost" onClick={() => showNote(true)}>
                  {t('request.addNote')}
                </Button>
              )}
              {request.kind === 'push' && task && <DiffButton of={{ task }} />}
            </>
          )
        )}
      </div>
    </form>
  )
}

/** A request and its answer, the same wherever it is shown. */
export const RequestForm = ({ request }: { request: DeskRequest }) =>
  request.kind === 'failure' ? (
    <Failure request={request} />
  ) : request.kind === 'plan' ? (
    <PlanForm request={request} />
  ) : request.kind === 'confirmation' ? (
    <ConfirmationForm request={request} />
  ) : (
    <AskForm request={request} />
  )

/** A request that stands out below a transcript. */
export const RequestBox = ({ request }: { request: DeskRequest }) => (
  <div
    className={cx(
      'rounded-xl border bg-raised p-3.5 shadow-card ring-3',
      request.kind === 'failure' ? 'border-danger/40 ring-danger-wash' : 'border-wait-fill/60 ring-wait-wash',
    )}
  >
    <RequestForm request={request} />
  </div>
)
