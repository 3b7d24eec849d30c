import { ChevronsUpDown, Keyboard, type LucideIcon, Monitor, Moon, Pencil, Sun } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { useHelp } from '../palette/shortcuts.tsx'
import { useLive, useWorkspace } from '../state/context.ts'
import { PersonAvatar } from '../ui/avatar.tsx'
import { usePreference } from '../ui/hooks.ts'
import { Menu } from '../ui/menu.tsx'
import { useNaming } from '../ui/use-naming.tsx'

export function PersonMenu() {
  const { t } = useTranslation()
  const { name } = useLive(({ me }) => me)
  const [theme, setTheme] = usePreference<'system' | 'light' | 'dark'>('theme', 'system')
  const { api } = useWorkspace()
  const askName = useNaming()
  const rename = () =>
    askName({ title: t('person.rename'), current: name, save: (name) => api.people.rename({ name }) })
  const help = useHelp()
  const option = (value: typeof theme, icon: LucideIcon) => ({
    icon,
    label: t(`theme.${value}`),
    checked: value === theme,
    onPick() {
      setTheme(value)
      document.documentElement.dataset.theme = value
    },
  })
  return (
    <Menu
      align="start"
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
      items={[
        { icon: Pencil, label: t('person.rename'), onPick: rename },
        { icon: Keyboard, label: t('shortcuts.title'), onPick: help },
      ]}
      options={{
        label: t('theme.label'),
        items: [option('system', Monitor), option('light', Sun), option('dark', Moon)],
      }}
    />
  )
}
