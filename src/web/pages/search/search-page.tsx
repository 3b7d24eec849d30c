import { Search } from 'lucide-react'
import { useEffect, useEffectEvent, useRef, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { useSearchParams } from 'wouter'
import { limits } from '../../../protocol/limits.ts'
import { type SearchPage as Found, hitKinds } from '../../../protocol/reports.ts'
import { Page, PageHeader } from '../../layout/page.tsx'
import { useDeletions, useWorkspace } from '../../state/context.ts'
import { arrowsAmong } from '../../ui/arrows.ts'
import { Button } from '../../ui/button.tsx'
import { Empty } from '../../ui/empty.tsx'
import { useAction } from '../../ui/hooks.ts'
import { ProblemNote } from '../../ui/problem.tsx'
import { useFollowing } from '../../ui/query.ts'
import { Spinner } from '../../ui/status.tsx'
import { Filters } from './filters.tsx'
import { Hit } from './hit.tsx'

/** Safari refuses to change the address as fast as people type. */
const TYPING_PAUSE_MS = 200

/** The local midnight that begins a day given as 2027-01-31, or one some days later. */
function midnight(day: string | null, later = 0) {
  const date = new Date(`${day}T00:00`)
  return date.setDate(date.getDate() + later) || undefined
}

function inputOf(query: string) {
  const params = new URLSearchParams(query)
  return {
    text: params.get('q') ?? '',
    kind: hitKinds.find((kind) => kind === params.get('kind')),
    channel: params.get('channel') || undefined,
    from: params.get('from') || undefined,
    since: midnight(params.get('since')),
    until: midnight(params.get('until'), 1),
  }
}

function Results({ query, first }: { query: string; first: Found }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  // Further pages are dropped when the first has been read again.
  const [longer, setLonger] = useState({ ...first, first })
  const { hits, next } = longer.first === first ? longer : first
  const more = useAction(async (page: string) => {
    const found = await api.search.find({ ...inputOf(query), page })
    setLonger({ ...found, hits: [...hits, ...found.hits], first })
  })
  const { text } = inputOf(query)
  if (!text.trim()) return <Empty title={t('search.emptyTitle')} text={t('search.emptyText')} />
  if (hits.length === 0) return <Empty title={t('search.noneTitle', { text })} text={t('search.noneText')} />
  return (
    <div className="relative overflow-y-auto py-3 md:px-2">
      <div className="max-w-220">
        <p role="status" className="px-3 pb-1 text-faint text-xs">
          {t(next ? 'search.first' : 'search.count', { count: hits.length })}
        </p>
        <ol aria-label={t('search.results')}>
          {hits.map((hit) => (
            <Hit key={`${hit.kind}/${hit.id}/${hit.seq}`} hit={hit} />
          ))}
        </ol>
        <div className="space-y-3 p-3">
          {more.problem && <ProblemNote problem={more.problem} />}
          {next && (
            <Button className="w-full" busy={more.busy} onClick={() => more.run(next)}>
              {t('search.more')}
            </Button>
          )}
        </div>
      </div>
    </div>
  )
}

export function SearchPage() {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const [params, setParams] = useSearchParams()
  const box = useRef<HTMLInputElement>(null)
  const query = params.toString()
  const { value, problem, behind } = useFollowing(
    async () => ({ query, first: await api.search.find(inputOf(query)) }),
    [query],
    useDeletions(),
  )
  /** Text that is not yet in the address. */
  const [typed, setTyped] = useState<string>()

  function change(values: Record<string, string> = {}) {
    const all = { ...Object.fromEntries(params), ...(typed !== undefined && { q: typed }), ...values }
    setParams(
      Object.entries(all).filter(([, value]) => value),
      { replace: true },
    )
    setTyped(undefined)
  }
  const onPause = useEffectEvent(() => change())
  useEffect(() => {
    if (typed === undefined) return
    const timer = setTimeout(onPause, TYPING_PAUSE_MS)
    return () => clearTimeout(timer)
  }, [typed])
  const blank = !params.get('q')
  useEffect(() => {
    if (blank || !matchMedia('(pointer: coarse)').matches) box.current?.focus()
  }, [blank])

  return (
    <Page onKeyDown={arrowsAmong('[type=search], ol a')}>
      <PageHeader title={t('search.title')}>
        <h1 className="sr-only">{t('search.title')}</h1>
        <Search className="text-faint" />
        <input
          ref={box}
          type="search"
          enterKeyHint="search"
          maxLength={limits.queryLength}
          aria-label={t('search.title')}
          placeholder={t('search.placeholder')}
          className="h-full min-w-0 flex-1 font-medium outline-none placeholder:font-normal [&::-webkit-search-cancel-button]:hidden"
          value={typed ?? params.get('q') ?? ''}
          onChange={({ target }) => setTyped(target.value)}
          onKeyDown={({ key }) => key === 'Enter' && change()}
        />
        {behind && (
          <span className="mr-2 flex animate-late text-faint">
            <Spinner />
          </span>
        )}
      </PageHeader>
      <div className="border-b px-3 py-2.5 md:px-5">
        <Filters params={params} onChange={change} />
      </div>
      {problem ? (
        <div className="p-5">
          <ProblemNote problem={problem} />
        </div>
      ) : (
        value && <Results key={value.query} {...value} />
      )}
    </Page>
  )
}
