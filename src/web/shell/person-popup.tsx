import { Globe, Keyboard, Pencil } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { useRename } from '../account/use-rename.ts'
import { useThemeChoice } from '../account/use-theme.ts'
import { useLanguageChoice } from '../locales/use-language.ts'
import { useHelp } from '../palette/shortcuts.tsx'
import type { Opening } from '../ui/menu.tsx'
import { MenuPopup } from '../ui/menu-popup.tsx'

export function PersonPopup(opening: Opening) {
  const { t } = useTranslation()
  const [theme, language, rename, help] = [useThemeChoice(), useLanguageChoice(), useRename(), useHelp()]
  const languages = language.options.map(({ value, label }) => ({
    ...(value === 'browser' ? { icon: Globe } : { lang: value }),
    label,
    checked: value === language.value,
    onPick: () => language.onChange(value),
  }))
  const themes = theme.options.map(({ value, ...look }) => ({
    ...look,
    checked: value === theme.value,
    onPick: () => theme.onChange(value),
  }))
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
        { label: theme.label, items: themes },
      ]}
    />
  )
}
