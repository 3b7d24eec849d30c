import { Archive, ArchiveRestore } from 'lucide-react'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { useLocation } from 'wouter'
import { limits } from '../../protocol/limits.ts'
import type { Channel } from '../../protocol/model.ts'
import { CHANNEL_NAME } from '../../protocol/names.ts'
import { normalChannelName } from '../../protocol/text.ts'
import { channelPath } from '../addresses.ts'
import { FolderField, useFolder } from '../folders/folder-field.tsx'
import { HostField, useHostChoice } from '../folders/host-field.tsx'
import { BudgetField, ExchangeFields, useLimits } from '../rooms/limit-fields.tsx'
import { useRights, useWorkspace } from '../state/context.ts'
import { Button } from '../ui/button.tsx'
import { Choice } from '../ui/choice.tsx'
import { Disclosure } from '../ui/disclosure.tsx'
import { FieldGroup, TextField, verbatim } from '../ui/field.tsx'
import { useAction, useStoppingAction } from '../ui/hooks.ts'
import { FormSheet } from '../ui/sheet.tsx'
import { useArchiving } from './use-archiving.ts'

function TopicField({ topic, onChange }: { topic: string; onChange(topic: string): void }) {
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

function PrivateField({ checked, onChange }: { checked: boolean; onChange(checked: boolean): void }) {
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

export function NewChannelSheet({ onClose }: { onClose(): void }) {
  const { t } = useTranslation()
  const { api, mirror } = useWorkspace()
  const [, navigate] = useLocation()
  const machine = useHostChoice()
  const host = machine.host?.id
  const [room, setRoom] = useState(false)
  const [name, setName] = useState('')
  const [topic, setTopic] = useState('')
  const [hidden, setHidden] = useState(false)
  const typed = normalChannelName(name)
  const valid = CHANNEL_NAME.test(typed)
  const folder = useFolder(null, { host })
  const action = useAction(async () => {
    const channel = await api.channels.create({ name, topic, private: hidden, repo: folder.path, room, host })
    await mirror.until(({ channels }) => channels.some(({ id }) => id === channel.id))
    onClose()
    navigate(channelPath(channel.name))
  })
  return (
    <FormSheet
      title={t('channel.new')}
      subtitle={t('channel.newSubtitle')}
      submit={t('channel.create')}
      ready={valid && Boolean(folder.blank || folder.path)}
      action={action}
      onClose={onClose}
    >
      <TextField
        {...verbatim}
        data-autofocus
        sign="#"
        label={t('channel.name')}
        most={limits.channelNameLength}
        error={typed !== '' && !valid && t('invalid.channelName')}
        value={name}
        onChange={({ target }) => setName(target.value)}
      />
      <TopicField topic={topic} onChange={setTopic} />
      <FieldGroup label={t('room.kind')}>
        {(['channel', 'room'] as const).map((kind) => (
          <Choice
            key={kind}
            name="kind"
            title={t(`room.kinds.${kind}.title`)}
            hint={t(`room.kinds.${kind}.hint`)}
            checked={room === (kind === 'room')}
            onChange={() => setRoom(kind === 'room')}
          />
        ))}
      </FieldGroup>
      <PrivateField checked={hidden} onChange={setHidden} />
      <HostField choice={machine} />
      {host && <FolderField folder={folder} hint={t('folder.optional')} />}
    </FormSheet>
  )
}

export function ChannelSettingsSheet({ channel, onClose }: { channel: Channel; onClose(): void }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const [topic, setTopic] = useState(channel.topic)
  const [setupCommand, setSetupCommand] = useState(channel.setupCommand ?? '')
  const [keepLocal, setKeepLocal] = useState(channel.keepLocal)
  const machine = useHostChoice()
  const host = machine.host?.id
  const folder = useFolder(channel.repo, { host })
  const roomLimits = useLimits(channel)
  const [hidden, setHidden] = useState(channel.private)
  const may = useRights(channel.id)
  const archive = useArchiving()
  const repo = folder.path === channel.repo ? undefined : folder.path
  const moves = Boolean(repo && channel.repo)
  const action = useStoppingAction((stopRuns) => {
    const owners = may.manage && {
      ...roomLimits.values,
      setupCommand,
      keepLocal,
      repo,
      host,
      private: hidden,
      stopRuns,
    }
    return api.channels.update({ channel: channel.id, topic, ...owners }).then(onClose)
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
          <TextField
            {...verbatim}
            label={t('channel.setup')}
            hint={t('channel.setupHint')}
            className="font-mono"
            value={setupCommand}
            onChange={({ target }) => setSetupCommand(target.value)}
          />
          <Choice
            type="checkbox"
            title={t('channel.keepLocal')}
            hint={t('channel.keepLocalHint')}
            checked={keepLocal}
            onChange={({ target }) => setKeepLocal(target.checked)}
          />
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
