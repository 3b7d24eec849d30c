import { GitMerge } from 'lucide-react'
import { type KeyboardEvent, useEffect, useRef, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { Redirect } from 'wouter'
import { isUndecided } from '../../../protocol/comparison.ts'
import type { Message } from '../../../protocol/model.ts'
import { mergesLater, type Task } from '../../../protocol/task.ts'
import { comparisonPath } from '../../addresses.ts'
import { TaskDiff } from '../../diff/diff-view.tsx'
import { reviewChords } from '../../layout/chords.ts'
import { Missing } from '../../layout/missing.tsx'
import { Page } from '../../layout/page.tsx'
import { TaskConversation, useConversation } from '../../messages/task-conversation.tsx'
import { MergeSheet } from '../../pulls/merge-sheet.tsx'
import { useLive, useRights } from '../../state/context.ts'
import { CloseTaskButton, useCloseTask } from '../../tasks/close-task.tsx'
import { TaskCard } from '../../tasks/task-card.tsx'
import { Button } from '../../ui/button.tsx'
import { Loading } from '../../ui/empty.tsx'
import { focusAt } from '../../ui/growing-text.tsx'
import { useMedia } from '../../ui/hooks.ts'
import { isChord } from '../../ui/keys.tsx'
import { TabView } from '../../ui/tabs.tsx'
import { useChords } from '../../ui/use-chords.ts'
import { KeyHints } from './key-hints.tsx'
import { QueueHeader } from './queue-header.tsx'
import { ReviewComment } from './review-comment.tsx'
import { useQueue } from './use-queue.ts'

const TABS = ['changes', 'conversation'] as const

/** The key that opened the sheet confirms it, unless it is still held. So does Enter. */
function confirmByKey(event: KeyboardEvent) {
  const target = event.target as Element
  const confirms = [...reviewChords.merge, 'Enter'].some((chord) => isChord(event.nativeEvent, chord))
  if (!confirms || event.repeat || !target.matches('[role=dialog]')) return
  target.querySelector<HTMLElement>('[type=submit]')?.click()
}

function Review({ task, messages }: { task: Task; messages: Message[] | undefined }) {
  const { t } = useTranslation()
  const { id, pull, channelId, handle } = task
  const queue = useQueue(task)
  const wide = useMedia('(min-width: 70rem)')
  const [tab, setTab] = useState<(typeof TABS)[number]>('changes')
  const runs = useLive(({ runs }) => runs.filter(({ taskId }) => taskId === id))
  const { post } = useRights(channelId)
  const mine = useLive(({ me }) => me.id === task.ownerId)
  const seated = useLive(({ agents }) => agents.some((it) => it.channelId === channelId && it.handle === handle))
  const box = useRef<HTMLTextAreaElement>(null)

  const [commit, setCommit] = useState<string | null>(null)
  const head = post && mine && pull?.state === 'open' && !mergesLater(task) && pull.head
  // A task that somebody else merges or closes stays in view.
  const hasActed = useRef(false)
  const isSettled = task.state === 'done' || pull?.state === 'merged' || mergesLater(task)
  useEffect(() => {
    if (isSettled && hasActed.current) queue.next()
  })
  function merge() {
    hasActed.current = true
    setCommit(head || null)
  }
  const close = useCloseTask(task, queue.next)
  useChords(reviewChords, {
    close: () => close?.(),
    merge: ({ repeat }) => !repeat && head && merge(),
    comment: () => focusAt(box.current),
    next: queue.next,
    previous: queue.previous,
    back: queue.leave,
  })

  const title = task.title || t('task.untitled')
  const last = runs.at(-1)
  const panels = {
    changes: <TaskDiff task={task} onSent={queue.next} />,
    conversation: (
      <div className="relative min-h-0 flex-1 space-y-4 overflow-y-auto p-3 pt-1">
        <div className="empty:hidden">
          <TaskCard task={task} linked />
        </div>
        {messages && <TaskConversation task={task} runs={runs} messages={messages} />}
      </div>
    ),
  }
  const comment = post && seated && last && task.state !== 'done' && (
    <ReviewComment
      task={task}
      threadId={last.threadId ?? last.replyId ?? task.threadId}
      box={box}
      onSent={queue.next}
    />
  )
  return (
    <Page>
      <QueueHeader title={title} queue={queue}>
        <CloseTaskButton task={task} onClosed={queue.next} />
        {head && (
          <Button size="sm" variant="primary" icon={GitMerge} onClick={merge}>
            {t('pull.merge')}
          </Button>
        )}
      </QueueHeader>
      <div className="flex min-h-0 flex-1">
        {wide ? (
          <>
            <div className="flex min-w-0 flex-1 flex-col">{panels.changes}</div>
            <aside aria-label={t('task.tab.conversation')} className="flex w-100 shrink-0 flex-col border-l">
              {panels.conversation}
              {comment}
            </aside>
          </>
        ) : (
          <TabView tabs={TABS} value={tab} onChange={(tab) => setTab(tab)} label={(tab) => t(`task.tab.${tab}`)}>
            {panels[tab]}
          </TabView>
        )}
      </div>
      {!wide && comment}
      <KeyHints chords={reviewChords} />
      {commit && pull && (
        // biome-ignore lint/a11y/noStaticElementInteractions: it hears the keys of the dialog within it
        <div onKeyDown={confirmByKey}>
          <MergeSheet task={task} pull={pull} commit={commit} onClose={() => setCommit(null)} />
        </div>
      )}
    </Page>
  )
}

/** One task's change beside its conversation. A merge or a comment leads on to the next that waits. */
export function ReviewPage({ id }: { id: string }) {
  const { t } = useTranslation()
  const task = useLive(({ tasks }) => tasks.find((task) => task.id === id))
  const { messages, problem } = useConversation(id, task?.channelId)
  if (task?.comparison && isUndecided(task))
    return <Redirect replace to={comparisonPath(task.comparison.id) + location.search} />
  if (task) return <Review task={task} messages={messages} />
  return problem ? <Missing title={t('task.missing')} problem={problem} /> : <Loading />
}
