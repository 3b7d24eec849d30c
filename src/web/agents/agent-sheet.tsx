import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { freeHandle } from '../../protocol/mentions.ts'
import type { Agent, AgentSettings, Channel } from '../../protocol/model.ts'
import { normalName } from '../../protocol/text.ts'
import { FolderField, useFolder } from '../folders/folder-field.tsx'
import { useHandles, useWorkspace } from '../state/context.ts'
import { FieldGroup, TextField, verbatim } from '../ui/field.tsx'
import { useAction } from '../ui/hooks.ts'
import { ProblemText } from '../ui/problem.tsx'
import { FormSheet } from '../ui/sheet.tsx'
import { ProviderChoice, useProviders } from './provider-choice.tsx'
import { MemoryFields, OptionalFields, PermissionFields } from './settings-fields.tsx'

const DEFAULTS: AgentSettings = {
  permissions: 'ask',
  memory: 'fresh',
  model: null,
  instructions: null,
  billing: 'auto',
}

/** Adds an agent to a channel or, given one, edits its settings. */
export function AgentSheet({ channel, agent, onClose }: { channel: Channel; agent?: Agent; onClose(): void }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const providers = useProviders(agent?.provider)
  const status = providers.chosen
  const folder = useFolder(channel.repo)
  const [settings, setSettings] = useState<AgentSettings>(agent ?? DEFAULTS)
  const [typedHandle, setTypedHandle] = useState<string>()
  // The handles at opening, so that this sheet's own addition does not change its proposal.
  const [taken] = useState(useHandles())
  const handle = typedHandle ?? (status ? freeHandle(status.id, taken) : '')
  const clash = taken.includes(normalName(handle))

  const action = useAction(async () => {
    const { permissions, memory, model, instructions, billing } = settings
    const values = { channel: channel.id, permissions, memory, model, instructions, billing }
    if (folder.path && folder.path !== channel.repo)
      await api.channels.update({ channel: channel.id, repo: folder.path })
    if (agent) await api.agents.update({ ...values, handle: agent.handle })
    else if (status) await api.agents.add({ ...values, handle, provider: status.id })
    onClose()
  })
  const complete = status && folder.path && handle.trim() && !clash && status.levels.includes(settings.permissions)
  const fields = {
    settings,
    status,
    onChange: (change: Partial<AgentSettings>) => setSettings({ ...settings, ...change }),
  }

  return (
    <FormSheet
      title={agent ? t('agent.settings', { handle: agent.handle }) : t('agent.addTitle')}
      subtitle={t(agent ? 'agent.editSubtitle' : 'agent.addSubtitle', { channel: channel.name })}
      submit={agent ? t('save') : t('agent.submit')}
      ready={Boolean(agent || complete)}
      action={action}
      onClose={onClose}
    >
      {!agent && (
        <FieldGroup label={t('providers.label')}>
          <ProviderChoice providers={providers} />
        </FieldGroup>
      )}
      {!agent && providers.host && (
        <>
          <TextField
            {...verbatim}
            sign="@"
            label={t('agent.handle')}
            hint={t('agent.handleHint')}
            error={
              clash && (
                <ProblemText
                  problem={{
                    code: 'handleTaken',
                    params: { handle: normalName(handle), free: freeHandle(normalName(handle), taken) },
                  }}
                />
              )
            }
            value={handle}
            onChange={({ target }) => setTypedHandle(target.value)}
          />
          <FolderField folder={folder} hint={t('folder.shared')} />
        </>
      )}
      {(agent || providers.host) && (
        <>
          <PermissionFields {...fields} />
          <MemoryFields {...fields} />
          <OptionalFields {...fields} />
        </>
      )}
    </FormSheet>
  )
}
