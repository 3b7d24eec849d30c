import { useTranslation } from 'react-i18next'
import { Route, Switch } from 'wouter'
import { navigate } from 'wouter/use-browser-location'
import { useStore } from 'zustand'
import { INVITE_PATH } from '../addresses.ts'
import { Alerts } from '../install/alerts.ts'
import type { Connection } from '../state/connection.ts'
import { useLive, WorkspaceContext } from '../state/context.ts'
import { lazily } from '../ui/boundary.tsx'
import { Empty, Loading } from '../ui/empty.tsx'
import { OverlayProvider } from '../ui/overlay.tsx'
import { ProblemText } from '../ui/problem.tsx'
import { Spinner } from '../ui/status.tsx'
import { Shell } from './shell.tsx'

const Welcome = lazily(async () => (await import('../pages/welcome/welcome.tsx')).Welcome)
const Arrival = lazily(async () => (await import('../pages/welcome/arrival.tsx')).Arrival)
const SignedOut = lazily(async () => (await import('../pages/welcome/signed-out.tsx')).SignedOut)
const TakeoverQuestion = lazily(async () => (await import('../pages/welcome/signed-out.tsx')).TakeoverQuestion)

const FirstScreen = () => (useLive(({ me }) => me.role === 'owner') ? <Welcome /> : <Arrival />)

function Reconnecting({ down }: { down: boolean }) {
  const { t } = useTranslation()
  return (
    <div role="status" className="below-bar pointer-events-none fixed inset-x-0 z-30 flex justify-center">
      {down && (
        <p className="flex animate-late items-center gap-2 rounded-full border bg-raised px-3 py-1 text-sm text-soft shadow-float">
          <Spinner className="text-wait" />
          {t('connection.reconnecting')}
        </p>
      )}
    </div>
  )
}

/** Pages and sheets keep what they have fetched, so they all start afresh when the reader loses a channel. */
function Pages() {
  const losses = useLive((state) => state.losses)
  return (
    <OverlayProvider key={losses}>
      <Switch>
        <Route path={INVITE_PATH}>
          <Arrival />
        </Route>
        <Route path="/welcome">
          <FirstScreen />
        </Route>
        <Route>
          <Shell />
        </Route>
      </Switch>
    </OverlayProvider>
  )
}

export function App({ connection }: { connection: Connection }) {
  const { t } = useTranslation()
  const { workspace, down, refusal, takeover } = useStore(connection)
  if (refusal) return <SignedOut refusal={refusal} ended={workspace !== null} />
  if (!workspace) {
    return down ? (
      <Empty title={t('connection.waiting')} text={<ProblemText problem={{ code: 'unreachable' }} />} />
    ) : (
      <Loading />
    )
  }
  if (takeover) {
    const stay = () => {
      if (location.pathname === INVITE_PATH) navigate('/', { replace: true })
      connection.setState({ takeover: null })
    }
    return <TakeoverQuestion takeover={takeover} name={workspace.mirror.store.getState().me.name} onStay={stay} />
  }
  return (
    <WorkspaceContext value={workspace}>
      <Pages />
      <Alerts />
      <Reconnecting down={down} />
    </WorkspaceContext>
  )
}
