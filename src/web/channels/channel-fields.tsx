import { useTranslation } from 'react-i18next'
import { limits } from '../../protocol/limits.ts'
import { Choice } from '../ui/choice.tsx'
import { TextField } from '../ui/field.tsx'

export function TopicField({ topic, onChange }: { topic: string; onChange(topic: string): void }) {
  const { t } = useTranslation()
  return (
    <TextField
      label={t('channel.topic')}
      placeholder={t('channel.topicPlaceholder')}
      most={limits.topicLength}
      value={topic}
      onChange={({ target }) => onChange(target.value)}
    />
  )
}

export function PrivateField({ checked, onChange }: { checked: boolean; onChange(checked: boolean): void }) {
  const { t } = useTranslation()
  return (
    <Choice
      type="checkbox"
      title={t('channel.private')}
      hint={t('channel.privateHint')}
      checked={checked}
      onChange={({ target }) => onChange(target.checked)}
    />
  )
}
