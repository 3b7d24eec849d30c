import { X } from 'lucide-react'
import { type ReactNode, useEffect, useRef } from 'react'
import { useTranslation } from 'react-i18next'
import { Redirect, useSearch } from 'wouter'
import { toProblem } from '../../protocol/problem.ts'
import { sessionPath } from '../addresses.ts'
import { barLook } from '../layout/page.tsx'
import { useBuddy, useLive, useOtherName, useWorkspace } from '../state/context.ts'
import { applyChange } from '../state/state.ts'
import { AgentAvatar } from '../ui/avatar.tsx'
import { IconButton } from '../ui/button.tsx'
import { Empty, Loading } from '../ui/empty.tsx'
import { ProblemText } from '../ui/problem.tsx'
import { useQuery } from '../ui/query.ts'
import { Badge } from '../ui/status.tsx'
import { BuddyPortrait } from '../village/portrait.tsx'
import { AdoptButton } from './adopt-button.tsx'
import { BuddySession } from './buddy-session.tsx'
import { HideButton } from './controls.tsx'
import { PastSession } from './past-session.tsx'
import { ShareButton } from './share-button.tsx'

const MOST_PAST = 5000

/** What an id names that is not in the live data: a buddy that ended long ago, or a past session. */
function useLookUp(id: string, wanted: boolean) {
  const { api, mirror } = useWorkspace()
  const lookUp = async () => {
    try {
      const buddy = await api.sessions.get({ id })
      mirror.store.setState((state) =>
        state.buddies.some((known) => known.id === buddy.id) ? state : applyChange(state, { type: 'buddy', buddy }),
      )
      return { buddyId: buddy.id }
    } catch (error) {
      if (toProblem(error).code !== 'noSuchSession') throw error
      const { hosts, me } = mirror.store.getState()
      const mine = hosts.filter(({ ownerId, connected }) => ownerId === me.id && connected)
      const pages = await Promise.all(
        mine.map(async ({ id: hostId }) =>
          (await api.sessions.past({ host: hostId, limit: MOST_PAST })).sessions.map((past) => ({ ...past, hostId })),
        ),
      )
      const past = pages.flat().find((past) => past.id === id)
      if (!past) await api.sessions.history({ id, limit: 1 })
      return { past }
    }
  }
  return useQuery(wanted ? lookUp : null, [id])
}

export function SessionPanel({ id, actions, onClose }: { id: string; actions: ReactNode; onClose(): void }) {
  const { t } = useTranslation()
  const buddy = useBuddy(id)
  const { value: found, problem } = useLookUp(id, !buddy)
  const mine = useOtherName(buddy?.ownerId) === null
  const past = found?.past
  // A conversation that a buddy holds is shown as that buddy.
  const holderId = useLive(
    ({ buddies }) => past && buddies.findLast(({ state }) => state.providerSessionId === past.providerSessionId)?.id,
  )
  const search = useSearch()
  const panel = useRef<HTMLElement>(null)
  useEffect(() => panel.current?.focus({ preventScroll: true }), [])
  const otherId = holderId ?? found?.buddyId
  if (otherId && otherId !== id) return <Redirect replace to={`${sessionPath(otherId)}${search && `?${search}`}`} />
  const provider = (buddy ?? past)?.provider
  return (
    <aside
      ref={panel}
      tabIndex={-1}
      aria-label={t('session.label')}
      className="flex min-h-0 min-w-0 flex-1 animate-fade flex-col outline-none"
      // In the field of an answer, Esc is meant for that field.
      onKeyDown={({ key, target }) => key === 'Escape' && !(target instanceof HTMLInputElement) && onClose()}
    >
      <header className={barLook}>
        {buddy ? <BuddyPortrait buddy={buddy} size={28} /> : provider && <AgentAvatar provider={provider} size="sm" />}
        <h2 className="truncate font-semibold">{buddy?.name ?? t(found ? 'past.one' : 'session.label')}</h2>
        {provider && <Badge>{t(`provider.${provider}`)}</Badge>}
        {buddy?.hidden && <Badge>{t('village.hidden')}</Badge>}
        <div className="ml-auto flex gap-1">
          {buddy && mine && <AdoptButton buddy={buddy} />}
          {buddy && mine && <ShareButton buddy={buddy} />}
          {buddy && mine && <HideButton buddy={buddy} onHidden={onClose} />}
          {actions}
          <IconButton label={t('session.close')} icon={X} onClick={onClose} />
        </div>
      </header>
      {buddy ? (
        <BuddySession buddy={buddy} />
      ) : found && !found.buddyId ? (
        <PastSession id={id} past={past} />
      ) : problem ? (
        <Empty title={t('session.missing')} text={<ProblemText problem={problem} />} />
      ) : (
        <Loading />
      )}
    </aside>
  )
}
