import { ChevronRight, MessageSquareText } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { Link, useLocation, useSearchParams } from 'wouter'
import type { Message, Run } from '../../../protocol/model.ts'
import type { Task } from '../../../protocol/task.ts'
import { channelPath, messagePath } from '../../addresses.ts'
import { TaskDiff } from '../../diff/diff-view.tsx'
import { ChannelIcon } from '../../layout/channel-icon.tsx'
import { Missing } from '../../layout/missing.tsx'
import { Column, Page, PageHeader } from '../../layout/page.tsx'
import { TaskConversation, useConversation } from '../../messages/task-conversation.tsx'
import { useChannel, useLive } from '../../state/context.ts'
import { CloseTaskButton } from '../../tasks/close-task.tsx'
import { standingOf } from '../../tasks/standing.ts'
import { TakeOverMenu } from '../../tasks/take-over.tsx'
import { TaskCard } from '../../tasks/task-card.tsx'
import { Button } from '../../ui/button.tsx'
import { Loading } from '../../ui/empty.tsx'
import { useMedia } from '../../ui/hooks.ts'
import { Badge, Count } from '../../ui/status.tsx'
import { TabView } from '../../ui/tabs.tsx'
import { TaskRuns } from './task-runs.tsx'

const TABS = ['conversation', 'changes', 'runs'] as const
const tones = { working: 'good', 'needs-you': 'wait', 'needs-others': 'quiet', review: 'good', done: 'quiet' } as const

function TaskView({ task, runs, messages }: { task: Task; runs: Run[]; messages: Message[] }) {
  const { t } = useTranslation()
  const [params, setParams] = useSearchParams()
  const [, navigate] = useLocation()
  const channel = useChannel(task.channelId)
  const standing = useLive((live) => standingOf(live, task))
  const wide = useMedia('(min-width: 70rem)')
  const tabs = TABS.filter((tab) => tab !== 'runs' || !wide)
  const tab = tabs.find((tab) => tab === params.get('tab')) ?? 'conversation'
  const title = task.title || t('task.untitled')
  const files = task.change?.stat?.files ?? 0
  const last = runs.at(-1)
  const panels = {
    conversation: (
      <Column>
        <div className="space-y-4">
          <div className="-mt-2 pb-1 empty:hidden">
            <TaskCard task={task} />
          </div>
          <TaskConversation task={task} runs={runs} messages={messages} />
        </div>
      </Column>
    ),
    changes: <TaskDiff task={task} />,
    runs: <TaskRuns task={task} runs={runs} />,
  }
  return (
    <Page>
      <PageHeader title={title}>
        {channel && (
          <Link
            href={messagePath(task.threadId)}
            className="flex min-w-0 max-w-1/3 shrink-[3] items-center gap-1.5 rounded text-soft hover:text-ink max-sm:hidden"
          >
            <ChannelIcon channel={channel} />
            <span className="truncate">{channel.name}</span>
          </Link>
        )}
        <ChevronRight className="-mx-1 size-3.5 shrink-0 text-faint max-sm:hidden" />
        <h1 className="truncate font-semibold">{title}</h1>
        <span role="status" className="mr-auto flex">
          {task.driver ? (
            <Badge tone="wait">{t('takeover.state')}</Badge>
          ) : (
            <Badge tone={tones[standing]}>{t(`task.state.${standing}`)}</Badge>
          )}
        </span>
        <CloseTaskButton task={task} />
        <TakeOverMenu task={task} labelled />
        {channel && (
          <Button
            size="sm"
            icon={MessageSquareText}
            onClick={() => navigate(channelPath(channel.name, last?.threadId ?? last?.replyId ?? task.threadId))}
          >
            <span className="max-sm:sr-only">{t('task.thread')}</span>
          </Button>
        )}
      </PageHeader>
      <div className="flex min-h-0 flex-1">
        <TabView
          tabs={tabs}
          value={tab}
          onChange={(tab) => setParams({ tab }, { replace: true })}
          label={(tab) => (
            <>
              {t(`task.tab.${tab}`)}
              {tab === 'changes' && files > 0 && <Count quiet>{t('number', { value: files })}</Count>}
              {tab === 'runs' && <Count quiet>{t('number', { value: runs.length })}</Count>}
            </>
          )}
        >
          {panels[tab]}
        </TabView>
        {wide && tab !== 'changes' && (
          <aside aria-label={t('task.tab.runs')} className="flex w-76 shrink-0 flex-col border-l">
            {panels.runs}
          </aside>
        )}
      </div>
    </Page>
  )
}

export function TaskPage({ id }: { id: string }) {
  const { t } = useTranslation()
  const task = useLive(({ tasks }) => tasks.find((task) => task.id === id))
  const runs = useLive(({ runs }) => runs.filter(({ taskId }) => taskId === id))
  const { messages, problem } = useConversation(id, task?.channelId)
  if (task && messages) return <TaskView key={id} task={task} runs={runs} messages={messages} />
  return problem ? <Missing title={t('task.missing')} problem={problem} /> : <Loading />
}
