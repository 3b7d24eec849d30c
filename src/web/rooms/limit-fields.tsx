import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Channel } from '../../protocol/model.ts'
import { TextField } from '../ui/field.tsx'

const numberIn = (text: string) => (text === '' ? null : Number(text))

/** The state of a channel's limits while they are edited. An empty field is no limit. */
export function useLimits({ room, wakeLimit, turnLimit, budgetUsd }: Channel) {
  const [texts, setTexts] = useState({
    wakes: `${wakeLimit}`,
    turns: `${turnLimit ?? ''}`,
    budget: `${budgetUsd ?? ''}`,
  })
  return {
    values: {
      wakeLimit: Number(texts.wakes),
      turnLimit: numberIn(texts.turns),
      ...(room && { budgetUsd: numberIn(texts.budget) }),
    },
    field: (name: keyof typeof texts) => ({
      type: 'number',
      value: texts[name],
      onChange: ({ target }: { target: HTMLInputElement }) => setTexts({ ...texts, [name]: target.value }),
    }),
  }
}

type Limits = ReturnType<typeof useLimits>

export function BudgetField({ limits, ...rest }: { limits: Limits; 'data-autofocus'?: boolean }) {
  const { t } = useTranslation()
  return (
    <TextField
      {...limits.field('budget')}
      {...rest}
      min={0}
      step="any"
      sign="$"
      label={t('room.budget')}
      hint={t('room.budgetHint')}
      placeholder={t('room.noLimit')}
    />
  )
}

export function ExchangeFields({ limits }: { limits: Limits }) {
  const { t } = useTranslation()
  return (
    <>
      <TextField
        {...limits.field('turns')}
        min={1}
        label={t('room.turnLimit')}
        hint={t('room.turnLimitHint')}
        placeholder={t('room.noLimit')}
      />
      <TextField {...limits.field('wakes')} required min={1} label={t('room.wakeLimit')} />
    </>
  )
}
