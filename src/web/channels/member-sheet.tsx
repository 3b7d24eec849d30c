import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { Link } from 'wouter'
import { settingsPath } from '../addresses.ts'
import { useChannel, useLive, useWorkspace } from '../state/context.ts'
import { PersonAvatar } from '../ui/avatar.tsx'
import { Button } from '../ui/button.tsx'
import { TextField } from '../ui/field.tsx'
import { useAction } from '../ui/hooks.ts'
import { folded } from '../ui/match.ts'
import { ProblemNote } from '../ui/problem.tsx'
import { Sheet } from '../ui/sheet.tsx'

export function MemberSheet({ channelId, onClose }: { channelId: string; onClose(): void }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const channel = useChannel(channelId)
  const [filter, setFilter] = useState('')
  // Those who were not members at first, so that a row stays where it is once its person is added.
  const [members] = useState(channel?.memberIds ?? [])
  const others = useLive(({ people }) => people.filter(({ id, revoked }) => !revoked && !members.includes(id)))
  const invites = useLive(({ me }) => me.role !== 'member')
  const shown = others.filter(({ name }) => folded(name).includes(folded(filter)))
  const add = useAction((person: string) => api.channels.addMember({ channel: channelId, person }))
  return (
    <Sheet
      shape="small"
      title={t('members.addTitle')}
      subtitle={t('members.addText', { name: channel?.name ?? '' })}
      onClose={onClose}
    >
      <div className="space-y-3 overflow-y-auto p-5">
        {others.length > 0 && (
          <TextField
            data-autofocus
            label={t('person.name')}
            value={filter}
            onChange={({ target }) => setFilter(target.value)}
          />
        )}
        {add.problem && <ProblemNote problem={add.problem} />}
        {shown.length === 0 && (
          <p className="text-faint text-sm">{t(others.length > 0 ? 'members.noMatch' : 'members.all')}</p>
        )}
        <ul className="empty:hidden">
          {shown.map(({ id, name }) => (
            <li key={id} className="flex min-h-10 items-center gap-2.5 text-sm">
              <PersonAvatar name={name} size="sm" />
              <span className="flex-1 truncate font-medium">{name}</span>
              {channel?.memberIds.includes(id) ? (
                <span className="text-faint">{t('members.added')}</span>
              ) : (
                <Button size="sm" aria-label={t('members.addNamed', { name })} onClick={() => add.run(id)}>
                  {t('rail.add')}
                </Button>
              )}
            </li>
          ))}
        </ul>
        {invites && (
          <Link
            href={settingsPath('people')}
            className="block w-fit rounded font-medium text-accent text-sm hover:underline"
            onClick={onClose}
          >
            {t('people.inviteMore')}
          </Link>
        )}
      </div>
    </Sheet>
  )
}
