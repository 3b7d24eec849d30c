import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { cut } from '../../protocol/text.ts'
import { Button } from '../ui/button.tsx'
import { CopyButton } from '../ui/copy.tsx'
import { cx } from '../ui/cx.ts'
import { visible } from '../ui/visible.ts'

const FOLD_AT = 20_000

/** A program's own text under a label. With `capped`, it scrolls within a few lines. */
export function Verbatim({ label, text, capped }: { label: string; text: string; capped?: boolean }) {
  const { t } = useTranslation()
  const [whole, setWhole] = useState(false)
  const shown = whole || text.length <= FOLD_AT ? text : cut(text.slice(0, FOLD_AT), FOLD_AT / 2).kept
  return (
    <section aria-label={label} className="overflow-hidden rounded-lg border bg-sunken">
      <header className="flex items-center justify-between pr-0.5 pl-3">
        <h3 className="font-medium text-faint text-xs">{label}</h3>
        <CopyButton text={text} label={t('message.copy')} />
      </header>
      <pre
        className={cx(
          'wrap-anywhere overflow-y-auto whitespace-pre-wrap px-3 pb-2.5 text-xs leading-5',
          capped && 'max-h-80',
        )}
      >
        {visible(shown)}
      </pre>
      {shown !== text && (
        <Button size="sm" className="m-2" onClick={() => setWhole(true)}>
          {t('transcript.showAll')}
        </Button>
      )}
    </section>
  )
}
