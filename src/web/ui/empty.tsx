import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { Hamlet } from './hamlet.tsx'
import { Spinner } from './status.tsx'

export function Empty({ title, text, children }: { title: string; text?: ReactNode; children?: ReactNode }) {
  return (
    <div className="flex h-full min-h-0 flex-1 overflow-y-auto p-6">
      <div className="m-auto flex w-full max-w-sm animate-fade flex-col items-center text-center">
        <Hamlet className="mb-6 w-64" />
        <h2 className="wrap-anywhere text-balance font-semibold text-xl">{title}</h2>
        {text && <div className="mt-1.5 text-balance text-soft">{text}</div>}
        {children && <div className="mt-5 flex w-full flex-wrap justify-center gap-2">{children}</div>}
      </div>
    </div>
  )
}

export function Loading() {
  const { t } = useTranslation()
  return (
    <div
      role="status"
      aria-label={t('loading')}
      className="grid h-full flex-1 animate-late place-items-center p-6 text-faint"
    >
      <Spinner />
    </div>
  )
}
