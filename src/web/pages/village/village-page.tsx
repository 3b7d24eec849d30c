import { Hand, Maximize2, Minimize2, Plus, Trees } from 'lucide-react'
import { useEffect, useRef, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { Link, useLocation } from 'wouter'
import { sessionPath } from '../../addresses.ts'
import { chords } from '../../layout/chords.ts'
import { barLook, Page, PageHeader } from '../../layout/page.tsx'
import { nextInLine } from '../../sessions/line.ts'
import { useResidents } from '../../sessions/residents.ts'
import { useNewSession } from '../../sessions/use-new-session.tsx'
import { arrowsAmong } from '../../ui/arrows.ts'
import { lazily } from '../../ui/boundary.tsx'
import { Button, IconButton } from '../../ui/button.tsx'
import { cx } from '../../ui/cx.ts'
import { useMedia, usePreference } from '../../ui/hooks.ts'
import { Keys } from '../../ui/keys.tsx'
import { Segmented } from '../../ui/segmented.tsx'
import { BuddyList } from './buddy-list.tsx'
import { SpaceFilter } from './menus.tsx'
import { NobodyYet } from './nobody-yet.tsx'
import { Picture } from './picture.tsx'

const SessionPanel = lazily(async () => (await import('../../sessions/session-panel.tsx')).SessionPanel)
const PastList = lazily(async () => (await import('./past-list.tsx')).PastList)

const VIEWS = ['picture', 'now', 'past'] as const

function NextInLine({ line, selectedId }: { line: string[]; selectedId: string | null }) {
  const { t } = useTranslation()
  const next = nextInLine(line, selectedId)
  if (!next) return null
  return (
    <Link
      href={sessionPath(next)}
      title={t('shortcuts.does.waiting')}
      aria-keyshortcuts={chords.waiting[0]}
      className="flex h-7 shrink-0 items-center gap-1.5 rounded-md border border-wait-fill/50 bg-wait-wash px-2 font-medium text-sm text-wait pointer-coarse:h-11 hover:border-wait-fill"
    >
      <Hand className="size-3.5" />
      {t('village.waiting', { count: line.length })}
      <span aria-hidden className="-mr-1 pointer-coarse:hidden">
        <Keys chord={chords.waiting[0]} />
      </span>
    </Link>
  )
}

/** The picture, the list and an open session: side by side as far as they fit, and else one at a time. */
export function VillagePage({ selectedId }: { selectedId: string | null }) {
  const { t } = useTranslation()
  const [, navigate] = useLocation()
  const newSession = useNewSession()
  const residents = useResidents()
  const { spaces, line } = residents
  const two = useMedia('(min-width: 64rem)')
  // A picture under 560 px wide is laid out anew, so a session opens beside it only where it leaves that much.
  const beside = useMedia('(min-width: 80rem)')
  const three = useMedia('(min-width: 120rem)')
  const [view, setView] = useState<(typeof VIEWS)[number]>('picture')
  const [filter, setFilter] = usePreference<string>('space', '')
  const [size, setSize] = usePreference<'half' | 'full'>('session', 'half')
  const spaceId = spaces.find(({ id }) => id === filter)?.id ?? null
  const alone = selectedId !== null && (!beside || size === 'full')
  const pictured = !alone && (two || view === 'picture')
  const listed = !alone && (two ? !selectedId || three : view !== 'picture')
  const shown = { residents, spaceId, selectedId }

  // A session that closes hands the focus back to its row.
  const list = useRef<HTMLElement>(null)
  const wasOpen = useRef(selectedId)
  useEffect(() => {
    if (wasOpen.current && !selectedId)
      list.current?.querySelector<HTMLElement>(`[href="${sessionPath(wasOpen.current)}"]`)?.focus()
    wasOpen.current = selectedId
  }, [selectedId])

  const next = <NextInLine line={line} selectedId={selectedId} />
  return (
    <div className={cx('flex min-w-0 flex-1', !two && 'flex-col')}>
      <div className={cx(alone ? 'hidden' : 'flex min-h-0 min-w-0', (pictured || two) && 'flex-1')}>
        <Page>
          <PageHeader title={t('village.title')}>
            <h1 className="flex items-center gap-2 font-semibold">
              <Trees className="text-faint max-md:hidden" />
              {t('village.title')}
            </h1>
            {spaces.length > 0 && <SpaceFilter spaces={spaces} spaceId={spaceId} onChange={setFilter} />}
            <span className="flex-1" />
            {two && next}
            <Button size="sm" variant="primary" icon={Plus} onClick={() => newSession({ spaceId })}>
              <span className="max-sm:sr-only">{t('session.new')}</span>
            </Button>
          </PageHeader>
          {!two && (
            <div className="flex shrink-0 items-center justify-between border-b px-3 py-2">
              <Segmented
                label={t('village.view')}
                options={VIEWS.map((value) => ({ value, label: t(`village.views.${value}`) }))}
                value={view}
                onChange={(view) => setView(view)}
              />
              {next}
            </div>
          )}
          {pictured && (
            <div className="min-h-0 flex-1 bg-sunken">
              <Picture {...shown} />
            </div>
          )}
          {pictured && !two && residents.projects.length === 0 && <NobodyYet className="border-t p-5" />}
        </Page>
      </div>
      <aside
        ref={list}
        onKeyDown={arrowsAmong('[type=search], li a')}
        aria-label={t('village.list')}
        className={cx(listed ? 'flex min-h-0 flex-col' : 'hidden', two ? 'w-80 shrink-0 border-l' : 'flex-1')}
      >
        {two && (
          <div className={cx(barLook, 'justify-between pl-4!')}>
            <h2 className="font-semibold">{t('village.list')}</h2>
            <Segmented
              label={t('village.view')}
              options={(['now', 'past'] as const).map((value) => ({ value, label: t(`village.lists.${value}`) }))}
              value={view === 'past' ? 'past' : 'now'}
              onChange={(view) => setView(view)}
            />
          </div>
        )}
        {view === 'past' ? <PastList selectedId={selectedId} /> : <BuddyList {...shown} />}
      </aside>
      {selectedId && (
        <div
          className={cx('flex min-h-0 min-w-0', alone ? 'flex-1' : 'w-[calc(100%-36rem)] max-w-180 shrink-0 border-l')}
        >
          <SessionPanel
            key={selectedId}
            id={selectedId}
            actions={
              beside && (
                <IconButton
                  label={t(alone ? 'session.narrow' : 'session.widen')}
                  icon={alone ? Minimize2 : Maximize2}
                  onClick={() => setSize(alone ? 'half' : 'full')}
                />
              )
            }
            onClose={() => navigate('/village')}
          />
        </div>
      )}
    </div>
  )
}
