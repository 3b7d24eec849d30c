import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { useLocation } from 'wouter'
import { type Project, type TerminalMode, terminalModes } from '../../protocol/village.ts'
import { sessionPath } from '../addresses.ts'
import { NoMachine } from '../agents/no-machine.tsx'
import { ProviderChoice, useProviders } from '../agents/provider-choice.tsx'
import { FolderField } from '../folders/folder-field.tsx'
import { HostField, useHostChoice } from '../folders/host-field.tsx'
import { useLive, useWorkspace } from '../state/context.ts'
import { save } from '../state/saved.ts'
import { Choice } from '../ui/choice.tsx'
import { FieldGroup, TextArea } from '../ui/field.tsx'
import { useAction } from '../ui/hooks.ts'
import { StandingProblem } from '../ui/problem.tsx'
import { FormSheet, Sheet } from '../ui/sheet.tsx'
import { useSessionFolder } from './use-session-folder.ts'

/** The prompt stays until its session has started, however the sheet is closed. */
const DRAFT = 'thorp.draft.new-session'

/** The reader's project that had a session last. */
const useLatestProject = (spaceId: string | undefined) =>
  useLive(({ projects, buddies, me }) => {
    const own = projects.filter((project) => project.ownerId === me.id && (!spaceId || project.spaceId === spaceId))
    const used = buddies.flatMap(({ projectId, hidden }) => (!hidden && own.find(({ id }) => id === projectId)) || [])
    return used.at(-1) ?? (spaceId ? own.at(-1) : undefined)
  })

interface Props {
  project?: Project
  spaceId?: string | null
  onClose(): void
}

export function NewSessionSheet({ project: chosen, spaceId, onClose }: Props) {
  const { t } = useTranslation()
  const { api, mirror } = useWorkspace()
  const [, navigate] = useLocation()
  const space = useLive(({ spaces }) => spaces.find(({ id }) => id === spaceId))
  const [project] = useState([chosen, useLatestProject(space?.id)].find(Boolean))
  const machine = useHostChoice(project?.hostId)
  const host = machine.host?.id
  const providers = useProviders({ hostId: host })
  const folder = useSessionFolder(project && project.hostId === host ? project.path : null, host)
  const [order, setOrder] = useState({
    mode: 'ask' as TerminalMode,
    prompt: localStorage.getItem(DRAFT) ?? '',
    worktree: false,
  })
  const provider = providers.chosen?.id
  const action = useAction(async () => {
    if (!folder.path || !provider) return
    const { id, projectId } = await api.sessions.create({ ...order, folder: folder.path, provider, host })
    save(DRAFT, false)
    onClose()
    navigate(sessionPath(id, 'terminal'), { state: 'started' })
    const placed = mirror.store.getState().projects.some(({ id, spaceId }) => id === projectId && spaceId)
    if (space && !placed) await api.projects.update({ id: projectId, space: space.id })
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
      subtitle={space ? t('session.newInSpace', { name: space.name }) : t('session.newSubtitle')}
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
        data-saved
        onChange={({ target }) => {
          save(DRAFT, target.value)
          setOrder({ ...order, prompt: target.value })
        }}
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
