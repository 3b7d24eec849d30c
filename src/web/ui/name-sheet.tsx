import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { LABEL_LENGTH } from '../../protocol/names.ts'
import { TextField } from './field.tsx'
import { useAction } from './hooks.ts'
import { FormSheet } from './sheet.tsx'

export interface Naming {
  title: string
  hint?: string
  submit?: string
  current?: string
  save(name: string): Promise<unknown>
}

export function NameSheet({ title, hint, submit, current = '', save, onClose }: Naming & { onClose(): void }) {
  const { t } = useTranslation()
  const [name, setName] = useState(current)
  const action = useAction(() => save(name).then(onClose))
  return (
    <FormSheet
      shape="small"
      title={title}
      submit={submit ?? t('save')}
      ready={name.trim() !== ''}
      action={action}
      onClose={onClose}
    >
      <TextField
        data-autofocus
        label={t('person.name')}
        most={LABEL_LENGTH}
        hint={hint}
        value={name}
        onFocus={({ target }) => target.select()}
        onChange={({ target }) => setName(target.value)}
      />
    </FormSheet>
  )
}
