import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { AgentSettings, Channel } from '../../protocol/model.ts'
import { useOthers } from '../state/context.ts'
import { Choice } from '../ui/choice.tsx'
import { CommandLine } from '../ui/copy.tsx'
import { FieldGroup, TextField } from '../ui/field.tsx'
import { PeopleChoice } from '../ui/people-choice.tsx'

const USUAL_FOLLOW_UPS = 3

interface Props {
  settings: AgentSettings
  onChange(change: Partial<AgentSettings>): void
}

export function PeersField({ settings, onChange, enforced }: Props & { enforced: boolean }) {
  const { t } = useTranslation()
  return (
    <FieldGroup label={t('peers.label')}>
      <Choice
        type="checkbox"
        title={t('peers.title')}
        hint={t(enforced ? 'peers.hint' : 'peers.unenforced')}
        disabled={!enforced}
        checked={settings.peers}
        onChange={({ target }) => onChange({ peers: target.checked })}
      />
    </FieldGroup>
  )
}

export function FollowUpFields({ settings: { followUps }, onChange }: Props) {
  const { t } = useTranslation()
  // Null while it is off. The field may be empty for a moment without turning it off.
  const [times, setTimes] = useState(followUps > 0 ? `${followUps}` : null)
  function enter(text: string | null) {
    setTimes(text)
    onChange({ followUps: Number(text) })
  }
  return (
    <FieldGroup label={t('followUps.label')}>
      <Choice
        type="checkbox"
        title={t('followUps.title')}
        hint={t('followUps.hint')}
        checked={times !== null}
        onChange={({ target }) => enter(target.checked ? `${USUAL_FOLLOW_UPS}` : null)}
      >
        {times !== null && (
          <TextField
            required
            type="number"
            min={1}
            className="max-w-24"
            label={t('followUps.times')}
            value={times}
            onChange={({ target }) => enter(target.value)}
          />
        )}
      </Choice>
    </FieldGroup>
  )
}

/** What an agent's owner lets other people do. Someone who works alone sees none of it. */
export function SharingFields({ settings, onChange, channel }: Props & { channel: Channel }) {
  const { t } = useTranslation()
  const others = useOthers()
  const [named] = useState(settings.answerers)
  const offered = others.filter(({ id }) => channel.memberIds.includes(id) || named.includes(id))
  if (others.length === 0) return null
  return (
    <>
      <FieldGroup label={t('sharing.label')}>
        <p className="text-soft text-xs">{t('sharing.account')}</p>
        <CommandLine command={`thorp host allow --trust ${t('sharing.name')}`} />
        <Choice
          type="checkbox"
          title={t('sharing.output')}
          hint={t('sharing.outputHint')}
          checked={settings.openOutput}
          onChange={({ target }) => onChange({ openOutput: target.checked })}
        />
      </FieldGroup>
      {offered.length > 0 && (
        <FieldGroup label={t('sharing.answerers')}>
          <PeopleChoice
            people={offered}
            chosen={settings.answerers}
            onChange={(answerers) => onChange({ answerers })}
          />
          <p className="text-faint text-xs">{t('sharing.answerersHint')}</p>
        </FieldGroup>
      )}
    </>
  )
}
