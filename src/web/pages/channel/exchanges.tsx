import { Check, CircleAlert, CircleStop, Clock, Ellipsis, Hand } from 'lucide-react'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { Link } from 'wouter'
import type { Run } from '../../../protocol/model.ts'
import { messagePath, runPath } from '../../addresses.ts'
import { useLive, useWorkspace } from '../../state/context.ts'
import { merge } from '../../state/feed.ts'
import { AgentAvatar, Logo, PersonAvatar } from '../../ui/avatar.tsx'
import { Button } from '../../ui/button.tsx'
import { cx } from '../../ui/cx.ts'
import { ProblemNote } from '../../ui/problem.tsx'
import { useFollowing } from '../../ui/query.ts'
import { Section } from '../../ui/section.tsx'
import { Spinner } from '../../ui/status.tsx'
import { type Chain, type Exchange, exchangesOf } from './chains.ts'

const MOST_RUNS = 60
const FIRST_EXCHANGES = 2
const LAST_TURNS = 4
const REFETCH_MS = 1000

const marks = {
  queued: <Clock className="size-3.5 text-faint" />,
  running: <Spinner className="m-px size-3! text-accent" />,
  waiting: <Hand className="size-3.5 text-wait" />,
  done: <Check className="size-3.5 text-accent" />,
  failed: <CircleAlert className="size-3.5 text-danger" />,
  stopped: <CircleStop className="size-3.5 text-faint" />,
}

const rowLook =
  '-mx-1.5 flex h-7.5 min-w-0 items-center gap-2 rounded-md px-1.5 text-xs -outline-offset-2 hover:bg-hover'
/** The line from the picture above down to this row's. */
const linkLook =
  'relative before:absolute before:-top-1.5 before:left-2.25 before:h-3 before:border-line-strong before:border-l'
/** A trunk that passes each branch but the last, and an elbow into each. */
const branchLook =
  'relative pl-5 before:absolute before:-top-1.5 before:left-2.25 before:h-5.25 before:w-2.75 before:rounded-bl-md before:border-line-strong before:border-b before:border-l not-last:after:absolute not-last:after:top-2 not-last:after:bottom-1.5 not-last:after:left-2.25 not-last:after:border-line-strong not-last:after:border-l'

function Turn({ run: { id, handle, provider, wokenBy, state } }: { run: Run }) {
  const { t } = useTranslation()
  const label = t(`run.state.${state}`)
  return (
    <Link href={runPath(id)} className={rowLook}>
      <AgentAvatar provider={provider} size="xs" />
      <span className="truncate font-medium text-sm">@{handle}</span>{' '}
      <span className="min-w-0 flex-1 truncate text-faint">
        {wokenBy && t('exchange.wokenBy', { handle: wokenBy.handle })}
      </span>
      <span role="img" aria-label={label} title={label} className="flex">
        {marks[state]}
      </span>
    </Link>
  )
}

/** `linked` says that it hangs straight from the row above. */
function ChainView({ chain: { runs, branches }, linked }: { chain: Chain; linked?: boolean }) {
  const { t } = useTranslation()
  const [all, setAll] = useState(false)
  const folded = all || runs.length <= LAST_TURNS + 1 ? 0 : runs.length - LAST_TURNS
  return (
    <>
      <ol>
        {folded > 0 && (
          <li className={cx('flex flex-col', linked && linkLook)}>
            <button type="button" className={cx(rowLook, 'text-faint')} onClick={() => setAll(true)}>
              <Ellipsis className="mx-px" />
              <span className="truncate">{t('exchange.earlier', { count: folded })}</span>
            </button>
          </li>
        )}
        {runs.slice(folded).map((run, index) => (
          <li key={run.id} className={cx((linked || folded + index > 0) && linkLook)}>
            <Turn run={run} />
          </li>
        ))}
      </ol>
      <Branches chains={branches} />
    </>
  )
}

function Branches({ chains }: { chains: Chain[] }) {
  if (chains.length === 0) return null
  return (
    // From the fourth fork on, a branch has no room to step further in.
    <ul className="[ul_ul_ul_&]:-ml-5">
      {chains.map((chain) => (
        <li key={chain.runs[0].id} className={branchLook}>
          <ChainView chain={chain} />
        </li>
      ))}
    </ul>
  )
}

function ExchangeView({ exchange: { first, chains } }: { exchange: Exchange }) {
  const asker = useLive(({ people }) => people.find(({ id }) => id === first.askedBy[0])?.name)
  const only = chains.length === 1 && chains[0]
  return (
    <div>
      <Link href={messagePath(first.mentionId)} title={first.excerpt} className={cx(rowLook, 'text-soft')}>
        {first.wokenBy ? (
          <Ellipsis className="mx-px text-faint" />
        ) : asker ? (
          <PersonAvatar name={asker} size="xs" />
        ) : (
          <Logo size="xs" />
        )}
        <span className="truncate">{first.excerpt}</span>
      </Link>
      {only ? <ChainView linked chain={only} /> : <Branches chains={chains} />}
    </div>
  )
}

/** Who woke whom in a channel, as a section of its rail. */
export function Exchanges({ channelId }: { channelId: string }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const [all, setAll] = useState(false)
  const live = useLive(({ runs }) => runs.filter((run) => run.channelId === channelId))
  const list = () => api.runs.list({ channel: channelId, limit: MOST_RUNS })
  // The live data forgets a run some time after its end, so the list is read again as runs end.
  const { value, problem } = useFollowing(
    list,
    [channelId],
    live.map(({ id, endedAt }) => endedAt && id).join(),
    REFETCH_MS,
  )
  const exchanges = exchangesOf(merge(value ?? [], live).slice(-MOST_RUNS))
  return (
    <Section title={t('exchange.title')}>
      {problem && problem.code !== 'unreachable' && <ProblemNote problem={problem} />}
      {value && exchanges.length === 0 && <p className="text-faint text-sm">{t('exchange.empty')}</p>}
      <div className="-mt-1 space-y-2">
        {exchanges.slice(0, all ? undefined : FIRST_EXCHANGES).map((exchange) => (
          <ExchangeView key={exchange.first.mentionId} exchange={exchange} />
        ))}
        {!all && exchanges.length > FIRST_EXCHANGES && (
          <Button size="sm" variant="ghost" className="-ml-2.5" onClick={() => setAll(true)}>
            {t('exchange.more')}
          </Button>
        )}
      </div>
    </Section>
  )
}
