import { useId, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { limits } from '../../protocol/limits.ts'
import { planWakes } from '../../protocol/mentions.ts'
import { FAILURES_BEFORE_PAUSE, type Schedule } from '../../protocol/schedule.ts'
import { useAgents, useChannel, useWorkspace } from '../state/context.ts'
import { FieldGroup, SelectField, TextArea, TextField, verbatim } from '../ui/field.tsx'
import { useFormat } from '../ui/format.ts'
import { useAction } from '../ui/hooks.ts'
import { StandingProblem } from '../ui/problem.tsx'
import { useFollowing } from '../ui/query.ts'
import { FormSheet } from '../ui/sheet.tsx'
import { NextTimes } from './next-times.tsx'
import { cronOf, DAYS_IN_MONTH, type Repeat, repeatKinds, repeatOf } from './repeat.ts'
import { onWeekday, zoneOf } from './use-timing.ts'

const PREVIEW_PAUSE_MS = 200

/** With an `id` it changes that schedule, and without one it adds one. */
export type ScheduleDraft = Pick<Schedule, 'channelId'> & Partial<Pick<Schedule, 'id' | 'text' | 'cron' | 'timeZone'>>

export function ScheduleSheet({ draft, onClose }: { draft: ScheduleDraft; onClose(): void }) {
  const { t } = useTranslation()
  const format = useFormat()
  const { api } = useWorkspace()
  const { id, channelId } = draft
  const zones = useId()
  const handles = useAgents(channelId).map(({ handle }) => handle)
  const [text, setText] = useState(draft.text ?? (handles[0] ? `@${handles[0]} ` : ''))
  const [custom, setCustom] = useState(draft.cron ?? '0 9 * * 1-5')
  const [repeat, setRepeat] = useState(() => repeatOf(custom))
  const [timeZone, setTimeZone] = useState(draft.timeZone ?? zoneOf)
  const { kind } = repeat
  const cron = kind === 'custom' ? custom : (cronOf(repeat) ?? '')
  function change(part: Partial<Repeat>) {
    setCustom(cron)
    setRepeat({ ...repeat, ...part })
  }

  const preview = useFollowing(
    () => api.schedules.preview({ cron, timeZone }),
    [],
    `${cron} ${timeZone}`,
    PREVIEW_PAUSE_MS,
  )
  const { woke } = planWakes(text, handles, [])
  const isWritten = woke.length > 0 && !/^\s*(@\S+\s*)*$/.test(text)
  const settings = { text, cron, timeZone }
  const action = useAction(() =>
    (id ? api.schedules.update({ id, ...settings }) : api.schedules.add({ channel: channelId, ...settings })).then(
      onClose,
    ),
  )
  const isZoneWrong = preview.problem?.detail?.startsWith('timeZone')

  return (
    <FormSheet
      title={t(id ? 'schedule.edit' : 'schedule.add')}
      subtitle={`#${useChannel(channelId)?.name}`}
      submit={t(id ? 'save' : 'schedule.submit')}
      ready={isWritten && cron !== ''}
      action={action}
      onClose={onClose}
    >
      <TextArea
        data-autofocus
        rows={5}
        label={t('schedule.text')}
        hint={
          woke.length > 0
            ? t('schedule.wakes', { handles: format.list(woke.map((it) => `@${it}`)) })
            : t('schedule.wakesNobody')
        }
        most={limits.messageLength}
        value={text}
        onFocus={({ target }) => target.selectionEnd === 0 && target.setSelectionRange(text.length, text.length)}
        onChange={({ target }) => setText(target.value)}
      />
      <div className="grid grid-cols-[4fr_3fr] gap-x-3 gap-y-5">
        <SelectField
          label={t('schedule.repeat')}
          value={kind}
          options={repeatKinds.map((value) => ({ value, label: t(`schedule.kind.${value}`) }))}
          onChange={(kind) => change({ kind })}
        />
        {kind === 'weekly' && (
          <SelectField
            label={t('schedule.weekday')}
            value={repeat.weekday}
            options={[1, 2, 3, 4, 5, 6, 0].map((value) => ({ value, label: format.weekday(onWeekday(value)) }))}
            onChange={(weekday) => change({ weekday })}
          />
        )}
        {kind === 'monthly' && (
          <SelectField
            label={t('schedule.day')}
            value={repeat.day}
            options={Array.from({ length: DAYS_IN_MONTH }, (_, index) => ({
              value: index + 1,
              label: format.number(index + 1),
            }))}
            onChange={(day) => change({ day })}
          />
        )}
        {kind === 'custom' ? (
          <TextField
            {...verbatim}
            label={t('schedule.cron')}
            hint={t('schedule.cronHint')}
            className="font-mono"
            value={custom}
            onChange={({ target }) => setCustom(target.value)}
          />
        ) : (
          kind !== 'hourly' && (
            <TextField
              type="time"
              label={t('schedule.time')}
              value={repeat.time}
              onChange={({ target }) => change({ time: target.value })}
            />
          )
        )}
        <div className="odd:col-span-2">
          <TextField
            {...verbatim}
            list={zones}
            label={t('schedule.timeZone')}
            error={isZoneWrong && t('schedule.noZone')}
            value={timeZone}
            onChange={({ target }) => setTimeZone(target.value)}
          />
          <datalist id={zones}>
            {Intl.supportedValuesOf('timeZone').map((name) => (
              <option key={name} value={name} />
            ))}
          </datalist>
        </div>
      </div>
      {cron && !isZoneWrong && (
        <FieldGroup label={t(timeZone === zoneOf() ? 'schedule.next' : 'schedule.nextHere')}>
          {preview.problem ? (
            <StandingProblem tone="wait" problem={preview.problem} />
          ) : (
            <NextTimes times={preview.value?.next ?? []} />
          )}
        </FieldGroup>
      )}
      <p className="text-faint text-xs">{t('schedule.rules', { times: FAILURES_BEFORE_PAUSE })}</p>
    </FormSheet>
  )
}
