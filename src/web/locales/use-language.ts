import { useTranslation } from 'react-i18next'
import { toProblem } from '../../protocol/problem.ts'
import { useProblemToast } from '../ui/toast.tsx'
import { applyLanguage, LANGUAGE_KEY, type Language } from './language.ts'

/** Each in its own words, so that it can be found from any other. */
const NAMES: Record<Language, string> = { en: 'English', fr: 'Français', ja: '日本語' }

export function useLanguageChoice() {
  const { t, i18n } = useTranslation()
  const toast = useProblemToast()
  // It is read at each render, and applying a language renders, so that all pickers agree.
  const value = localStorage.getItem(LANGUAGE_KEY) ?? 'browser'
  return {
    label: t('language.label'),
    value,
    options: Object.entries({ browser: t('language.browser'), ...NAMES }).map(([value, label]) => ({ value, label })),
    onChange(next: string) {
      localStorage.setItem(LANGUAGE_KEY, next)
      applyLanguage(i18n).catch((error) => toast(toProblem(error)))
    },
  }
}
