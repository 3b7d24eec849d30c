import { LifeBuoy, Lock, ShieldAlert } from 'lucide-react'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { Secret } from '../../account/link-command.tsx'
import { useSignedInAgain } from '../../account/use-signed-in-again.ts'
import { Group, Item, OnceSheet, useFetched } from '../../layout/settings-rows.tsx'
import { useLive, useWorkspace } from '../../state/context.ts'
import { Button } from '../../ui/button.tsx'
import { TextField, verbatim } from '../../ui/field.tsx'
import { useFormat } from '../../ui/format.ts'
import { useAction } from '../../ui/hooks.ts'
import { useOverlay } from '../../ui/overlay.tsx'
import { ProblemNote } from '../../ui/problem.tsx'
import { FormSheet } from '../../ui/sheet.tsx'
import { useProblemToast } from '../../ui/toast.tsx'
import { useConfirm } from '../../ui/use-confirm.tsx'

function CodeSheet({ onUsed, onClose }: { onUsed(): void; onClose(): void }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const [code, setCode] = useState('')
  const action = useAction(() => api.people.recover({ code }).then(onUsed).then(onClose))
  return (
    <FormSheet
      shape="small"
      title={t('recovery.use')}
      submit={t('recovery.open')}
      ready={code.trim() !== ''}
      action={action}
      onClose={onClose}
    >
      <TextField
        {...verbatim}
        data-autofocus
        label={t('recovery.code')}
        hint={t('recovery.useHint')}
        value={code}
        onChange={({ target }) => setCode(target.value)}
      />
    </FormSheet>
  )
}

/** The reader's recovery code, and the private channels that wait for it. Using it ends their other devices. */
export function Recovery({ onDevicesEnded }: { onDevicesEnded(): void }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const [format, show, confirm] = [useFormat(), useOverlay(), useConfirm()]
  const again = useSignedInAgain(useLive(({ me }) => me))
  const channelCount = useLive(({ channels }) => channels.length)
  const { value, problem, reload } = useFetched(() => api.people.recovery(), String(channelCount))
  async function createCode() {
    const { code } = await api.people.createRecoveryCode()
    reload()
    show((close) => (
      <OnceSheet title={t('recovery.made')} text={t('recovery.madeText')} onClose={close}>
        <Secret text={code} label={t('recovery.copy')} />
      </OnceSheet>
    ))
  }
  const create = useAction(createCode, useProblemToast())
  if (!value) return problem && <ProblemNote problem={problem} />

  const { codeMadeAt, lockouts } = value
  const replace = () =>
    confirm({
      title: t('recovery.replaceTitle'),
      text: t('recovery.replaceText'),
      submit: t('recovery.replace'),
      act: createCode,
    })
  const asked = lockouts.some(({ opensAt }) => opensAt === null)
  const waits = [...new Set(lockouts.flatMap(({ opensAt }) => (opensAt ? format.dayAndTime(opensAt) : [])))]
  return (
    <Group title={t('recovery.title')} text={t('recovery.text')}>
      {again && <Item art={<ShieldAlert />} title={t('recovery.again', again)} hint={t('recovery.againHint')} />}
      {lockouts.length > 0 && (
        <Item
          art={<Lock />}
          title={t('recovery.shut', { count: lockouts.length })}
          hint={[asked && t('recovery.ask'), waits.length > 0 && t('recovery.wait', { time: format.list(waits) })]
            .filter(Boolean)
            .join(' ')}
        >
          <Button
            size="sm"
            variant="primary"
            onClick={() => show((close) => <CodeSheet onUsed={onDevicesEnded} onClose={close} />)}
          >
            {t('recovery.use')}
          </Button>
        </Item>
      )}
      <Item
        art={<LifeBuoy />}
        title={t('recovery.code')}
        hint={codeMadeAt ? t('recovery.madeAt', { time: format.dayAndTime(codeMadeAt) }) : t('recovery.none')}
      >
        <Button size="sm" busy={create.busy} onClick={codeMadeAt ? replace : () => create.run()}>
          {t(codeMadeAt ? 'recovery.replace' : 'recovery.create')}
        </Button>
      </Item>
    </Group>
  )
}
