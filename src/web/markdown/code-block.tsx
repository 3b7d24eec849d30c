import { useTranslation } from 'react-i18next'
import { CopyButton } from '../ui/copy.tsx'
import { useQuery } from '../ui/query.ts'

/** Longer code stays plain, as highlighting it would hold up the page. */
const LONGEST_HIGHLIGHTED = 20_000

export function CodeBlock({ code, language }: { code: string; language?: string }) {
  const { t } = useTranslation()
  const colour = async () => {
    const { highlight, loadLanguages } = await import('./highlight.ts')
    await loadLanguages([language ?? ''])
    return highlight(code, language ?? '')
  }
  const { value } = useQuery(language && code.length <= LONGEST_HIGHLIGHTED ? colour : null, [code, language])
  return (
    <figure className="group/code relative mb-1 w-full max-w-160 rounded-lg border bg-sunken">
      <pre
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
        tabIndex={0}
        className="max-h-120 overflow-auto rounded-lg px-3.5 py-2.5 text-sm pointer-coarse:py-3 pointer-coarse:pr-12"
      >
        <code>{value ?? code}</code>
      </pre>
      <div className="absolute top-1.5 right-1.5 pointer-coarse:top-0 pointer-coarse:right-0 flex rounded-lg bg-sunken opacity-0 pointer-coarse:opacity-100 transition focus-within:opacity-100 group-hover/code:opacity-100">
        <CopyButton text={code} label={t('copyCode')} />
      </div>
    </figure>
  )
}
