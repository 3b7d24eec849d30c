import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { useWorkspace } from '../state/context.ts'
import { TextField } from '../ui/field.tsx'
import { useAction } from '../ui/hooks.ts'
import { FormSheet } from '../ui/sheet.tsx'

export function RenameSheet({ current, onClose }: { current: string; onClose(): void }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const [name, setName] = useState(current)
  const action = useAction(() => api.people.rename({ name }).then(onClose))
  return (
    <FormSheet
      shape="small"
      title={t('person.rename')}
      submit={t('save')}
      ready={name.trim() !== ''}
      action={action}
      onClose={onClose}
    >
      <TextField
        data-autofocus
        label={t('person.name')}
        value={name}
        onFocus={({ target }) => target.select()}
        onChange={({ target }) => setName(target.value)}
      />
    </FormSheet>
  )
}
