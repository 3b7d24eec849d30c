import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { useLocation } from 'wouter'
import { limits } from '../../protocol/limits.ts'
import { CHANNEL_NAME } from '../../protocol/names.ts'
import { normalChannelName } from '../../protocol/text.ts'
import { channelPath } from '../addresses.ts'
import { FolderField, useFolder } from '../folders/folder-field.tsx'
import { HostField, useHostChoice } from '../folders/host-field.tsx'
import { ProposalFields, useProposal } from '../folders/proposal-fields.tsx'
import { useWorkspace } from '../state/context.ts'
import { Choice } from '../ui/choice.tsx'
import { FieldGroup, TextField, verbatim } from '../ui/field.tsx'
import { useAction } from '../ui/hooks.ts'
import { FormSheet } from '../ui/sheet.tsx'
import { PrivateField, TopicField } from './channel-fields.tsx'
import { channelNameFor } from './channel-name.ts'

export function NewChannelSheet({ onClose }: { onClose(): void }) {
  const { t } = useTranslation()
  const { api, mirror } = useWorkspace()
  const [, navigate] = useLocation()
  const machine = useHostChoice()
  const host = machine.host?.id
  const [room, setRoom] = useState(false)
  const folder = useFolder(null, { host })
  const proposal = useProposal(folder)
  const [entered, setName] = useState('')
  const proposed = folder.path ? channelNameFor(folder.path) : ''
  const name = entered || proposed
  const [topic, setTopic] = useState('')
  const [hidden, setHidden] = useState(false)
  const typed = normalChannelName(name)
  const valid = CHANNEL_NAME.test(typed)
  const action = useAction(async () => {
    await proposal.save()
    const channel = await api.channels.create({
      ...proposal.values,
      name,
      topic,
      private: hidden,
      repo: folder.path,
      room,
      host,
    })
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
        placeholder={proposed}
        hint={host && t('channel.nameHint')}
        value={entered}
        onChange={({ target }) => setName(target.value)}
      />
      <HostField choice={machine} />
      {host && <FolderField folder={folder} hint={t('folder.optional')} />}
      <ProposalFields proposal={proposal} />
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
      <TopicField topic={topic} onChange={setTopic} />
      <PrivateField checked={hidden} onChange={setHidden} />
    </FormSheet>
  )
}
