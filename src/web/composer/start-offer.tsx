import { GitPullRequestArrow } from 'lucide-react'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { linksIn } from '../../protocol/branches.ts'

/** The pull request that a draft links to, and whether its task is to continue that. */
export function useStartOffer(text: string, wakes: boolean) {
  const [link] = wakes ? linksIn(text, 'pull') : []
  const [chosen, choose] = useState<string>()
  return { link, from: link && link.url === chosen ? chosen : undefined, choose }
}

export function StartOffer({ offer: { link, from, choose } }: { offer: ReturnType<typeof useStartOffer> }) {
  const { t } = useTranslation()
  if (!link) return null
  return (
    <label className="mx-3.5 mb-2 flex w-fit cursor-pointer items-center gap-2 rounded-lg border bg-sunken px-2.5 py-1.5 text-sm text-soft has-checked:border-accent/40 has-checked:bg-accent-wash has-checked:text-ink">
      <input
        type="checkbox"
        className="accent-accent"
        checked={from !== undefined}
        onChange={({ target }) => choose(target.checked ? link.url : undefined)}
      />
      <GitPullRequestArrow className="shrink-0 text-accent" />
      {t('branches.continue', { number: link.number })}
    </label>
  )
}
