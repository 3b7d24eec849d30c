import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Channel } from '../../protocol/model.ts'
import { useLive } from '../state/context.ts'
import { PersonAvatar } from '../ui/avatar.tsx'
import { Button } from '../ui/button.tsx'
import { Badge } from '../ui/status.tsx'

const FIRST_SHOWN = 8

export function Members({ channel }: { channel: Channel }) {
  const { t } = useTranslation()
  const [all, setAll] = useState(false)
  const members = useLive(({ people }) => people.filter(({ id }) => channel.memberIds.includes(id)))
  return (
    <>
      <ul>
        {members.slice(0, all ? undefined : FIRST_SHOWN).map(({ id, name }) => (
          <li key={id} className="flex h-8 items-center gap-2.5 text-sm">
            <PersonAvatar name={name} size="sm" />
            <span className="truncate">{name}</span>
            {id === channel.ownerId && <Badge>{t('members.owner')}</Badge>}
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
