import { CircleAlert, X } from 'lucide-react'
import { createContext, type ReactNode, use, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Problem } from '../../protocol/problem.ts'
import { IconButton } from './button.tsx'
import { ProblemText } from './problem.tsx'

const ToastContext = createContext<(problem: Problem) => void>(() => {})

/** Shows a problem that has no place of its own on the page, until it is dismissed or another comes. */
export const useProblemToast = () => use(ToastContext)

export function ToastProvider({ children }: { children: ReactNode }) {
  const { t } = useTranslation()
  const [problem, setProblem] = useState<Problem | null>(null)
  return (
    <ToastContext value={setProblem}>
      {children}
      {problem && (
        <div
          role="alert"
          className="fixed inset-x-3 top-3 z-50 mx-auto flex max-w-md animate-rise gap-2.5 rounded-xl border bg-raised py-2 pr-2 pl-3.5 text-sm shadow-float"
        >
          <CircleAlert className="mt-1.5 text-danger" />
          <div className="min-w-0 flex-1 py-1">
            <ProblemText problem={problem} />
          </div>
          <IconButton label={t('close')} icon={X} onClick={() => setProblem(null)} />
        </div>
      )}
    </ToastContext>
  )
}
