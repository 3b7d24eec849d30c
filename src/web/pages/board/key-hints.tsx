import { useTranslation } from 'react-i18next'
import type { boardChords, comparisonChords, reviewChords } from '../../layout/chords.ts'
import { Keys } from '../../ui/keys.tsx'

type Name = keyof typeof boardChords | keyof typeof reviewChords | keyof typeof comparisonChords

/** A page's keys at its foot, where there is a keyboard. */
export function KeyHints({ chords }: { chords: Partial<Record<Name, readonly [string, ...string[]]>> }) {
  const { t } = useTranslation()
  return (
    <dl className="flex shrink-0 flex-wrap gap-x-4 gap-y-1 border-t px-5 py-2 text-faint text-xs pointer-coarse:hidden max-sm:hidden">
      {Object.entries(chords).map(([name, [chord]]) => (
        <div key={name} className="flex items-center gap-1.5">
          <dt>
            <Keys chord={chord} />
          </dt>
          <dd>{t(`board.keys.${name as Name}`)}</dd>
        </div>
      ))}
    </dl>
  )
}
