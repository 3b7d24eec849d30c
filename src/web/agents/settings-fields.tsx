import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { limits } from '../../protocol/limits.ts'
import type { AgentSettings } from '../../protocol/model.ts'
import { billingChoices, memoryModes, type PermissionLevel, type ProviderStatus } from '../../protocol/provider.ts'
import { Choice } from '../ui/choice.tsx'
import { Disclosure } from '../ui/disclosure.tsx'
import { FieldGroup, TextArea, TextField, verbatim } from '../ui/field.tsx'
import { Note, ProblemText } from '../ui/problem.tsx'

const ASKING_LEVELS = ['sandbox', 'ask'] as const
const DECIDED_LEVELS = ['sandbox', 'read', 'edit', 'run'] as const

interface Props {
  settings: AgentSettings
  status: ProviderStatus | undefined
  onChange(change: Partial<AgentSettings>): void
}

const asksOwner = ({ permissions, unattended }: AgentSettings) =>
  permissions === 'ask' || (permissions === 'sandbox' && !unattended)

export function PermissionFields({ settings, status, onChange }: Props) {
  const { permissions } = settings
  const { t } = useTranslation()
  const enforced = (level: PermissionLevel) => status?.levels.includes(level) ?? true
  const asks = asksOwner(settings)
  const choose = (level: PermissionLevel | undefined, asks: boolean) =>
    onChange({ permissions: level, unattended: level === 'sandbox' && !asks })
  const levels = (label: string, all: readonly PermissionLevel[]) => (
    <div role="radiogroup" aria-label={label} className="border-t pt-1.5">
      {all.map((level) => (
        <Choice
          key={level}
          nested
          name="permission-level"
          title={t(level === 'ask' ? 'sandbox.eachStep.title' : `permissions.${level}.title`)}
          hint={
            <>
              {t(level === 'ask' ? 'sandbox.eachStep.hint' : `permissions.${level}.hint`)}{' '}
              {asks && level === 'sandbox' && t('sandbox.atEdge')}
            </>
          }
          checked={permissions === level}
          onChange={() => choose(level, asks)}
        />
      ))}
    </div>
  )
  const [asking, decided] = [ASKING_LEVELS.filter(enforced), DECIDED_LEVELS.filter(enforced)]
  return (
    <FieldGroup label={t('permissions.label')}>
      <Choice
        name="permission-mode"
        title={t('permissions.ask.title')}
        hint={t('permissions.ask.hint')}
        checked={asks}
        onChange={() => choose(asking[0], true)}
      >
        {asks && asking.length > 1 && levels(t('permissions.ask.title'), asking)}
      </Choice>
      <Choice
        name="permission-mode"
        title={t('permissions.decide.title')}
        hint={t(decided.length > 0 ? 'permissions.decide.hint' : 'permissions.noLevels')}
        disabled={decided.length === 0}
        checked={!asks}
        onChange={() => choose(decided[0], false)}
      >
        {!asks && levels(t('permissions.decide.title'), decided)}
      </Choice>
      {permissions === 'sandbox' && status?.noSandbox && (
        <Note tone="wait">
          <ProblemText problem={status.noSandbox} />
          <p className="text-soft text-xs">{t('sandbox.lacking')}</p>
        </Note>
      )}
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
          onChange={() => onChange({ memory })}
        />
      ))}
      {settings.memory === 'resident' && !asksOwner(settings) && (
        <p className="text-soft text-xs">{t('memory.advice', { mode: t('permissions.ask.title') })}</p>
      )}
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
