import { useTranslation } from 'react-i18next'
import { hitKinds } from '../../../protocol/reports.ts'
import { useChannelTitles } from '../../layout/channel-title.ts'
import { useHandles, useLive } from '../../state/context.ts'
import { Button } from '../../ui/button.tsx'
import { chipLook, SelectChip } from '../../ui/chip.tsx'
import { cx } from '../../ui/cx.ts'
import { Segmented } from '../../ui/segmented.tsx'

const NO_FILTERS = { kind: '', channel: '', from: '', since: '', until: '' }

/** The filters are the address's parameters of the same names. */
export function Filters({
  params,
  onChange,
}: {
  params: URLSearchParams
  onChange(change: Record<string, string>): void
}) {
  const { t, i18n } = useTranslation()
  const { compare } = new Intl.Collator(i18n.language)
  const titleOf = useChannelTitles()
  const channels = useLive((state) => state.channels).toSorted((a, b) => compare(titleOf(a), titleOf(b)))
  const titles = new Map(channels.map((channel) => [channel.name, titleOf(channel)]))
  const people = useLive((state) => state.people.map(({ name }) => name).sort(compare))
  const handles = useHandles()
  const read = (name: string) => params.get(name) ?? ''

  const select = (name: 'channel' | 'from', values: string[], label: (value: string) => string) => (
    <SelectChip
      label={t(`search.${name}`)}
      values={values}
      value={read(name)}
      named={(value) => (value ? label(value) : t(`search.any.${name}`))}
      onChange={(value) => onChange({ [name]: value })}
    />
  )

  const date = (name: 'since' | 'until') => (
    <label className={cx(chipLook(read(name) !== ''), 'pr-1.5 pl-2.5')}>
      {t(`search.${name}`)}
      <input
        type="date"
        max="9999-12-31"
        className={cx('font-normal outline-none', !read(name) && 'text-faint')}
        value={read(name)}
        onChange={({ target }) => onChange({ [name]: target.value })}
      />
    </label>
  )

  return (
    <div className="flex items-center gap-2 *:shrink-0 max-sm:-mx-3 max-sm:overflow-x-auto max-sm:px-3 sm:flex-wrap">
      <Segmented
        label={t('search.kind')}
        options={(['', ...hitKinds] as const).map((value) => ({
          value,
          label: t(`search.kinds.${value || 'all'}`),
        }))}
        value={read('kind')}
        onChange={(kind) => onChange({ kind })}
      />
      {select('channel', [...titles.keys()], (name) => titles.get(name) ?? `#${name}`)}
      {select('from', [...people, ...handles.toSorted()], (name) => (people.includes(name) ? name : `@${name}`))}
      {date('since')}
      {date('until')}
      {Object.keys(NO_FILTERS).some(read) && (
        <Button size="sm" variant="ghost" onClick={() => onChange(NO_FILTERS)}>
          {t('search.clear')}
        </Button>
      )}
    </div>
  )
}
