import type { i18n } from 'i18next'

/** English is part of the app's own script, as the fallback. */
const translations = { en: null, ja: () => import('./ja/index.ts'), fr: () => import('./fr/index.ts') }

export type Language = keyof typeof translations

const languageOf = (tag: string) => tag.split('-')[0] as Language

/** The chosen language, else the browser's first that Thorp has, in the browser's regional form of it. */
export function localeFor(chosen: string | null, preferred: readonly string[]) {
  const language =
    [chosen ?? '', ...preferred].map(languageOf).find((each) => Object.hasOwn(translations, each)) ?? 'en'
  return preferred.find((tag) => new RegExp(`^${language}-[A-Z]{2}$`).test(tag)) ?? language
}

export const LANGUAGE_KEY = 'thorp.language'

const wanted = () => localeFor(localStorage.getItem(LANGUAGE_KEY), navigator.languages)

export async function applyLanguage(i18n: i18n) {
  const locale = wanted()
  const translation = await translations[languageOf(locale)]?.()
  // Another was chosen while this one loaded.
  if (locale !== wanted()) return
  translation?.install(i18n)
  document.documentElement.lang = locale
  await i18n.changeLanguage(locale)
}
