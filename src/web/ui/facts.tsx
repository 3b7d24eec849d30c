import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'

/** What is not known says so. */
export function Facts({ facts }: { facts: [label: string, value: ReactNode][] }) {
  const { t } = useTranslation()
  return (
    <dl className="grid grid-cols-[5.5rem_1fr] gap-x-2 gap-y-1.5 text-sm">
      {facts.map(([label, value]) => (
        <div key={label} className="contents">
          <dt className="text-faint">{label}</dt>
          <dd className="wrap-anywhere min-w-0">{value || <span className="text-faint">{t('facts.unknown')}</span>}</dd>
        </div>
      ))}
    </dl>
  )
}
