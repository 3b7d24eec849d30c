import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Channel } from '../../protocol/model.ts'
import { useWorkspace } from '../state/context.ts'
import { Choice } from '../ui/choice.tsx'
import { FieldGroup } from '../ui/field.tsx'
import { useQuery } from '../ui/query.ts'

const SETUP = '/setup'
const CHECK = '/check'
const TRUST = '/trust'

/** What Thorp proposes for a folder. For one that is newly chosen, all but trust starts out accepted. */
export function useProposal({ path, host }: { path?: string; host?: string }, channel?: Channel) {
  const { api } = useWorkspace()
  const { value: found } = useQuery(path ? () => api.setup.propose({ path, host }) : null, [path, host])
  const [answers, setAnswers] = useState<Record<string, boolean>>({})
  const isNew = path !== channel?.repo
  const command = channel?.setupCommand ? null : found?.setupCommand
  const check = channel?.checkCommand ? null : found?.checkCommand
  const atFirst = (part: string) =>
    part === TRUST ? Boolean(found?.trusted) : isNew || Boolean(found?.included.includes(part))
  const isAccepted = (part: string) => answers[`${path}\n${part}`] ?? atFirst(part)
  return {
    found,
    command,
    check,
    isAccepted,
    answer: (part: string, accepted: boolean) => setAnswers({ ...answers, [`${path}\n${part}`]: accepted }),
    /** For the channel. */
    values: {
      ...(command && isAccepted(SETUP) && { setupCommand: command }),
      ...(check && isAccepted(CHECK) && { checkCommand: check }),
    },
    /** Tells the machine the rest. */
    async save() {
      if (!path || !found) return
      const [included, trusted] = [found.files.filter(isAccepted), isAccepted(TRUST)]
      if (`${included}` === `${found.included}` && trusted === found.trusted) return
      await api.setup.accept({ path, host, included, trusted })
    },
  }
}

export function ProposalFields({ proposal }: { proposal: ReturnType<typeof useProposal> }) {
  const { t } = useTranslation()
  const { found, command, check, isAccepted, answer } = proposal
  if (!found) return null
  const parts: { part: string; title: string; hint: ReactNode }[] = [
    ...(command ? [{ part: SETUP, title: t('proposed.setup'), hint: <code>{command}</code> }] : []),
    ...(check ? [{ part: CHECK, title: t('taskCheck.proposed'), hint: <code>{check}</code> }] : []),
    ...found.files.map((file) => ({ part: file, title: t('proposed.copy', { file }), hint: t('proposed.copyHint') })),
  ]
  if (found.needingTrust.length > 0 || found.trusted) {
    const hint = t('proposed.trustHint', { files: found.needingTrust.join(', ') })
    parts.push({ part: TRUST, title: t('proposed.trust'), hint })
  }
  if (parts.length === 0) return null
  return (
    <FieldGroup label={t('proposed.label')}>
      <div className="animate-rise rounded-[10px] border border-line-strong bg-raised px-3 py-1 shadow-card">
        {parts.map(({ part, ...texts }) => (
          <Choice
            key={part}
            nested
            type="checkbox"
            {...texts}
            checked={isAccepted(part)}
            onChange={({ target }) => answer(part, target.checked)}
          />
        ))}
      </div>
    </FieldGroup>
  )
}
