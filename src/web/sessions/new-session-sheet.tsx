import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { useLocation } from 'wouter'
import { type Project, type TerminalMode, terminalModes } from '../../protocol/village.ts'
import { sessionPath } from '../addresses.ts'
import { NoMachine } from '../agents/no-machine.tsx'
import { ProviderChoice, useProviders } from '../agents/provider-choice.tsx'
import { FolderField, useFolder } from '../folders/folder-field.tsx'
import { HostField, useHostChoice } from '../folders/host-field.tsx'
import { useWorkspace } from '../state/context.ts'
import { Choice } from '../ui/choice.tsx'
import { FieldGroup, TextArea } from '../ui/field.tsx'
import { useAction } from '../ui/hooks.ts'
import { StandingProblem } from '../ui/problem.tsx'
import { FormSheet, Sheet } from '../ui/sheet.tsx'

export function NewSessionSheet({ project, onClose }: { project?: Project; onClose(): void }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const [, navigate] = useLocation()
  const machine = useHostChoice(project?.hostId)
  const host = machine.host?.id
  const providers = useProviders({ hostId: host })
  const folder = useFolder(project && project.hostId === host ? project.path : null, { any: true, host })
  const [order, setOrder] = useState({ mode: 'ask' as TerminalMode, prompt: '', worktree: false })
  const provider = providers.chosen?.id
  const action = useAction(async () => {
    if (!folder.path || !provider) return
    const { id } = await api.sessions.create({ ...order, folder: folder.path, provider, host })
    onClose()
    navigate(sessionPath(id, 'terminal'), { state: 'started' })
  })
  if (!machine.host) {
    return (
      <Sheet title={t('session.new')} onClose={onClose}>
        <div className="overflow-y-auto p-5">
          <NoMachine />
        </div>
      </Sheet>
    )
  }
  const { name, summaries, terminals } = machine.host
  const refusal = summaries ? !terminals && 'terminalsOff' : 'summariesOff'
  return (
    <FormSheet
      title={t('session.new')}
      subtitle={t('session.newSubtitle')}
      submit={t('session.start')}
      ready={Boolean(folder.path && provider && !refusal)}
      action={action}
      onClose={onClose}
    >
      <HostField choice={machine} />
      {refusal && <StandingProblem tone="wait" problem={{ code: refusal, params: { name } }} />}
      <div className="space-y-1.5">
        <FolderField folder={folder} label={t('session.folder')} hint={order.worktree ? '' : t('session.folderHint')} />
        <Choice
          nested
          type="checkbox"
          title={t('session.worktree')}
          hint={t('session.worktreeHint')}
          checked={order.worktree}
          onChange={({ target }) => setOrder({ ...order, worktree: target.checked })}
        />
      </div>
      <FieldGroup label={t('providers.label')}>
        <ProviderChoice providers={providers} />
      </FieldGroup>
      <TextArea
        rows={2}
        label={t('session.prompt')}
        placeholder={t('session.promptHint')}
        value={order.prompt}
        onChange={({ target }) => setOrder({ ...order, prompt: target.value })}
      />
      <FieldGroup label={t('session.mode.label')}>
        {terminalModes.map((mode) => (
          <Choice
            key={mode}
            name="mode"
            title={t(`session.mode.${mode}.title`)}
            hint={t(`session.mode.${mode}.hint`)}
            checked={order.mode === mode}
            onChange={() => setOrder({ ...order, mode })}
          />
        ))}
      </FieldGroup>
    </FormSheet>
  )
}
