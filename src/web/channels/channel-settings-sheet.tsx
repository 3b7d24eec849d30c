import { Archive, ArchiveRestore } from 'lucide-react'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Channel } from '../../protocol/model.ts'
import { FolderField, useFolder } from '../folders/folder-field.tsx'
import { HostField, useHostChoice } from '../folders/host-field.tsx'
import { ProposalFields, useProposal } from '../folders/proposal-fields.tsx'
import { BudgetField, ExchangeFields, useLimits } from '../rooms/limit-fields.tsx'
import { useRights, useWorkspace } from '../state/context.ts'
import { Button } from '../ui/button.tsx'
import { changed } from '../ui/changed.ts'
import { Choice } from '../ui/choice.tsx'
import { Disclosure } from '../ui/disclosure.tsx'
import { TextField, verbatim } from '../ui/field.tsx'
import { useStoppingAction } from '../ui/hooks.ts'
import { FormSheet } from '../ui/sheet.tsx'
import { BranchFields, useBranchSettings } from './branch-fields.tsx'
import { PrivateField, TopicField } from './channel-fields.tsx'
import { SandboxFields, useSandboxLists } from './sandbox-fields.tsx'
import { useArchiving } from './use-archiving.ts'

export function ChannelSettingsSheet({ channel, onClose }: { channel: Channel; onClose(): void }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const [topic, setTopic] = useState(channel.topic)
  const [setupCommand, setSetupCommand] = useState(channel.setupCommand ?? '')
  const [devCommand, setDevCommand] = useState(channel.devCommand ?? '')
  const [checkCommand, setCheckCommand] = useState(channel.checkCommand ?? '')
  const [keepLocal, setKeepLocal] = useState(channel.keepLocal)
  const machine = useHostChoice()
  const host = machine.host?.id
  const folder = useFolder(channel.repo, { host })
  const proposal = useProposal(folder, { ...channel, setupCommand, checkCommand })
  const roomLimits = useLimits(channel)
  const branches = useBranchSettings(channel)
  const sandbox = useSandboxLists(channel)
  const [hidden, setHidden] = useState(channel.private)
  const may = useRights(channel.id)
  const archive = useArchiving()
  const repo = folder.path === channel.repo ? undefined : folder.path
  const moves = Boolean(repo && channel.repo)
  const action = useStoppingAction(async (stopRuns) => {
    await proposal.save()
    const values = {
      ...roomLimits.values,
      ...sandbox.values,
      ...branches.values,
      topic,
      setupCommand: setupCommand || null,
      devCommand: devCommand || null,
      checkCommand: checkCommand || null,
      ...(may.manage && proposal.values),
      keepLocal,
      private: hidden,
    }
    const move = repo && { repo, host }
    return api.channels.update({ channel: channel.id, ...changed(channel, values), ...move, stopRuns }).then(onClose)
  })
  const warnings = [moves && t('folder.moveWarning'), channel.private && !hidden && t('channel.publicWarning')]
  return (
    <FormSheet
      title={t('channel.settings')}
      subtitle={`#${channel.name}`}
      submit={t(moves ? 'folder.move' : 'save')}
      warning={warnings.filter(Boolean).join(' ')}
      aside={
        may.manage && (
          <Button
            variant="ghost"
            icon={channel.archived ? ArchiveRestore : Archive}
            className="px-2.5!"
            onClick={() => archive(channel)}
          >
            {t(channel.archived ? 'channel.unarchive.label' : 'channel.archive.label')}
          </Button>
        )
      }
      ready={Boolean(folder.path || (folder.blank && !channel.repo))}
      action={action}
      onClose={onClose}
    >
      <TopicField topic={topic} onChange={setTopic} />
      {may.manage && (
        <>
          <PrivateField checked={hidden} onChange={setHidden} />
          {channel.room && <BudgetField limits={roomLimits} />}
          {channel.room && <ExchangeFields limits={roomLimits} />}
          {folder.entry && <HostField choice={machine} />}
          {host && <FolderField folder={folder} hint={t('folder.shared')} />}
          <ProposalFields proposal={proposal} />
          <TextField
            {...verbatim}
            label={t('channel.setup')}
            hint={t('channel.setupHint')}
            className="font-mono"
            value={setupCommand}
            onChange={({ target }) => setSetupCommand(target.value)}
          />
          <TextField
            {...verbatim}
            label={t('taskCheck.command')}
            hint={t('taskCheck.commandHint')}
            className="font-mono"
            value={checkCommand}
            onChange={({ target }) => setCheckCommand(target.value)}
          />
          <TextField
            {...verbatim}
            label={t('devApp.command')}
            hint={t('devApp.commandHint')}
            className="font-mono"
            value={devCommand}
            onChange={({ target }) => setDevCommand(target.value)}
          />
          <Choice
            type="checkbox"
            title={t('channel.keepLocal')}
            hint={t('channel.keepLocalHint')}
            checked={keepLocal}
            onChange={({ target }) => setKeepLocal(target.checked)}
          />
          <BranchFields settings={branches} />
          <SandboxFields lists={sandbox} />
          {!channel.room && (
            <Disclosure label={t('room.limits')} open={false}>
              <ExchangeFields limits={roomLimits} />
            </Disclosure>
          )}
        </>
      )}
    </FormSheet>
  )
}
