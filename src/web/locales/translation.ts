import type { i18n } from 'i18next'

interface Texts {
  [key: string]: string | Texts
}

/** French has a plural form for round millions, which reads as `_other` does when the number is in digits. */
const withMany = (texts: Texts): Texts =>
  Object.fromEntries(
    Object.entries(texts).flatMap(([key, text]): [string, string | Texts][] =>
      typeof text === 'string'
        ? [
            [key.replace(/_other$/, '_many'), text],
            [key, text],
          ]
        : [[key, withMany(text)]],
    ),
  )

/** A host gives a time as its own clock reads, with the zone's name: `2030-01-31 17:05 (Europe/Paris)`. */
const hostTime = (value: string, locale?: string) =>
  value.replace(/^(\d{4}-\d\d-\d\d) (\d\d:\d\d)/, (_, day, time) =>
    new Date(`${day}T${time}Z`).toLocaleString(locale, { dateStyle: 'medium', timeStyle: 'short', timeZone: 'UTC' }),
  )

/** Returns what to call at each switch to the language. `{{value, words}}` replaces the English `words` in a problem's value. */
export function translation(
  language: string,
  { app, problems }: Record<'app' | 'problems', Texts>,
  words: Record<string, string>,
) {
  const reword = (value: unknown) =>
    Object.entries(words).reduce((text, [english, own]) => text.replaceAll(english, own), String(value))
  return (i18n: i18n) => {
    i18n.addResourceBundle(language, 'app', withMany(app))
    i18n.addResourceBundle(language, 'problems', problems)
    i18n.services.formatter?.add('words', reword)
    i18n.services.formatter?.add('hostTime', (value, locale) => hostTime(String(value), locale))
  }
}
