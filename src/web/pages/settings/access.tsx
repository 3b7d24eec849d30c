import { KeyRound, LogOut, Monitor, Plus, Smartphone } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { Device } from '../../../protocol/team.ts'
import { OwnLink, Secret } from '../../account/link-command.tsx'
import { Group, Item, Nothing, OnceSheet, RevokeButton, useFetched } from '../../layout/settings-rows.tsx'
import { useLive, useWorkspace } from '../../state/context.ts'
import { Button } from '../../ui/button.tsx'
import { useFormat } from '../../ui/format.ts'
import { useOverlay } from '../../ui/overlay.tsx'
import { ProblemNote } from '../../ui/problem.tsx'
import { Badge } from '../../ui/status.tsx'
import { useConfirm } from '../../ui/use-confirm.tsx'
import { useNaming } from '../../ui/use-naming.tsx'
import { Recovery } from './recovery.tsx'

function DeviceItem({ device, onRevoked }: { device: Device; onRevoked(): void }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const [format, confirm] = [useFormat(), useConfirm()]
  const { id, kind, name, current, createdAt, usedAt } = device
  const Icon = kind === 'token' ? KeyRound : /iPhone|iPad|Android/.test(name) ? Smartphone : Monitor
  const signOut = () =>
    confirm({
      title: t('devices.signOutTitle'),
      text: t('devices.signOutText'),
      submit: t('devices.signOut'),
      act: () => api.devices.revoke({}),
    })
  return (
    <Item
      art={<Icon />}
      title={name}
      badge={current && <Badge tone="good">{t('devices.current')}</Badge>}
      hint={t('devices.used', { since: format.dayAndTime(createdAt), day: format.day(usedAt) })}
    >
      {current ? (
        <Button size="sm" icon={LogOut} onClick={signOut}>
          {t('devices.signOut')}
        </Button>
      ) : (
        <RevokeButton
          name={name}
          text={t(kind === 'token' ? 'tokens.revokeText' : 'devices.revokeText')}
          act={() => api.devices.revoke({ id }).then(onRevoked)}
        />
      )}
    </Item>
  )
}

/** The reader's own browsers and tokens. A machine's token is revoked with the machine, on that one's tab. */
export function Access() {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const [show, askName] = [useOverlay(), useNaming()]
  const { value: devices, problem, reload } = useFetched(() => api.devices.list())
  // Nobody can sign the owner in again.
  const recovers = useLive(({ me }) => me.role !== 'owner')
  // The banner that tells of being signed in again leads here.
  const recoveryFirst = useLive(({ me }) => me.signedInAgain !== null)
  const recovery = recovers && <Recovery onDevicesEnded={reload} />
  const items = (kind: Device['kind']) =>
    devices
      ?.filter((device) => device.kind === kind && !device.hostId)
      .sort((a, b) => Number(b.current) - Number(a.current) || b.createdAt - a.createdAt)
      .map((device) => <DeviceItem key={device.id} device={device} onRevoked={reload} />)
  const tokens = items('token')

  const addDevice = () =>
    show((close) => (
      <OnceSheet
        title={t('devices.add')}
        text={t('devices.addText')}
        onClose={() => {
          close()
          reload()
        }}
      >
        <OwnLink />
      </OnceSheet>
    ))
  async function createToken(name: string) {
    const { token } = await api.devices.createToken({ name })
    reload()
    show((close) => (
      <OnceSheet title={t('tokens.made')} text={t('tokens.madeText')} onClose={close}>
        <Secret text={token} label={t('tokens.copy')} />
      </OnceSheet>
    ))
  }
  const addToken = () =>
    askName({ title: t('tokens.create'), hint: t('tokens.nameHint'), submit: t('tokens.submit'), save: createToken })

  return (
    <>
      {problem && <ProblemNote problem={problem} />}
      {recoveryFirst && recovery}
      <Group
        title={t('devices.title')}
        text={t('devices.text')}
        action={
          <Button size="sm" icon={Plus} onClick={addDevice}>
            {t('devices.add')}
          </Button>
        }
      >
        {items('browser')}
      </Group>
      <Group
        title={t('tokens.title')}
        text={t('tokens.text')}
        action={
          <Button size="sm" icon={Plus} onClick={addToken}>
            {t('tokens.create')}
          </Button>
        }
      >
        {tokens?.length === 0 ? <Nothing text={t('tokens.none')} /> : tokens}
      </Group>
      {!recoveryFirst && recovery}
    </>
  )
}
