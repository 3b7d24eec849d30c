import { Check, CircleAlert, X } from 'lucide-react'
import { createContext, type ReactNode, use, useEffect, useRef, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { type Problem, toProblem } from '../../protocol/problem.ts'
import { Button, IconButton } from './button.tsx'
import { Floating } from './floating.tsx'
import { ProblemText } from './problem.tsx'

interface Undoable {
  text: string
  undo(): Promise<unknown>
}

type Toast = Problem | Undoable | 'copied'

const ToastContext = createContext<(toast: Toast) => void>(() => {})

const COPIED_MS = 1500
const UNDO_MS = 12_000
const READING_MS = 5000

/** Shows a problem that has no place of its own on the page, until the person has had time to read it and goes on. */
export const useProblemToast = () => use(ToastContext)

/** Says what was just done, with a button that takes it back. */
export const useUndoToast = (): ((toast: Undoable) => void) => use(ToastContext)

/** Copies text to the clipboard, and says so. */
export function useCopy() {
  const show = use(ToastContext)
  return (text: string) =>
    void navigator.clipboard.writeText(text).then(
      () => show('copied'),
      (error) => show(toProblem(error)),
    )
}

export function ToastProvider({ children }: { children: ReactNode }) {
  const { t } = useTranslation()
  const [toast, setToast] = useState<Toast | null>(null)
  const alert = useRef<HTMLDivElement>(null)
  useEffect(() => {
    if (!toast) return
    const close = () => setToast(null)
    const closeOutside = ({ target }: Event) => alert.current?.contains(target as Node) || close()
    const gone = new AbortController()
    function closeAtNextStep() {
      for (const type of ['click', 'input'])
        addEventListener(type, closeOutside, { signal: gone.signal, capture: true })
    }
    const timer =
      toast === 'copied'
        ? setTimeout(close, COPIED_MS)
        : 'undo' in toast
          ? setTimeout(close, UNDO_MS)
          : setTimeout(closeAtNextStep, READING_MS)
    return () => {
      clearTimeout(timer)
      gone.abort()
    }
  }, [toast])
  return (
    <ToastContext value={setToast}>
      {children}
      {toast === 'copied' && (
        <Floating
          role="status"
          className="flex w-fit animate-rise items-center gap-1.5 rounded-full bg-ink py-1 pr-3.5 pl-2.5 font-medium text-sm text-surface shadow-float"
        >
          <Check />
          {t('copied')}
        </Floating>
      )}
      {toast && toast !== 'copied' && 'undo' in toast && (
        <Floating
          role="status"
          className="flex w-fit animate-rise items-center gap-3 rounded-xl border bg-raised py-1.5 pr-1.5 pl-3.5 text-sm shadow-float"
        >
          {toast.text}
          <Button
            size="sm"
            onClick={() =>
              toast.undo().then(
                () => setToast(null),
                (error) => setToast(toProblem(error)),
              )
            }
          >
            {t('session.undo')}
          </Button>
        </Floating>
      )}
      {toast && toast !== 'copied' && 'code' in toast && (
        <Floating
          ref={alert}
          role="alert"
          className="flex max-w-md animate-rise gap-2.5 rounded-xl border bg-raised py-2 pr-2 pl-3.5 text-sm shadow-float"
        >
          <CircleAlert className="mt-1.5 text-danger" />
          <div className="min-w-0 flex-1 py-1">
            <ProblemText problem={toast} />
          </div>
          <IconButton label={t('close')} icon={X} onClick={() => setToast(null)} />
        </Floating>
      )}
    </ToastContext>
  )
}
