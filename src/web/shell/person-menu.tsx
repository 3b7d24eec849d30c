import { ChevronsUpDown } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { useLive } from '../state/context.ts'
import { PersonAvatar } from '../ui/avatar.tsx'
import { lazily } from '../ui/boundary.tsx'
import { MenuButton } from '../ui/menu.tsx'

const PersonPopup = lazily(async () => (await import('./person-popup.tsx')).PersonPopup)

export function PersonMenu() {
  const { t } = useTranslation()
  const { name } = useLive(({ me }) => me)
  return (
    <MenuButton
      trigger={
        <button
          type="button"
          aria-label={t('person.menu', { name })}
          className="flex h-10 w-full items-center gap-2 rounded-lg px-1.5 font-medium text-sm hover:bg-hover aria-expanded:bg-press"
        >
          <PersonAvatar name={name} size="sm" />
          <span className="flex-1 truncate text-left">{name}</span>
          <ChevronsUpDown className="mr-1 size-3.5 text-faint" />
        </button>
      }
      popup={(opening) => <PersonPopup {...opening} />}
    />
  )
}
