import { useEffect, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { Redirect, Route, Switch } from 'wouter'
import { normalName } from '../../protocol/text.ts'
import { RecoveryBanner } from '../account/recovery-banner.tsx'
import { channelPath } from '../addresses.ts'
import { useDetection } from '../agents/use-detection.ts'
import { useOpenChannel, useSortedChannels } from '../layout/channel-order.ts'
import { Missing } from '../layout/missing.tsx'
import { NavigationContext } from '../layout/page.tsx'
import { MessageLink } from '../messages/message-link.tsx'
import { ChannelPage } from '../pages/channel/channel-page.tsx'
import { Shortcuts } from '../palette/shortcuts.tsx'
import { useLive } from '../state/context.ts'
import { lazily } from '../ui/boundary.tsx'
import { useMedia } from '../ui/hooks.ts'
import { DemoBanner } from './demo-banner.tsx'
import { Sidebar } from './sidebar.tsx'
import { TabBar } from './tab-bar.tsx'

const Sheet = lazily(async () => (await import('../ui/sheet.tsx')).Sheet)
const DeskPage = lazily(async () => (await import('../pages/desk/desk-page.tsx')).DeskPage)
const BoardPage = lazily(async () => (await import('../pages/board/board-page.tsx')).BoardPage)
const ReviewPage = lazily(async () => (await import('../pages/board/review-page.tsx')).ReviewPage)
const ComparisonPage = lazily(async () => (await import('../pages/board/comparison-page.tsx')).ComparisonPage)
const VillagePage = lazily(async () => (await import('../pages/village/village-page.tsx')).VillagePage)
const TaskPage = lazily(async () => (await import('../pages/task/task-page.tsx')).TaskPage)
const RunPage = lazily(async () => (await import('../pages/run/run-page.tsx')).RunPage)
const AgentPage = lazily(async () => (await import('../pages/agent/agent-page.tsx')).AgentPage)
const DirectPage = lazily(async () => (await import('../pages/channel/direct-page.tsx')).DirectPage)
const MentionsPage = lazily(async () => (await import('../pages/mentions/mentions-page.tsx')).MentionsPage)
const SearchPage = lazily(async () => (await import('../pages/search/search-page.tsx')).SearchPage)
const SchedulesPage = lazily(async () => (await import('../pages/schedules/schedules-page.tsx')).SchedulesPage)
const UsagePage = lazily(async () => (await import('../pages/usage/usage-page.tsx')).UsagePage)
const StoragePage = lazily(async () => (await import('../pages/storage/storage-page.tsx')).StoragePage)
const SettingsPage = lazily(async () => (await import('../pages/settings/settings-page.tsx')).SettingsPage)

const LAST_CHANNEL_KEY = 'thorp.channel'

function Home() {
  const channels = useSortedChannels()
  const channel = channels.find(({ id }) => id === localStorage.getItem(LAST_CHANNEL_KEY)) ?? channels[0]
  return <Redirect replace to={channel ? channelPath(channel.name) : '/welcome'} />
}

function ChannelRoute({ name, threadId = null }: { name: string; threadId?: string | null }) {
  const { t } = useTranslation()
  const channel = useOpenChannel()
  const id = channel?.id
  useEffect(() => {
    if (id) localStorage.setItem(LAST_CHANNEL_KEY, id)
  }, [id])
  if (channel?.direct) return <DirectPage key={id} channel={channel} threadId={threadId} />
  return channel ? (
    <ChannelPage key={id} channel={channel} threadId={threadId} />
  ) : (
    <Missing title={t('missing.channel', { name: normalName(name) })} />
  )
}

export function Shell() {
  const { t } = useTranslation()
  const wide = useMedia('(min-width: 48rem)')
  const [drawer, setDrawer] = useState(false)
  const demo = useLive((state) => state.demo)
  useDetection()
  const close = () => setDrawer(false)
  return (
    <NavigationContext value={wide ? null : () => setDrawer(true)}>
      <Shortcuts />
      <div className="flex h-full flex-col md:pb-[env(safe-area-inset-bottom)]">
        {demo && <DemoBanner />}
        <RecoveryBanner />
        <div className="flex min-h-0 flex-1">
          {wide && (
            <div className="flex w-60 shrink-0 flex-col">
              <Sidebar />
            </div>
          )}
          {!wide && drawer && (
            <Sheet shape="drawer" title={t('sidebar.label')} onClose={close}>
              <Sidebar onNavigate={close} />
            </Sheet>
          )}
          <main className="flex min-w-0 flex-1 overflow-hidden bg-surface md:my-2 md:mr-2 md:rounded-xl md:border md:shadow-card">
            <Switch>
              <Route path="/desk">
                <DeskPage />
              </Route>
              <Route path="/board">
                <BoardPage />
              </Route>
              <Route path="/board/:id">{({ id }) => <ReviewPage key={id} id={id} />}</Route>
              <Route path="/compare/:id">{({ id }) => <ComparisonPage key={id} id={id} />}</Route>
              <Route path="/village/:id?">{({ id }) => <VillagePage selectedId={id ?? null} />}</Route>
              <Route path="/mentions">
                <MentionsPage />
              </Route>
              <Route path="/search">
                <SearchPage />
              </Route>
              <Route path="/schedules/:id?">{({ id }) => <SchedulesPage markedId={id} />}</Route>
              <Route path="/usage">
                <UsagePage />
              </Route>
              <Route path="/storage">
                <StoragePage />
              </Route>
              <Route path="/settings/:tab?">{({ tab }) => <SettingsPage tab={tab ?? null} />}</Route>
              <Route path="/messages/:id">{({ id }) => <MessageLink id={id} />}</Route>
              <Route path="/tasks/:id">{({ id }) => <TaskPage id={id} />}</Route>
              <Route path="/runs/:id">{({ id }) => <RunPage id={id} />}</Route>
              <Route path="/agents/:handle">
                {({ handle }) => <AgentPage key={handle} handle={normalName(handle)} />}
              </Route>
              <Route<{ name: string; thread?: string }>
                path={/^\/channels\/(?<name>[^/]+)(?:\/threads\/(?<thread>[^/]+))?\/?$/}
              >
                {({ name, thread }) => <ChannelRoute name={name} threadId={thread} />}
              </Route>
              <Route>
                <Home />
              </Route>
            </Switch>
          </main>
        </div>
        {!wide && <TabBar covered={drawer} />}
      </div>
    </NavigationContext>
  )
}
