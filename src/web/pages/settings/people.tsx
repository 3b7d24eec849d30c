import { Ellipsis, Link2, Mail, Plus, Shield, User, UserX } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { Person } from '../../../protocol/model.ts'
import { grantableRoles, type Invitation } from '../../../protocol/team.ts'
import { useSignedInAgain } from '../../account/use-signed-in-again.ts'
import { Group, Item, oversees, useFetched, useRevocation } from '../../layout/settings-rows.tsx'
import { useLive, useWorkspace } from '../../state/context.ts'
import { PersonAvatar } from '../../ui/avatar.tsx'
import { Button, IconButton } from '../../ui/button.tsx'
import { firstClick } from '../../ui/first-click.ts'
import { useFormat } from '../../ui/format.ts'
import { useAction } from '../../ui/hooks.ts'
import { Menu } from '../../ui/menu.tsx'
import { useOverlay } from '../../ui/overlay.tsx'
import { ProblemNote } from '../../ui/problem.tsx'
import { Badge } from '../../ui/status.tsx'
import { useProblemToast } from '../../ui/toast.tsx'
import { useConfirm } from '../../ui/use-confirm.tsx'
import { InvitationSheet, type Invited, InviteSheet } from './invite-sheet.tsx'

function PersonItem({ person, onInvited }: { person: Person; onInvited(invited: Invited): void }) {
  const { id, name, role } = person
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const [toast, revoke, confirm] = [useProblemToast(), useRevocation(), useConfirm()]
  const me = useLive((state) => state.me)
  const machines = useLive(({ hosts }) => hosts.filter(({ ownerId }) => ownerId === id).map(({ name }) => name))
  const setRole = useAction((role: Invitation['role']) => api.people.setRole({ person: id, role }), toast)
  const lastAgain = useSignedInAgain(person)
  const again = () =>
    confirm({
      title: t('people.againTitle', { name }),
      text: t('people.againText', { name }),
      submit: t('people.createLink'),
      act: () => api.people.invite({ name, role: role === 'admin' ? role : 'member', again: true }).then(onInvited),
    })
  const items = [
    machines.length === 0 && {
      icon: Link2,
      label: t('people.again'),
      hint: t('people.againHint'),
      onPick: again,
    },
    {
      icon: UserX,
      label: t('settings.revoke'),
      danger: true,
      onPick: () =>
        revoke({ name, text: t('people.revokeText'), act: (stopRuns) => api.people.revoke({ person: id, stopRuns }) }),
    },
  ]
  const roles = grantableRoles.map((value) => ({
    icon: value === 'admin' ? Shield : User,
    label: t(`people.roles.${value}.title`),
    checked: value === role,
    onPick: () => value !== role && setRole.run(value),
  }))
  return (
    <Item
      art={<PersonAvatar name={name} />}
      title={name}
      badge={id === me.id && <Badge tone="good">{t('people.you')}</Badge>}
      hint={[t(`people.roles.${role}.title`), ...machines, lastAgain && t('recovery.again', lastAgain)]
        .filter(Boolean)
        .join(' · ')}
    >
      {oversees(me.role, role) && (
        <Menu
          align="end"
          trigger={<IconButton label={t('people.menu', { name })} icon={Ellipsis} />}
          items={items.filter((item) => item !== false)}
          options={me.role === 'owner' ? { label: t('people.role'), items: roles } : undefined}
        />
      )}
    </Item>
  )
}

export function People() {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const [format, show] = [useFormat(), useOverlay()]
  const people = useLive((state) => state.people.filter(({ revoked }) => !revoked))
  const invites = useLive(({ me }) => oversees(me.role, 'member'))
  const {
    value: invitations = [],
    problem,
    reload,
  } = useFetched(async () => (invites ? api.people.invitations() : []), people.map(({ id, role }) => id + role).join())
  const withdraw = useAction((id: string) => api.people.withdraw({ id }).finally(reload), useProblemToast())
  function onInvited(invited: Invited) {
    reload()
    show((close) => <InvitationSheet invited={invited} onClose={close} />)
  }
  const invite = () => show((close) => <InviteSheet onInvited={onInvited} onClose={close} />)
  return (
    <>
      <Group
        title={t('people.title')}
        text={t(people.length > 1 ? 'people.text' : 'people.alone')}
        action={
          invites && (
            <Button size="sm" variant="primary" icon={Plus} onClick={invite}>
              {t('people.invite')}
            </Button>
          )
        }
      >
        {people.map((person) => (
          <PersonItem key={person.id} person={person} onInvited={onInvited} />
        ))}
      </Group>
      {problem && <ProblemNote problem={problem} />}
      {invitations.length > 0 && (
        <Group title={t('people.invitations')}>
          {invitations.map(({ id, name, role, expiresAt }) => (
            <Item
              key={id}
              art={<Mail />}
              title={name}
              hint={`${t(`people.roles.${role}.title`)} · ${t('people.until', { time: format.dayAndTime(expiresAt) })}`}
            >
              <Button
                size="sm"
                aria-label={t('people.withdrawNamed', { name })}
                // By the second half of a double click, the next invitation may have taken this one's place.
                onClick={firstClick(() => withdraw.run(id))}
              >
                {t('people.withdraw')}
              </Button>
            </Item>
          ))}
        </Group>
      )}
    </>
  )
}
