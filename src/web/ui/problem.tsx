import { CircleAlert, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { useStore } from 'zustand'
import type { Problem } from '../../protocol/problem.ts'
import { heard } from '../state/reach.ts'
import { cx } from './cx.ts'

/** Gives a problem's sentence. Unlike the command line, a browser cannot tell a stopped Thorp from a lost network. */
export function useProblemWords() {
  const { t } = useTranslation(['app', 'problems'])
  return ({ code, params }: Problem): string =>
    code === 'unreachable' ? t('connection.unreachable') : t(code, { ns: 'problems', replace: params })
}

export function ProblemText({ problem }: { problem: Problem }) {
  const { t } = useTranslation()
  const wordsOf = useProblemWords()
  const { code, params, detail } = problem
  const back = useStore(heard, ({ at }) => code === 'unreachable' && at > Number(params?.at))
  return (
    <>
      <p className="wrap-anywhere">{back ? t('connection.back') : wordsOf(problem)}</p>
      {detail && (
        <pre className="wrap-anywhere mt-1.5 max-h-40 overflow-y-auto whitespace-pre-wrap border-line-strong border-l-2 pl-2.5 text-soft text-xs">
          {detail}
        </pre>
      )}
    </>
  )
}

export function Note({ tone, alert, children }: { tone: 'danger' | 'wait'; alert?: boolean; children: ReactNode }) {
  const danger = tone === 'danger'
  return (
    <div
      role={alert ? 'alert' : undefined}
      className={cx('flex gap-2 rounded-lg px-3 py-2 text-left text-sm', danger ? 'bg-danger-wash' : 'bg-wait-wash')}
    >
      {danger ? <CircleAlert className="mt-0.5 text-danger" /> : <TriangleAlert className="mt-0.5 text-wait" />}
      <div className="min-w-0 flex-1">{children}</div>
    </div>
  )
}

/** Why what the person just did has failed. Screen readers announce it. */
export function ProblemNote({ problem, children }: { problem: Problem; children?: ReactNode }) {
  return (
    <Note tone="danger" alert>
      <ProblemText problem={problem} />
      {children && <div className="mt-2 flex flex-wrap gap-2">{children}</div>}
    </Note>
  )
}

/** A problem that stands, and so is not announced. */
export function StandingProblem({ tone, problem }: { tone: 'danger' | 'wait'; problem: Problem }) {
  return (
    <Note tone={tone}>
      <ProblemText problem={problem} />
    </Note>
  )
}
