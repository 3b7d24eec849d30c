import { useTranslation } from 'react-i18next'

export const sameDay = (a: number, b: number) => new Date(a).toDateString() === new Date(b).toDateString()

const midnight = (at: number) => new Date(at).setHours(0, 0, 0, 0)

/** Making a formatter takes a hundred times as long as using it. */
function madeOnce<Key, Made>(make: (key: Key) => Made): (key: Key) => Made {
  const made = new Map<string, Made>()
  return (key) => {
    const name = JSON.stringify(key)
    if (!made.has(name)) made.set(name, make(key))
    return made.get(name) as Made
  }
}

const formats = madeOnce((locale: string) => {
  const numbers = madeOnce((options: Intl.NumberFormatOptions) => new Intl.NumberFormat(locale, options))
  // A formatter keeps the time zone that it was made in, and a laptop travels.
  const dates = madeOnce(
    ({ options }: { options: Intl.DateTimeFormatOptions; offset: number }) => new Intl.DateTimeFormat(locale, options),
  )
  const number = (value: number, options: Intl.NumberFormatOptions = {}) => numbers(options).format(value)
  // The narrow units of Japanese are Latin letters, and those of French lack their space.
  const unitDisplay = locale.startsWith('en') ? 'narrow' : 'short'
  const unit = (value: number, unit: string) => number(value, { style: 'unit', unit, unitDisplay })
  const date = (at: number, options: Intl.DateTimeFormatOptions) =>
    dates({ options, offset: new Date().getTimezoneOffset() }).format(at)
  const time = (at: number) => date(at, { timeStyle: 'short' })
  return {
    number,
    time,
    full: (at: number) => date(at, { dateStyle: 'full', timeStyle: 'medium' }),
    /** The time today, else the date. */
    recent: (at: number) => (sameDay(at, Date.now()) ? time(at) : date(at, { month: 'short', day: 'numeric' })),
    day(at: number) {
      const days = Math.round((midnight(at) - midnight(Date.now())) / 86_400_000)
      if (days === 0 || days === -1) return new Intl.RelativeTimeFormat(locale, { numeric: 'auto' }).format(days, 'day')
      const thisYear = new Date(at).getFullYear() === new Date().getFullYear()
      return date(at, { weekday: 'long', month: 'long', day: 'numeric', year: thisYear ? undefined : 'numeric' })
    },
    duration(ms: number) {
      const seconds = Math.max(0, Math.round(ms / 1000))
      const minutes = Math.floor(seconds / 60)
      if (minutes === 0) return unit(seconds, 'second')
      if (minutes < 60) return `${unit(minutes, 'minute')} ${unit(seconds % 60, 'second')}`
      return `${unit(Math.floor(minutes / 60), 'hour')} ${unit(minutes % 60, 'minute')}`
    },
    /** In its largest whole unit, from a minute on. */
    age(ms: number) {
      const minutes = Math.floor(ms / 60_000)
      if (minutes < 1) return new Intl.RelativeTimeFormat(locale, { numeric: 'auto' }).format(0, 'second')
      if (minutes < 60) return unit(minutes, 'minute')
      return minutes < 24 * 60 ? unit(Math.floor(minutes / 60), 'hour') : unit(Math.floor(minutes / 24 / 60), 'day')
    },
    /** An amount under a cent keeps its digits, so that it never reads as nothing. */
    usd: (value: number) =>
      number(value, { style: 'currency', currency: 'USD', ...(value < 0.01 && { maximumSignificantDigits: 2 }) }),
    bytes(size: number) {
      const [unit, by] =
        size >= 1e9
          ? ['gigabyte', 1e9]
          : size >= 1e6
            ? ['megabyte', 1e6]
            : size >= 1e3
              ? ['kilobyte', 1e3]
              : ['byte', 1]
      return number(size / by, {
        style: 'unit',
        unit,
        unitDisplay: by === 1 ? 'long' : 'short',
        maximumFractionDigits: 1,
      })
    },
    dayAndTime: (at: number) => date(at, { dateStyle: 'medium', timeStyle: 'short' }),
    weekday: (at: number) => date(at, { weekday: 'long' }),
    /** A time with its weekday and date, and its year unless that is this one. */
    upcoming(at: number) {
      const year = new Date(at).getFullYear() === new Date().getFullYear() ? undefined : 'numeric'
      return date(at, { weekday: 'short', year, month: 'short', day: 'numeric', hour: 'numeric', minute: '2-digit' })
    },
    compact: (value: number) => number(value, { notation: 'compact', maximumFractionDigits: 1 }),
    either: (items: string[]) => new Intl.ListFormat(locale, { type: 'disjunction' }).format(items),
    list: (items: string[]) => new Intl.ListFormat(locale).format(items),
  }
})

/** Dates and numbers in the interface's language, in the browser's regional form of it. */
export const useFormat = () => formats(useTranslation().i18n.language)
