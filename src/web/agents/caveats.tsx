import { useTranslation } from 'react-i18next'
import type { Problem } from '../../protocol/problem.ts'
import { Note, ProblemText } from '../ui/problem.tsx'

/** What a provider cannot promise. */
export function Caveats({ caveats = [] }: { caveats: Problem[] | undefined }) {
  const { t } = useTranslation()
  if (caveats.length === 0) return null
  return (
    <Note tone="wait">
      <h3 className="font-semibold">{t('providers.caveats')}</h3>
      <ul className="my-1 list-disc space-y-1 pl-3.5 text-soft text-xs marker:text-faint">
        {caveats.map((caveat) => (
          <li key={caveat.code}>
            <ProblemText problem={caveat} />
          </li>
        ))}
      </ul>
    </Note>
  )
}
