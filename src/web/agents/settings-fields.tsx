import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { limits } from '../../protocol/limits.ts'
import type { AgentSettings } from '../../protocol/model.ts'
import { billingChoices, memoryModes, type PermissionLevel, type ProviderStatus } from '../../protocol/provider.ts'
import { Choice } from '../ui/choice.tsx'
import { Disclosure } from '../ui/disclosure.tsx'
import { FieldGroup, TextArea, TextField, verbatim } from '../ui/field.tsx'

const DECIDED_LEVELS = ['read', 'edit', 'run'] as const

interface Props {
  settings: AgentSettings
  status: ProviderStatus | undefined
  onChange(change: Partial<AgentSettings>): void
}

export function PermissionFields({ settings: { permissions }, status, onChange }: Props) {
  const { t } = useTranslation()
  const enforced = (level: PermissionLevel) => status?.levels.includes(level) ?? true
  const safest = DECIDED_LEVELS.find(enforced)
  const option = (level: PermissionLevel) => ({
    title: t(`permissions.${level}.title`),
    hint: enforced(level) ? t(`permissions.${level}.hint`) : t('permissions.unenforced', { name: status?.name ?? '' }),
    disabled: !enforced(level),
    checked: permissions === level,
    onChange: () => onChange({ permissions: level }),
  })
  return (
    <FieldGroup label={t('permissions.label')}>
      <Choice name="permission-mode" {...option('ask')} />
      <Choice
        name="permission-mode"
        title={t('permissions.decide.title')}
        hint={safest ? t('permissions.decide.hint') : t('permissions.noLevels')}
        disabled={!safest}
        checked={permissions !== 'ask'}
        onChange={() => onChange({ permissions: safest })}
      >
        {permissions !== 'ask' && (
          <div role="radiogroup" aria-label={t('permissions.decide.title')} className="border-t pt-1.5">
            {DECIDED_LEVELS.map((level) => (
              <Choice key={level} nested name="permission-level" {...option(level)} />
            ))}
          </div>
        )}
      </Choice>
    </FieldGroup>
  )
}

export function MemoryFields({ settings, onChange }: Props) {
  const { t } = useTranslation()
  return (
    <FieldGroup label={t('memory.label')}>
      {memoryModes.map((memory) => (
        <Choice
          key={memory}
          name="memory"
          title={t(`memory.${memory}.title`)}
          hint={t(`memory.${memory}.hint`)}
          checked={settings.memory === memory}
          onChange={() => onChange({ memory, ...(memory === 'resident' && { permissions: 'ask' }) })}
        />
      ))}
    </FieldGroup>
  )
}

export function OptionalFields({ settings, status, onChange }: Props) {
  const { t } = useTranslation()
  const [used] = useState(Boolean(settings.model || settings.instructions || settings.billing !== 'auto'))
  const hasBoth = status?.billing.includes('subscription') && status.billing.includes('key')
  return (
    <Disclosure label={t('agent.optional')} open={used}>
      <TextField
        {...verbatim}
        label={t('agent.model')}
        hint={t('agent.modelHint')}
        value={settings.model ?? ''}
        onChange={({ target }) => onChange({ model: target.value })}
      />
      <TextArea
        label={t('agent.instructions')}
        most={limits.instructionsLength}
        hint={t('agent.instructionsHint')}
        value={settings.instructions ?? ''}
        onChange={({ target }) => onChange({ instructions: target.value })}
      />
      {/* An agent set to a key that has since gone must still be able to leave that setting. */}
      {(hasBoth || settings.billing === 'key') && (
        <FieldGroup label={t('billing.label')}>
          {billingChoices.map((billing) => (
            <Choice
              key={billing}
              name="billing"
              title={t(`billing.choice.${billing}.title`)}
              hint={t(`billing.choice.${billing}.hint`)}
              checked={settings.billing === billing}
              onChange={() => onChange({ billing })}
            />
          ))}
        </FieldGroup>
      )}
    </Disclosure>
  )
}
