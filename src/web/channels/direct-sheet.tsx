import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { useOthers } from '../state/context.ts'
import { PersonAvatar } from '../ui/avatar.tsx'
import { TextField } from '../ui/field.tsx'
import { useAction } from '../ui/hooks.ts'
import { folded } from '../ui/match.ts'
import { ProblemNote } from '../ui/problem.tsx'
import { Sheet } from '../ui/sheet.tsx'
import { useOpenDirect } from './use-open-direct.ts'

export function DirectSheet({ onClose }: { onClose(): void }) {
  const { t } = useTranslation()
  const [filter, setFilter] = useState('')
  const shown = useOthers().filter(({ name }) => folded(name).includes(folded(filter)))
  const openDirect = useOpenDirect()
  const open = useAction((person: string) => openDirect(person, onClose))
  return (
    <Sheet shape="small" title={t('direct.new')} onClose={onClose}>
      <form
        className="space-y-3 overflow-y-auto p-5"
        onSubmit={(event) => {
          event.preventDefault()
          if (shown[0]) open.run(shown[0].id)
        }}
      >
        <TextField
          data-autofocus
          label={t('direct.to')}
          value={filter}
          onChange={({ target }) => setFilter(target.value)}
        />
        {open.problem && <ProblemNote problem={open.problem} />}
        {shown.length === 0 && <p className="text-faint text-sm">{t('members.noMatch')}</p>}
        <ul className="-mx-2 empty:hidden">
          {shown.map(({ id, name }) => (
            <li key={id}>
              <button
                type="button"
                className="flex h-10 w-full items-center gap-2.5 rounded-lg px-2 font-medium text-sm pointer-coarse:h-11 hover:bg-hover"
                onClick={() => open.run(id)}
              >
                <PersonAvatar name={name} size="sm" />
                <span className="truncate">{name}</span>
              </button>
            </li>
          ))}
        </ul>
      </form>
    </Sheet>
  )
}
