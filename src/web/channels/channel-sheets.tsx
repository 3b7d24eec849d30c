import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { useLocation } from 'wouter'
import type { Channel } from '../../protocol/model.ts'
import { channelPath } from '../addresses.ts'
import { FolderField, useFolder } from '../folders/folder-field.tsx'
import { useMyHost, useWorkspace } from '../state/context.ts'
import { Choice } from '../ui/choice.tsx'
import { TextField, verbatim } from '../ui/field.tsx'
import { useAction } from '../ui/hooks.ts'
import { FormSheet } from '../ui/sheet.tsx'

function TopicField({ topic, onChange }: { topic: string; onChange(topic: string): void }) {
  const { t } = useTranslation()
  return (
    <TextField
      label={t('channel.topic')}
      placeholder={t('channel.topicPlaceholder')}
      value={topic}
      onChange={({ target }) => onChange(target.value)}
    />
  )
}

export function NewChannelSheet({ onClose, onCreated }: { onClose(): void; onCreated?(): void }) {
  const { t } = useTranslation()
  const { api, mirror } = useWorkspace()
  const [, navigate] = useLocation()
  const host = useMyHost()
  const [name, setName] = useState('')
  const [topic, setTopic] = useState('')
  const folder = useFolder(null)
  const action = useAction(async () => {
    const channel = await api.channels.create({ name, topic, repo: folder.path })
    await mirror.until(({ channels }) => channels.some(({ id }) => id === channel.id))
    onClose()
    onCreated?.()
    navigate(channelPath(channel.name))
  })
  return (
    <FormSheet
      title={t('channel.new')}
      subtitle={t('channel.newSubtitle')}
      submit={t('channel.create')}
      ready={name.trim() !== '' && Boolean(folder.blank || folder.path)}
      action={action}
      onClose={onClose}
    >
      <TextField
        {...verbatim}
        data-autofocus
        sign="#"
        label={t('channel.name')}
        value={name}
        onChange={({ target }) => setName(target.value)}
      />
      <TopicField topic={topic} onChange={setTopic} />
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
  const folder = useFolder(channel.repo)
  const repo = folder.path === channel.repo ? undefined : folder.path
  const action = useAction(() =>
    api.channels.update({ channel: channel.id, topic, setupCommand, keepLocal, repo }).then(onClose),
  )
  return (
    <FormSheet
      title={t('channel.settings')}
      subtitle={`#${channel.name}`}
      submit={t('save')}
      ready={Boolean(folder.path || (folder.blank && !channel.repo))}
      action={action}
      onClose={onClose}
    >
      <TopicField topic={topic} onChange={setTopic} />
      <FolderField folder={folder} hint={t('folder.shared')} />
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
    </FormSheet>
  )
}
