import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Price } from '../../../protocol/usage.ts'
import { ListCard } from '../../layout/figures.tsx'
import { useLive, useWorkspace } from '../../state/context.ts'
import { Button } from '../../ui/button.tsx'
import { TextField } from '../../ui/field.tsx'
import { useFormat } from '../../ui/format.ts'
import { useAction } from '../../ui/hooks.ts'
import { useOverlay } from '../../ui/overlay.tsx'
import { useFollowing } from '../../ui/query.ts'
import { FormSheet } from '../../ui/sheet.tsx'

const RATES = ['input', 'cachedInput', 'output'] as const

function PriceSheet({
  model,
  price,
  onSaved,
  onClose,
}: {
  model: string
  price?: Price
  onSaved(): void
  onClose(): void
}) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const textOf = (rate: (typeof RATES)[number]) => `${price?.[rate] ?? ''}`
  const [texts, setTexts] = useState({
    input: textOf('input'),
    cachedInput: textOf('cachedInput'),
    output: textOf('output'),
  })
  const action = useAction(async (remove?: boolean) => {
    const [input, output] = [Number(texts.input), Number(texts.output)]
    const cachedInput = texts.cachedInput ? Number(texts.cachedInput) : undefined
    await (remove ? api.usage.removePrice({ model }) : api.usage.setPrice({ model, input, cachedInput, output }))
    onSaved()
    onClose()
  })
  return (
    <FormSheet
      shape="small"
      title={model}
      subtitle={t('usage.price.unit')}
      submit={t('save')}
      ready={texts.input !== '' && texts.output !== ''}
      action={action}
      aside={
        price && (
          <Button variant="ghost" onClick={() => action.run(true)}>
            {t('usage.price.remove')}
          </Button>
        )
      }
      onClose={onClose}
    >
      {RATES.map((rate) => (
        <TextField
          key={rate}
          data-autofocus={rate === 'input' || undefined}
          type="number"
          min={0}
          step="any"
          sign="$"
          label={t(`usage.price.${rate}`)}
          placeholder={rate === 'cachedInput' ? texts.input : undefined}
          value={texts[rate]}
          onChange={({ target }) => setTexts({ ...texts, [rate]: target.value })}
        />
      ))}
    </FormSheet>
  )
}

/** The models that have no list price: those that were given one, and those in `unpriced`. */
export function Prices({ unpriced, version, onSaved }: { unpriced: string[]; version: number; onSaved(): void }) {
  const { t } = useTranslation()
  const format = useFormat()
  const { api } = useWorkspace()
  const show = useOverlay()
  const admin = useLive(({ me }) => me.role !== 'member')
  const { value: prices = [] } = useFollowing(() => api.usage.prices(), [], version)
  const models = [...new Set([...unpriced, ...prices.map(({ model }) => model)])].sort()
  if (models.length === 0) return null
  const dollars = (amount: number) =>
    format.number(amount, { style: 'currency', currency: 'USD', maximumFractionDigits: 4 })
  return (
    <ListCard title={t('usage.price.title')} text={t(admin ? 'usage.price.text' : 'usage.price.askAdmin')}>
      {models.map((model) => {
        const price = prices.find((price) => price.model === model)
        return (
          <li key={model} className="flex items-center gap-3 px-4 py-2.5 text-sm">
            <div className="min-w-0 flex-1">
              <p className="truncate font-mono text-xs">{model}</p>
              <p className={price ? 'text-faint text-xs' : 'text-wait text-xs'}>
                {price
                  ? t('usage.price.rates', { input: dollars(price.input), output: dollars(price.output) })
                  : t('usage.price.none')}
              </p>
            </div>
            {admin && (
              <Button
                size="sm"
                onClick={() => show((close) => <PriceSheet {...{ model, price, onSaved }} onClose={close} />)}
              >
                {t(price ? 'usage.price.change' : 'usage.price.set')}
              </Button>
            )}
          </li>
        )
      })}
    </ListCard>
  )
}
