import { createInstance } from 'i18next'
import { type ProblemCode, problemTexts } from '../../protocol/problem.ts'
import { en } from './en/index.ts'

declare module 'i18next' {
  interface CustomTypeOptions {
    defaultNS: 'app'
    resources: { app: typeof en; problems: Record<ProblemCode, string> }
  }
}

export function createI18n() {
  const i18n = createInstance()
  void i18n.init({
    lng: 'en',
    fallbackLng: 'en',
    defaultNS: 'app',
    resources: { en: { app: en, problems: problemTexts } },
    initAsync: false,
    // React escapes what it renders.
    interpolation: { escapeValue: false },
  })
  return i18n
}
