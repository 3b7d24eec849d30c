import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { foldComparisons } from '../../../protocol/comparison.ts'
import type { Message } from '../../../protocol/model.ts'
import type { Task } from '../../../protocol/task.ts'
import { comparisonChords } from '../../layout/chords.ts'
import { Missing } from '../../layout/missing.tsx'
import { Page } from '../../layout/page.tsx'
import { MessageBody } from '../../messages/message-parts.tsx'
import { useChannelNews } from '../../messages/task-conversation.tsx'
import { useLive, useWorkspace } from '../../state/context.ts'
import { applyWork } from '../../state/state.ts'
import { Loading } from '../../ui/empty.tsx'
import { useMedia } from '../../ui/hooks.ts'
import { useFollowing } from '../../ui/query.ts'
import { Segmented } from '../../ui/segmented.tsx'
import { useChords } from '../../ui/use-chords.ts'
import { type Entry, EntryFigures, EntryPane, useChoose } from './comparison-entry.tsx'
import { KeyHints } from './key-hints.tsx'
import { QueueHeader } from './queue-header.tsx'
import { useQueue } from './use-queue.ts'

const VIEWS = ['replies', 'changes'] as const
const SPEND_PAUSE_MS = 300

/** `lead` is the task that stands for it on the board. */
function Columns({ lead, entries, request }: { lead: Task; entries: Entry[]; request: Message }) {
  const { t } = useTranslation()
  const queue = useQueue(lead)
  const wide = useMedia('(min-width: 64rem)')
  const [view, setView] = useState<(typeof VIEWS)[number]>('replies')
  const [shownId, setShownId] = useState(lead.id)
  const chooser = useChoose(lead, (task) => (task.change ? queue.go(task) : queue.next()))
  useChords(comparisonChords, {
    view: () => setView(view === 'replies' ? 'changes' : 'replies'),
    choose({ key }) {
      const entry = entries[Number(key) - 1]
      if (entry) chooser(entry)?.()
    },
    next: queue.next,
    previous: queue.previous,
    back: queue.leave,
  })

  const views = (
    <Segmented
      label={t('compare.view')}
      options={VIEWS.map((value) => ({ value, label: t(`compare.${value}`) }))}
      value={view}
      onChange={(view) => setView(view)}
    />
  )
  const figures = (entry: Entry) => <EntryFigures key={entry.task.id} entry={entry} onChoose={chooser(entry)} />
  const shown = entries.find(({ task }) => task.id === shownId)
  return (
    <Page>
      <QueueHeader title={t('compare.title')} queue={queue} />
      <div className="flex shrink-0 items-center gap-4 border-b px-3 py-2 text-sm md:px-4">
        <div className="max-h-11 min-w-0 flex-1 overflow-y-auto lg:max-h-24">
          <MessageBody message={request} />
        </div>
        {wide && views}
      </div>
      {wide ? (
        <div className="grid min-h-0 flex-1 auto-cols-[minmax(24rem,1fr)] grid-flow-col grid-rows-1 divide-x overflow-x-auto">
          {entries.map((entry) => (
            <div key={entry.task.id} className="flex min-h-0 min-w-0 flex-col divide-y">
              {figures(entry)}
              <EntryPane entry={entry} view={view} />
            </div>
          ))}
        </div>
      ) : (
        <>
          <div className="flex shrink-0 justify-between gap-2 overflow-x-auto border-b px-3 py-1.5">
            <Segmented
              label={t('facts.agent')}
              options={entries.map(({ task, handle }) => ({ value: task.id, label: `@${handle}` }))}
              value={shownId}
              onChange={setShownId}
            />
            {views}
          </div>
          {view === 'replies' && (
            <div className="grid shrink-0 auto-cols-[minmax(10rem,1fr)] grid-flow-col divide-x overflow-x-auto border-b">
              {entries.map(figures)}
            </div>
          )}
          {shown && <EntryPane key={shownId} entry={shown} view={view} />}
        </>
      )}
      <KeyHints chords={comparisonChords} />
    </Page>
  )
}

/** What several agents have made of one request, side by side. `id` is that message's. */
export function ComparisonPage({ id }: { id: string }) {
  const { t } = useTranslation()
  const { api, mirror } = useWorkspace()
  const tasks = useLive(({ tasks }) => tasks.filter(({ comparison }) => comparison?.id === id))
  const spending = useLive(({ runs }) =>
    runs
      .filter(({ taskId }) => tasks.some(({ id }) => id === taskId))
      .map(({ step, session }) => `${step} ${session?.usage?.usd}`),
  )
  const read = () =>
    mirror.fetch(
      () => api.comparisons.get({ id }),
      (state, { entries }) =>
        applyWork(state, { runs: entries.flatMap(({ runs }) => runs), tasks: entries.map(({ task }) => task) }),
    )
  const news = useChannelNews(tasks[0]?.channelId)
  const { value, problem } = useFollowing(read, [id], `${news} ${spending}`, SPEND_PAUSE_MS)
  const entries =
    value?.entries.map((entry) => ({ ...entry, task: tasks.find(({ id }) => id === entry.task.id) ?? entry.task })) ??
    []
  const all = entries.map(({ task }) => task)
  const lead = all.find((task) => task.id === task.comparison?.chosenId) ?? foldComparisons(all)[0]
  if (value && lead) return <Columns lead={lead} entries={entries} request={value.request} />
  return problem ? <Missing title={t('compare.missing')} problem={problem} /> : <Loading />
}
