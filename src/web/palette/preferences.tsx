import { Languages, Laptop, MonitorSmartphone, Pencil, Users } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { useLocation } from 'wouter'
import { useRename } from '../account/use-rename.ts'
import { useThemeChoice } from '../account/use-theme.ts'
import { settingsPath } from '../addresses.ts'
import { useLanguageChoice } from '../locales/use-language.ts'
import type { Group } from './sources.tsx'

const TABS = [
  ['people', Users, 'people.invite'],
  ['machines', Laptop, 'machines.connect'],
  ['access', MonitorSmartphone, 'tokens.title'],
] as const

/** The palette's groups for what Settings holds. */
export function usePreferences(): Group[] {
  const { t } = useTranslation()
  const [, navigate] = useLocation()
  const [theme, language, rename] = [useThemeChoice(), useLanguageChoice(), useRename()]
  const tabs = TABS.map(([id, Icon, purpose]) => ({
    id,
    label: t(`settings.tab.${id}`),
    icon: <Icon />,
    hint: t(purpose),
    alias: t(purpose),
    run: () => navigate(settingsPath(id)),
  }))
  return [
    {
      title: t('settings.title'),
      commands: [...tabs, { id: 'name', label: t('person.rename'), icon: <Pencil />, run: rename }],
    },
    {
      title: theme.label,
      commands: theme.options.map(({ value, label, icon: Icon }) => ({
        id: value,
        label,
        icon: <Icon />,
        alias: theme.label,
        run: () => theme.onChange(value),
      })),
    },
    {
      title: language.label,
      commands: language.options.map(({ value, label }) => ({
        id: value,
        label,
        icon: <Languages />,
        alias: language.label,
        run: () => language.onChange(value),
      })),
    },
  ]
}
