import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { LABEL_LENGTH } from '../../../protocol/names.ts'
import type { Invitation } from '../../../protocol/team.ts'
import { LinkView } from '../../account/link-command.tsx'
import { OnceSheet } from '../../layout/settings-rows.tsx'
import { useLive, useOthers, useWorkspace } from '../../state/context.ts'
import { Choice } from '../../ui/choice.tsx'
import { FieldGroup, TextField } from '../../ui/field.tsx'
import { useFormat } from '../../ui/format.ts'
import { useAction } from '../../ui/hooks.ts'
import { FormSheet } from '../../ui/sheet.tsx'

/** What a hub calls an owner whose login name it does not know. */
const UNNAMED = 'You'

export type Invited = Invitation & { url: string }

export function InviteSheet({ onInvited, onClose }: { onInvited(invited: Invited): void; onClose(): void }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const me = useLive((state) => state.me)
  const alone = useOthers().length === 0
  // Whoever has worked alone has had no reason to choose a name.
  const [unnamed] = useState(alone || me.name === UNNAMED)
  const [ownName, setOwnName] = useState(me.name === UNNAMED ? '' : me.name)
  const [name, setName] = useState('')
  const [role, setRole] = useState<Invitation['role']>('member')
  const action = useAction(async () => {
    if (unnamed) await api.people.rename({ name: ownName })
    onInvited(await api.people.invite({ name, role }))
  })
  return (
    <FormSheet
      shape="small"
      title={t('people.invite')}
      submit={t('people.createLink')}
      ready={name.trim() !== '' && (!unnamed || ownName.trim() !== '')}
      action={action}
      onClose={onClose}
    >
      {unnamed && (
        <TextField
          data-autofocus={ownName === '' || undefined}
          label={t('people.ownName')}
          most={LABEL_LENGTH}
          hint={t('people.ownNameHint')}
          value={ownName}
          onChange={({ target }) => setOwnName(target.value)}
        />
      )}
      <TextField
        data-autofocus
        label={t('people.inviteeName')}
        most={LABEL_LENGTH}
        value={name}
        onChange={({ target }) => setName(target.value)}
      />
      {me.role === 'owner' && (
        <FieldGroup label={t('people.role')}>
          {(['member', 'admin'] as const).map((value) => (
            <Choice
              key={value}
              name="role"
              title={t(`people.roles.${value}.title`)}
              hint={t(`people.roles.${value}.hint`)}
              checked={role === value}
              onChange={() => setRole(value)}
            />
          ))}
        </FieldGroup>
      )}
    </FormSheet>
  )
}

export function InvitationSheet({ invited: { name, url, expiresAt }, onClose }: { invited: Invited; onClose(): void }) {
  const { t } = useTranslation()
  const time = useFormat().dayAndTime(expiresAt)
  return (
    <OnceSheet title={t('people.linkTitle', { name })} text={t('people.linkText', { name, time })} onClose={onClose}>
      <LinkView url={url} />
    </OnceSheet>
  )
}
