import { CircleCheck, Eye, Hammer, Hand, SquareKanban, Users } from 'lucide-react'
import { useRef, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { useLocation } from 'wouter'
import { isUndecided } from '../../../protocol/comparison.ts'
import { awaitsReview, type Task } from '../../../protocol/task.ts'
import { reviewPath } from '../../addresses.ts'
import { boardChords } from '../../layout/chords.ts'
import { Page, TitledHeader } from '../../layout/page.tsx'
import { useDeletions, useLive, useWorkspace } from '../../state/context.ts'
import { applyWork, isLive } from '../../state/state.ts'
import { type Standing, standingOf } from '../../tasks/standing.ts'
import { Button } from '../../ui/button.tsx'
import { Empty, Loading } from '../../ui/empty.tsx'
import { useNow } from '../../ui/hooks.ts'
import { ProblemNote } from '../../ui/problem.tsx'
import { useFollowing, useQuery } from '../../ui/query.ts'
import { Count } from '../../ui/status.tsx'
import { useChords } from '../../ui/use-chords.ts'
import { ComparisonRow } from './comparison-row.tsx'
import { Filters, useFilteredTasks } from './filters.tsx'
import { KeyHints } from './key-hints.tsx'
import { TaskRow } from './task-row.tsx'

/** The live data has every open task. Those that are done are looked for among this many of the newest. */
const NEWEST_TASKS = 1000
const DONE_AT_FIRST = 10
const DONE_PER_PRESS = 50
const COSTS_PAUSE_MS = 300

const sections = [
  ['needs-you', Hand, 'text-wait'],
  ['working', Hammer, 'text-sky'],
  ['review', Eye, 'text-accent'],
  ['needs-others', Users, 'text-soft'],
  ['done', CircleCheck, 'text-plum'],
] as const

function useDoneTasks() {
  const { api, mirror } = useWorkspace()
  const read = () =>
    mirror.fetch(
      () => api.tasks.list({ limit: NEWEST_TASKS }),
      (state, tasks) => applyWork(state, { runs: [], tasks: tasks.filter((task) => task.state === 'done') }),
    )
  return useQuery(read, [useDeletions()])
}

function useCosts(tasks: Task[]) {
  const { api } = useWorkspace()
  const ids = tasks.flatMap(({ id, comparison }) => comparison?.entries.map(({ taskId }) => taskId) ?? id)
  const spending = useLive(({ runs }) => runs.filter(isLive).map(({ id, session }) => `${id} ${session?.usage?.usd}`))
  return useFollowing(() => api.usage.tasks({ ids }), [], String([ids.toSorted(), spending]), COSTS_PAUSE_MS).value
}

/** Every task that the reader can see, by what it waits for. */
export function BoardPage() {
  const { t } = useTranslation()
  const [, navigate] = useLocation()
  const { tasks, query } = useFilteredTasks()
  const loaded = useDoneTasks()
  const now = useNow(30_000)
  const [doneShown, setDoneShown] = useState(DONE_AT_FIRST)
  const list = useRef<HTMLDivElement>(null)
  const box = useRef<HTMLInputElement>(null)

  const standings = useLive((live) => tasks.map((task) => standingOf(live, task)))
  const inState = (state: Standing) => tasks.filter((_, index) => standings[index] === state)
  const done = inState('done').sort((a, b) => b.updatedAt - a.updatedAt)
  const shownIn = (state: Standing) => (state === 'done' ? done.slice(0, doneShown) : inState(state))
  const costs = useCosts(sections.flatMap(([state]) => shownIn(state)))
  const first = tasks.find(awaitsReview)
  const review = () => first && navigate(reviewPath(first.id) + query)

  const links = () => [...(list.current?.querySelectorAll<HTMLElement>('[data-task]') ?? [])]
  const focused = () => links().find((link) => link.closest('li')?.contains(document.activeElement))
  function step(by: number) {
    const [all, from] = [links(), focused()]
    const link = all[from ? all.indexOf(from) + by : 0]
    link?.focus({ preventScroll: true })
    link?.closest('li')?.scrollIntoView({ block: 'nearest' })
  }
  useChords(boardChords, {
    down: () => step(1),
    up: () => step(-1),
    review,
    act: () => focused()?.closest('li')?.querySelector('button')?.click(),
    filter: () => box.current?.select(),
  })

  return (
    <Page>
      <TitledHeader title={t('board.title')} icon={SquareKanban}>
        {first && (
          <Button size="sm" variant="primary" icon={Eye} onClick={review}>
            {t('board.startReview')}
          </Button>
        )}
      </TitledHeader>
      <Filters box={box} onLeave={() => step(0)} />
      {loaded.problem && (
        <div className="px-3 pt-3 md:px-5">
          <ProblemNote problem={loaded.problem} />
        </div>
      )}
      {tasks.length === 0 && !loaded.value && !loaded.problem && <Loading />}
      {tasks.length === 0 && loaded.value && (
        <Empty title={t(query ? 'board.noMatch' : 'board.emptyTitle')} text={!query && t('board.emptyText')} />
      )}
      {tasks.length > 0 && (
        <div ref={list} className="relative min-h-0 flex-1 overflow-y-auto px-3 py-4 md:px-5 md:py-6">
          <div className="@container mx-auto max-w-280 space-y-6">
            {sections.map(([state, Icon, ink]) => {
              const [shown, count] = [shownIn(state), inState(state).length]
              if (count === 0) return null
              return (
                <section key={state} aria-label={t(`task.state.${state}`)}>
                  <h2 className="mb-2 flex items-center gap-2 px-1 font-semibold text-sm">
                    <Icon className={ink} />
                    {t(`task.state.${state}`)}
                    <Count quiet={state !== 'needs-you'}>{t('number', { value: count })}</Count>
                  </h2>
                  <ul className="divide-y rounded-xl border border-line-strong bg-raised shadow-card">
                    {shown.map((task) =>
                      task.comparison && isUndecided(task) ? (
                        <ComparisonRow
                          key={task.comparison.id}
                          comparison={task.comparison}
                          {...{ task, costs, now, query }}
                        />
                      ) : (
                        <TaskRow key={task.id} task={task} spend={costs?.[task.id]} now={now} query={query} />
                      ),
                    )}
                  </ul>
                  {shown.length < count && (
                    <Button
                      size="sm"
                      variant="ghost"
                      className="mt-2"
                      onClick={() => setDoneShown(doneShown + DONE_PER_PRESS)}
                    >
                      {t('board.more')}
                    </Button>
                  )}
                </section>
              )
            })}
          </div>
        </div>
      )}
      <KeyHints chords={boardChords} />
    </Page>
  )
}
