import { ChevronRight } from 'lucide-react'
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
import { visible } from '../../ui/visible.ts'
import type { VillageText } from '../../village/props.ts'
import { useFinishedWork } from './finished-work.tsx'

const Village = lazily(async () => (await import('../../village/village.tsx')).Village)

/** `open` says that the buddy's panel shows the request already. */
function FirstInLine({ buddy, open }: { buddy: Buddy; open: boolean }) {
  const { t } = useTranslation()
  const request = useLive(({ requests }) => requests.find(({ sessionId }) => sessionId === buddy.id))
  const summaryOf = useRequestSummary()
  const project = useProject(buddy.projectId)
  return (
    <section tabIndex={-1} aria-label={t('village.turn', { turn: 1 })} className="space-y-1.5 p-3 outline-none">
      <Link
        href={sessionPath(buddy.id)}
        className="flex items-center gap-1.5 rounded text-faint text-xs hover:text-ink"
      >
        <span className="shrink-0 font-semibold text-sm text-wait">{buddy.name}</span>
        <span className="truncate">{[project?.name, buddy.task].filter(Boolean).join(' · ')}</span>
        <ChevronRight className="ml-auto size-3.5" />
      </Link>
      {request &&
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
  const queue = useMemo(() => line.filter((id) => buddies.some((buddy) => buddy.id === id)), [line, buddies])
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
      {...{ buddies, projects, spaces, queue, spaceId, selectedId, text, renderWork }}
      ownerId={myId}
      hostName={(hostId) => hostName({ hosts }, hostId)}
      // The view follows an open buddy to the desk and back.
      focusRequest={selectedId ? { id: selectedId, nonce: Number(queue.includes(selectedId)) } : null}
      onSelect={(id) => id !== selectedId && navigate(id ? sessionPath(id) : '/village')}
      onNewSession={(projectId) => newSession(projects.find(({ id }) => id === projectId))}
      renderFirstInLine={(buddy) => <FirstInLine buddy={buddy} open={buddy.id === selectedId} />}
      renderHover={(buddy) => (
        <div className="w-72 p-2.5">
          <BuddySummary buddy={buddy} now={now} />
        </div>
      )}
    />
  )
}
