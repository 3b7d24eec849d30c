import { Search } from 'lucide-react'
import type { Ref } from 'react'
import { useTranslation } from 'react-i18next'
import { useSearchParams } from 'wouter'
import { foldComparisons } from '../../../protocol/comparison.ts'
import type { Task } from '../../../protocol/task.ts'
import { useHandles, useLive } from '../../state/context.ts'
import { Button } from '../../ui/button.tsx'
import { chipLook, SelectChip } from '../../ui/chip.tsx'
import { cx } from '../../ui/cx.ts'
import { verbatim } from '../../ui/field.tsx'
import { folded } from '../../ui/match.ts'
import { Segmented } from '../../ui/segmented.tsx'

/**
 * The tasks that the address's filters let through, oldest first, with one for each undecided comparison.
 * `query` carries the filters to another address.
 */
export function useFilteredTasks() {
  const [params] = useSearchParams()
  const [channel, agent, whose] = [params.get('channel'), params.get('agent'), params.get('whose')]
  const words = (params.get('q') ?? '').split(/\s+/).map(folded).filter(Boolean)
  const hasWords = ({ title, change, comparison }: Task) => {
    const text = folded(
      `${title} ${comparison?.request ?? ''} ${change?.branch ?? ''} ${change?.pullRequest?.number ?? ''}`,
    )
    return words.every((word) => text.includes(word))
  }
  const tasks = useLive(({ tasks, channels, me }) => {
    const channelId = channels.find(({ name }) => name === channel)?.id
    return tasks.filter(
      (task) =>
        (!channel || task.channelId === channelId) &&
        (!agent || task.handle === agent) &&
        (whose !== 'mine' || task.ownerId === me.id) &&
        (words.length === 0 || hasWords(task)),
    )
  })
  return { tasks: foldComparisons(tasks), query: String(params) && `?${params}` }
}

/** `onLeave` takes the focus from the text box. */
export function Filters({ box, onLeave }: { box: Ref<HTMLInputElement>; onLeave(): void }) {
  const { t, i18n } = useTranslation()
  const [params, setParams] = useSearchParams()
  const { compare } = new Intl.Collator(i18n.language)
  const channels = useLive((state) => state.channels.flatMap(({ name, direct }) => (direct ? [] : name)).sort(compare))
  const isTeam = useLive(({ people }) => people.length > 1)
  const handles = useHandles()
  const read = (name: string) => params.get(name) ?? ''
  function write(name: string, value: string) {
    const next = new URLSearchParams(params)
    if (value) next.set(name, value)
    else next.delete(name)
    setParams(next, { replace: true })
  }
  const select = (name: 'channel' | 'agent', values: string[], sign: string) => (
    <SelectChip
      label={t(`board.filter.${name}`)}
      values={values}
      value={read(name)}
      named={(value) => (value ? sign + value : t(`board.any.${name}`))}
      onChange={(value) => write(name, value)}
    />
  )
  return (
    <div className="flex shrink-0 items-center gap-2 overflow-x-auto border-b px-3 py-2 *:shrink-0 md:px-5">
      <label className={cx(chipLook(read('q') !== ''), 'w-40 px-2.5 sm:w-56')}>
        <Search className="size-3.5 shrink-0" />
        <input
          ref={box}
          {...verbatim}
          aria-label={t('board.filter.text')}
          placeholder={t('board.filter.text')}
          className="min-w-0 flex-1 font-normal text-ink text-sm outline-none pointer-coarse:text-[1rem]"
          value={read('q')}
          onChange={({ target }) => write('q', target.value)}
          onKeyDown={(event) => {
            if (!['Enter', 'ArrowDown', 'Escape'].includes(event.key)) return
            event.preventDefault()
            event.currentTarget.blur()
            onLeave()
          }}
        />
      </label>
      {select('channel', channels, '#')}
      {select('agent', handles.toSorted(), '@')}
      {isTeam && (
        <Segmented
          label={t('board.filter.whose')}
          options={(['', 'mine'] as const).map((value) => ({ value, label: t(`board.whose.${value || 'all'}`) }))}
          value={read('whose')}
          onChange={(value) => write('whose', value)}
        />
      )}
      {String(params) && (
        <Button size="sm" variant="ghost" onClick={() => setParams({}, { replace: true })}>
          {t('search.clear')}
        </Button>
      )}
    </div>
  )
}
