import { ChevronDown, ChevronUp } from 'lucide-react'
import { useMemo } from 'react'
import { useTranslation } from 'react-i18next'
import { Link, useLocation } from 'wouter'
import type { Buddy } from '../../../protocol/village.ts'
import { sessionPath } from '../../addresses.ts'
import { RequestForm } from '../../requests/request-form.tsx'
import { useRequestSummary } from '../../requests/use-request-summary.ts'
import { BuddySummary } from '../../sessions/buddy-summary.tsx'
import type { Residents } from '../../sessions/residents.ts'
import { useNewSession } from '../../sessions/use-new-session.tsx'
import { useLive, useProject } from '../../state/context.ts'
import { hostName } from '../../state/state.ts'
import { lazily } from '../../ui/boundary.tsx'
import { IconButton } from '../../ui/button.tsx'
import { cx } from '../../ui/cx.ts'
import { usePreference } from '../../ui/hooks.ts'
import { visible } from '../../ui/visible.ts'
import type { VillageText } from '../../village/props.ts'
import { useFinishedWork } from './finished-work.tsx'

const Village = lazily(async () => (await import('../../village/village.tsx')).Village)

/** A long request scrolls, and the buttons at its end stay in view, unless they would hide all that they answer. */
const stickyAnswer = cx(
  'in-data-roomy:[&>form>:last-child]:sticky [&>form>:last-child]:bottom-0 [&>form>:last-child]:-mx-3 [&>form>:last-child]:-my-3',
  '[&>form>:last-child]:bg-[linear-gradient(transparent,var(--color-raised)_10px)] [&>form>:last-child]:p-3',
)

/** `open` says that the buddy's panel shows the request already. */
function FirstInLine({ buddy, turn, open }: { buddy: Buddy; turn: number; open: boolean }) {
  const { t } = useTranslation()
  const request = useLive(({ requests }) => requests.find(({ sessionId }) => sessionId === buddy.id))
  const summaryOf = useRequestSummary()
  const project = useProject(buddy.projectId)
  const [size, setSize] = usePreference<'whole' | 'folded'>('bubble', 'whole')
  const folded = size === 'folded'
  return (
    <section
      tabIndex={-1}
      aria-label={t('village.turn', { turn })}
      className={cx('max-w-full space-y-1.5 outline-none', folded ? 'px-3 py-2' : 'w-85 p-3', stickyAnswer)}
    >
      <div className="flex h-5 items-center gap-1">
        <Link
          href={sessionPath(buddy.id)}
          className="flex min-w-0 flex-1 items-center gap-1.5 rounded text-faint text-xs hover:text-ink"
        >
          <span className="shrink-0 font-semibold text-sm text-wait">{buddy.name}</span>
          {!folded && <span className="truncate">{[project?.name, buddy.task].filter(Boolean).join(' · ')}</span>}
        </Link>
        <div className="-mr-2 flex">
          <IconButton
            label={t(folded ? 'village.unfold' : 'village.fold')}
            icon={folded ? ChevronUp : ChevronDown}
            onClick={() => setSize(folded ? 'whole' : 'folded')}
          />
        </div>
      </div>
      {request &&
        !folded &&
        (open ? (
          <p className="truncate text-sm">{visible(summaryOf(request))}</p>
        ) : (
          <RequestForm key={request.id} request={request} />
        ))}
    </section>
  )
}

interface Props {
  residents: Residents
  spaceId: string | null
  selectedId: string | null
}

/** The drawn village, with this app's data and words. */
export function Picture({ residents: { buddies, projects, spaces, line, now, myId }, spaceId, selectedId }: Props) {
  const { t } = useTranslation()
  const [, navigate] = useLocation()
  const newSession = useNewSession()
  const renderWork = useFinishedWork()
  const hosts = useLive((state) => state.hosts)
  const text = useMemo(
    (): VillageText => ({
      label: t('village.picture'),
      desk: t('village.desk'),
      vacant: t('village.vacant'),
      zoomIn: t('village.zoomIn'),
      zoomOut: t('village.zoomOut'),
      fit: t('village.fit'),
      newSession: (name) => t('session.newIn', { name }),
      atHome: (count) => t('village.atHome', { count }),
      status: (status) => t(`session.status.${status}`),
    }),
    [t],
  )
  return (
    <Village
      {...{ buddies, projects, spaces, spaceId, selectedId, text, renderWork }}
      queue={line}
      ownerId={myId}
      hostName={(hostId) => hostName({ hosts }, hostId)}
      // The view follows an open buddy to the desk and back.
      focusRequest={selectedId ? { id: selectedId, nonce: Number(line.includes(selectedId)) } : null}
      onSelect={(id) => id !== selectedId && navigate(id ? sessionPath(id) : '/village')}
      onNewSession={(projectId) => newSession({ project: projects.find(({ id }) => id === projectId) })}
      renderFirstInLine={(buddy, turn) => <FirstInLine buddy={buddy} turn={turn} open={buddy.id === selectedId} />}
      renderHover={(buddy) => (
        <div className="w-72 p-2.5">
          <BuddySummary buddy={buddy} now={now} />
        </div>
      )}
    />
  )
}
