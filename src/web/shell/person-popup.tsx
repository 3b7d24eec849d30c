import { Globe, Keyboard, type LucideIcon, Monitor, Moon, Pencil, Sun } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { useLanguageChoice } from '../locales/language-picker.tsx'
import { useHelp } from '../palette/shortcuts.tsx'
import { useLive, useWorkspace } from '../state/context.ts'
import { usePreference } from '../ui/hooks.ts'
import type { Opening } from '../ui/menu.tsx'
import { MenuPopup } from '../ui/menu-popup.tsx'
import { useNaming } from '../ui/use-naming.tsx'

export function PersonPopup(opening: Opening) {
  const { t } = useTranslation()
  const { name } = useLive(({ me }) => me)
  const [theme, setTheme] = usePreference<'system' | 'light' | 'dark'>('theme', 'system')
  const language = useLanguageChoice()
  const { api } = useWorkspace()
  const askName = useNaming()
  const rename = () =>
    askName({ title: t('person.rename'), current: name, save: (name) => api.people.rename({ name }) })
  const help = useHelp()
  const languages = language.options.map(({ value, label }) => ({
    ...(value === 'browser' ? { icon: Globe } : { lang: value }),
    label,
    checked: value === language.value,
    onPick: () => language.onChange(value),
  }))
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
    <MenuPopup
      {...opening}
      align="start"
      items={[
        { icon: Pencil, label: t('person.rename'), onPick: rename },
        { icon: Keyboard, label: t('shortcuts.title'), onPick: help },
      ]}
      options={[
        { label: language.label, items: languages },
        { label: t('theme.label'), items: [option('system', Monitor), option('light', Sun), option('dark', Moon)] },
      ]}
    />
  )
}
