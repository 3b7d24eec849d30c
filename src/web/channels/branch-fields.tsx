import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Channel } from '../../protocol/model.ts'
import { Choice } from '../ui/choice.tsx'
import { Disclosure } from '../ui/disclosure.tsx'
import { TextField, verbatim } from '../ui/field.tsx'

export function useBranchSettings({ base, branchName, draft, autoUpdate }: Channel) {
  const [typed, setTyped] = useState({ base: base ?? '', branchName: branchName ?? '', draft, autoUpdate })
  const values = { ...typed, base: typed.base.trim() || null, branchName: typed.branchName.trim() || null }
  return { typed, setTyped, values, used: Boolean(base || branchName || draft || autoUpdate) }
}

/** Which branch a channel's tasks start from, and how their pull requests are opened. */
export function BranchFields({
  settings: { typed, setTyped, used },
}: {
  settings: ReturnType<typeof useBranchSettings>
}) {
  const { t } = useTranslation()
  return (
    <Disclosure label={t('branches.label')} open={used}>
      {(['base', 'branchName'] as const).map((name) => (
        <TextField
          {...verbatim}
          key={name}
          label={t(`branches.${name}`)}
          hint={t(`branches.${name}Hint`)}
          placeholder={name === 'branchName' ? '{agent}/{title}' : undefined}
          className="font-mono"
          value={typed[name]}
          onChange={({ target }) => setTyped({ ...typed, [name]: target.value })}
        />
      ))}
      <Choice
        type="checkbox"
        title={t('branches.draft')}
        hint={t('branches.draftHint')}
        checked={typed.draft}
        onChange={({ target }) => setTyped({ ...typed, draft: target.checked })}
      />
      <Choice
        type="checkbox"
        title={t('collisions.autoUpdate')}
        hint={t('collisions.autoUpdateHint')}
        checked={typed.autoUpdate}
        onChange={({ target }) => setTyped({ ...typed, autoUpdate: target.checked })}
      />
    </Disclosure>
  )
}
