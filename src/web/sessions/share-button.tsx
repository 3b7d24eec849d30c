import { UserPlus, Users } from 'lucide-react'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Buddy } from '../../protocol/village.ts'
import { useOthers, useWorkspace } from '../state/context.ts'
import { IconButton } from '../ui/button.tsx'
import { useAction } from '../ui/hooks.ts'
import { useOverlay } from '../ui/overlay.tsx'
import { PeopleChoice } from '../ui/people-choice.tsx'
import { FormSheet } from '../ui/sheet.tsx'

function ShareSheet({ buddy: { id, name, sharedWith }, onClose }: { buddy: Buddy; onClose(): void }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const others = useOthers()
  const [chosen, setChosen] = useState(sharedWith)
  const people = others.map(({ id }) => id).filter((id) => chosen.includes(id))
  const action = useAction(() => api.sessions.share({ id, people }).then(onClose))
  return (
    <FormSheet
      ready
      shape="small"
      title={t('sharing.title', { name })}
      submit={t('save')}
      action={action}
      onClose={onClose}
    >
      <div className="space-y-3">
        <p className="text-sm text-soft">{t('sharing.text')}</p>
        <PeopleChoice people={others} chosen={chosen} onChange={setChosen} />
      </div>
    </FormSheet>
  )
}

/** A channel's run is not shared: that channel's members see it. */
export function ShareButton({ buddy }: { buddy: Buddy }) {
  const { t } = useTranslation()
  const show = useOverlay()
  if (useOthers().length === 0 || buddy.run) return null
  return (
    <IconButton
      label={t('sharing.share')}
      icon={buddy.sharedWith.length > 0 ? Users : UserPlus}
      onClick={() => show((close) => <ShareSheet buddy={buddy} onClose={close} />)}
    />
  )
}
