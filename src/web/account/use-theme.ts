import { Monitor, Moon, Sun } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { createStore, useStore } from 'zustand'

const KEY = 'thorp.theme'
const ICONS = { system: Monitor, light: Sun, dark: Moon }

const chosen = createStore(() => localStorage.getItem(KEY) ?? 'system')

export function useThemeChoice() {
  const { t } = useTranslation()
  return {
    label: t('theme.label'),
    value: useStore(chosen),
    options: (['system', 'light', 'dark'] as const).map((value) => ({
      value,
      label: t(`theme.${value}`),
      icon: ICONS[value],
    })),
    onChange(theme: string) {
      localStorage.setItem(KEY, theme)
      document.documentElement.dataset.theme = theme
      chosen.setState(theme)
    },
  }
}
