import type { Person } from '../../protocol/model.ts'
import { PersonAvatar } from './avatar.tsx'
import { Choice } from './choice.tsx'

interface Props {
  people: Person[]
  /** Their ids. */
  chosen: string[]
  onChange(chosen: string[]): void
}

export function PeopleChoice({ people, chosen, onChange }: Props) {
  return (
    <div className="max-h-64 overflow-y-auto rounded-[10px] border border-line-strong bg-raised px-3 py-1 shadow-card">
      {people.map(({ id, name }) => (
        <Choice
          key={id}
          nested
          type="checkbox"
          title={name}
          art={<PersonAvatar name={name} size="sm" />}
          checked={chosen.includes(id)}
          onChange={({ target }) => onChange(target.checked ? [...chosen, id] : chosen.filter((other) => other !== id))}
        />
      ))}
    </div>
  )
}
