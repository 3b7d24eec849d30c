import { useTranslation } from 'react-i18next'
import { Route, Switch } from 'wouter'
import { useStore } from 'zustand'
import { Alerts } from '../desk/alerts.ts'
import type { Connection } from '../state/connection.ts'
import { WorkspaceContext } from '../state/context.ts'
import { lazily } from '../ui/boundary.tsx'
import { CommandLine } from '../ui/copy.tsx'
import { Empty, Loading } from '../ui/empty.tsx'
import { OverlayProvider } from '../ui/overlay.tsx'
import { ProblemText } from '../ui/problem.tsx'
import { Spinner } from '../ui/status.tsx'
import { Shell } from './shell.tsx'

const Welcome = lazily(async () => (await import('../welcome/welcome.tsx')).Welcome)

function Reconnecting({ down }: { down: boolean }) {
  const { t } = useTranslation()
  return (
    <div role="status" className="pointer-events-none fixed inset-x-0 top-16 z-30 flex justify-center">
      {down && (
        <p className="flex animate-late items-center gap-2 rounded-full border bg-raised px-3 py-1 text-sm text-soft shadow-float">
          <Spinner className="text-wait" />
          {t('connection.reconnecting')}
        </p>
      )}
    </div>
  )
}

export function App({ connection }: { connection: Connection }) {
  const { t } = useTranslation()
  const { workspace, down, refusal } = useStore(connection)
  if (refusal) {
    return (
      <Empty
        title={t(refusal.code === 'linkExpired' ? 'connection.expired' : 'connection.signIn')}
        text={
          refusal.code === 'signedOut' || refusal.code === 'linkExpired' ? (
            t('connection.how')
          ) : (
            <ProblemText problem={refusal} />
          )
        }
      >
        <div className="w-60">
          <CommandLine command="thorp open" />
        </div>
      </Empty>
    )
  }
  if (!workspace) {
    return down ? (
      <Empty title={t('connection.waiting')} text={<ProblemText problem={{ code: 'unreachable' }} />} />
    ) : (
      <Loading />
    )
  }
  return (
    <WorkspaceContext value={workspace}>
      <Switch>
        <Route path="/welcome">
          <Welcome />
        </Route>
        <Route>
          <OverlayProvider>
            <Shell />
          </OverlayProvider>
        </Route>
      </Switch>
      <Alerts />
      <Reconnecting down={down} />
    </WorkspaceContext>
  )
}
