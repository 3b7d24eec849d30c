import { Crown, LogOut, UserMinus } from 'lucide-react'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Channel, Person } from '../../../protocol/model.ts'
import { useSignedInAgain } from '../../account/use-signed-in-again.ts'
import { useLive, useRights, useWorkspace } from '../../state/context.ts'
import { PersonAvatar } from '../../ui/avatar.tsx'
import { Button, IconButton } from '../../ui/button.tsx'
import { Badge } from '../../ui/status.tsx'
import { useConfirm } from '../../ui/use-confirm.tsx'

const FIRST_SHOWN = 8

function Removal({ channel, person: { id, name } }: { channel: Channel; person: Person }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const [confirm, may] = [useConfirm(), useRights(channel.id)]
  const self = useLive(({ me }) => me.id === id)
  const owns = id === channel.ownerId
  if (self ? owns && channel.memberIds.length === 1 : owns || !may.manage) return null
  const kind = self ? 'leave' : 'remove'
  const text = t(self && channel.private ? 'people.leavePrivate' : `people.${kind}Text`)
  const ask = () =>
    confirm({
      title: t(`people.${kind}Title`, { name, channel: channel.name }),
      text: owns ? `${text} ${t('people.leaveOwned')}` : text,
      submit: t(`people.${kind}`),
      danger: true,
      act: (stopRuns) => api.channels.removeMember({ channel: channel.id, person: id, stopRuns }),
    })
  return (
    <IconButton
      label={self ? t('people.leave') : t('people.removeNamed', { name })}
      icon={self ? LogOut : UserMinus}
      className="-mx-1.5 [&_.lucide]:size-3.5"
      onClick={ask}
    />
  )
}

function HandOver({ channel, person: { id, name } }: { channel: Channel; person: Person }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const [confirm, may] = [useConfirm(), useRights(channel.id)]
  if (!may.manage) return null
  const ask = () =>
    confirm({
      title: t('people.handOverTitle', { name, channel: channel.name }),
      text: t('people.handOverText'),
      submit: t('people.handOver'),
      act: () => api.channels.update({ channel: channel.id, owner: id }),
    })
  return (
    <IconButton
      label={t('people.handOverNamed', { name })}
      icon={Crown}
      className="-mx-1 [&_.lucide]:size-3.5"
      onClick={ask}
    />
  )
}

function LockedOut({ channel, person }: { channel: Channel; person: Person }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const confirm = useConfirm()
  const { id, name } = person
  const again = useSignedInAgain(person)
  if (!again) return null
  const ask = () =>
    confirm({
      title: t('recovery.letInTitle', { name, channel: channel.name }),
      text: t('recovery.letInText', { name, ...again }),
      submit: t('recovery.letIn'),
      act: () => api.channels.addMember({ channel: channel.id, person: id }),
    })
  return (
    <li className="flex min-h-8 items-center gap-2.5 text-sm">
      <PersonAvatar name={name} size="sm" />
      <span className="flex-1 truncate text-faint">{name}</span>
      <Button size="sm" aria-label={t('recovery.letInNamed', { name })} onClick={ask}>
        {t('recovery.letIn')}
      </Button>
      <Removal channel={channel} person={person} />
    </li>
  )
}

export function Members({ channel }: { channel: Channel }) {
  const { t } = useTranslation()
  const [all, setAll] = useState(false)
  const members = useLive(({ people }) =>
    people.filter(({ id, revoked }) => !revoked && channel.memberIds.includes(id)),
  )
  const lockedOut = useLive(({ people }) =>
    people.filter(({ id }) => channel.private && channel.lockedOutIds.includes(id)),
  )
  return (
    <>
      <ul>
        {lockedOut.map((person) => (
          <LockedOut key={person.id} channel={channel} person={person} />
        ))}
        {members.slice(0, all ? undefined : FIRST_SHOWN).map((person) => (
          <li key={person.id} className="flex min-h-8 items-center gap-2.5 text-sm">
            <PersonAvatar name={person.name} size="sm" />
            <span className="flex-1 truncate">{person.name}</span>
            {person.id === channel.ownerId ? (
              <Badge>{t('members.owner')}</Badge>
            ) : (
              <HandOver channel={channel} person={person} />
            )}
            <Removal channel={channel} person={person} />
          </li>
        ))}
      </ul>
      {!all && members.length > FIRST_SHOWN && (
        <Button size="sm" variant="ghost" className="-ml-2.5" onClick={() => setAll(true)}>
          {t('members.showAll', { total: members.length })}
        </Button>
      )}
    </>
  )
}
