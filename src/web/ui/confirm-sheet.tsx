import type { ReactNode } from 'react'
import { useStoppingAction } from './hooks.ts'
import { FormSheet } from './sheet.tsx'

export interface Confirmation {
  title: string
  text: string
  submit: string
  danger?: boolean
  /** What it is about, shown below the text. */
  subject?: ReactNode
  act(stopRuns: boolean): Promise<unknown>
}

export function ConfirmSheet({ text, subject, act, ...sheet }: Confirmation & { onClose(): void }) {
  const action = useStoppingAction((stopRuns) => act(stopRuns).then(sheet.onClose))
  return (
    <FormSheet {...sheet} ready shape="small" guarded={false} action={action}>
      <div className="space-y-3 text-sm">
        <p className="wrap-anywhere text-soft">{text}</p>
        {subject}
      </div>
    </FormSheet>
  )
}
