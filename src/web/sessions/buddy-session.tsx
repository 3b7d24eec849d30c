import { Eye } from 'lucide-react'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { useSearchParams } from 'wouter'
import { useHistoryState } from 'wouter/use-browser-location'
import type { Buddy } from '../../protocol/village.ts'
import { RequestBox } from '../requests/request-form.tsx'
import { useHost, useLive, useOtherName, useWorkspace } from '../state/context.ts'
import { storedToken } from '../state/sign-in.ts'
import { DriverBar } from '../tasks/take-over.tsx'
import { lazily } from '../ui/boundary.tsx'
import { cx } from '../ui/cx.ts'
import { Empty } from '../ui/empty.tsx'
import { ProblemText } from '../ui/problem.tsx'
import { TabView } from '../ui/tabs.tsx'
import { useKeyboard } from '../ui/use-keyboard.ts'
import { Conversation } from './conversation.tsx'
import { MessageBox } from './message-box.tsx'
import { Outbox } from './outbox.tsx'
import { SessionDetails } from './session-details.tsx'
import { SessionHeading } from './session-heading.tsx'

const Terminal = lazily(async () => (await import('../terminal/terminal.tsx')).Terminal)
const DiffView = lazily(async () => (await import('../diff/diff-view.tsx')).DiffView)

const columnLook = 'mx-auto w-full max-w-202 px-4 md:px-5'

const TABS = ['conversation', 'terminal', 'changes', 'details'] as const

export function BuddySession({ buddy }: { buddy: Buddy }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const { id, name, state, can } = buddy
  const [params, setParams] = useSearchParams()
  const tab = TABS.find((tab) => tab === params.get('tab')) ?? 'conversation'
  const started = useHistoryState() === 'started'
  const requests = useLive((live) => live.requests.filter(({ sessionId }) => sessionId === id))
  const task = useLive(({ tasks }) => tasks.find(({ driver }) => driver?.terminal === id || driver?.shell === id))
  // A terminal that ends while it is watched keeps its last screen, and a resumed session gets a new one.
  const [lives, setLives] = useState({ open: can.terminal.ok, count: Number(can.terminal.ok) })
  if (lives.open !== can.terminal.ok) setLives({ open: can.terminal.ok, count: lives.count + Number(can.terminal.ok) })

  const shared = useOtherName(buddy.ownerId) !== null
  const host = useHost(buddy.hostId)
  const watching = shared || host?.terminals === false

  // A phone's keyboard leaves no room for the heading.
  const typing = useKeyboard()

  const panels = {
    conversation: <Conversation key={`${state.providerSessionId} ${buddy.run?.id}`} id={id} state={state} />,
    terminal:
      lives.count > 0 ? (
        <Terminal
          key={lives.count}
          watchOnly={watching}
          sessionId={id}
          autoFocus={started}
          token={storedToken() ?? ''}
          labels={{
            name: t('session.terminal.name', { name }),
            connecting: t('session.terminal.connecting'),
            reconnecting: t('session.terminal.reconnecting'),
            ended: t('session.terminal.ended'),
          }}
        />
      ) : (
        <Empty
          title={t('session.terminal.none')}
          text={can.terminal.note && <ProblemText problem={can.terminal.note} />}
        />
      ),
    changes: (
      <DiffView
        id={id}
        read={() => api.sessions.changes({ id })}
        version={`${state.status} ${state.toolCount} ${state.tools.length}`}
        emptyText={t(buddy.run ? 'diff.empty' : 'session.noChanges')}
      />
    ),
    details: <SessionDetails buddy={buddy} />,
  }
  return (
    <>
      {!typing && task && <DriverBar task={task} here={id} className="shrink-0 border-b px-4! md:px-5!" />}
      {!typing && <SessionHeading buddy={buddy} />}
      <TabView
        tabs={TABS}
        value={tab}
        label={(tab) => t(`session.tab.${tab}`)}
        onChange={(tab) => setParams({ tab }, { replace: true })}
      >
        {tab === 'terminal' && watching && can.terminal.ok && (
          <div className="flex shrink-0 gap-2 border-b px-4 py-2 text-soft text-xs md:px-5">
            <Eye className="mt-0.5 size-3.5 text-faint" />
            {shared ? (
              t('sharing.watchOnly')
            ) : (
              <ProblemText problem={{ code: 'terminalsOff', params: { name: host?.name ?? '' } }} />
            )}
          </div>
        )}
        {panels[tab]}
      </TabView>
      {requests.length > 0 && (
        <div className={cx('relative max-h-[45%] overflow-y-auto', tab !== 'conversation' && 'border-t')}>
          <div className={cx(columnLook, 'space-y-3 py-3')}>
            {requests.map((request) => (
              <RequestBox key={request.id} request={request} />
            ))}
          </div>
        </div>
      )}
      {tab === 'conversation' && (
        <div className={cx(columnLook, 'shrink-0 pb-4')}>
          <Outbox buddy={buddy} />
          {can.message.ok ? (
            <MessageBox buddy={buddy} />
          ) : (
            can.message.note && (
              <div className="rounded-xl border bg-sunken px-3.5 py-2.5 text-sm text-soft">
                <ProblemText problem={can.message.note} />
              </div>
            )
          )}
        </div>
      )}
    </>
  )
}
