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
      <pre className="max-h-120 overflow-auto rounded-lg px-3.5 py-2.5 text-sm">
        <code>{value ?? code}</code>
      </pre>
      <div className="absolute top-1.5 right-1.5 flex rounded-md bg-sunken opacity-0 pointer-coarse:opacity-100 transition focus-within:opacity-100 group-hover/code:opacity-100">
        <CopyButton text={code} label={t('copyCode')} />
      </div>
    </figure>
  )
}
