const FILLER = new Set('a an the to of in on for and or is it its this that'.split(' '))
const MAX_WORDS = 5
/** A longer word is an id or a key, which has no place in a name that gets pushed. */
const MAX_WORD_LENGTH = 20
const MAX_LENGTH = 40

const wordsOf = (text: string): string[] =>
  text
    .normalize('NFKD')
    .replace(/[\p{M}'’]/gu, '')
    .toLowerCase()
    .match(/[a-z0-9]+/g) ?? []

/** What a branch is called until there is work to name it after, such as `claude/task`. */
export const placeholderOf = (handle: string, kind = 'task'): string =>
  `${wordsOf(handle).join('-') || 'agent'}/${kind}`

/**
 * A name such as `claude/raise-retry-limit`, for the same agent as `stem`. It is ASCII, which every forge, shell and
 * file system takes as it is, so a title with no word in Latin letters gives none.
 */
export function retitled(stem: string, title: string): string | undefined {
  const prose = title
    .slice(0, 2000)
    .normalize('NFKC')
    .replace(/(https?:\/\/|@)[\w./:@%?&=#~+-]+/gi, ' ')
    .replace(/[\w+=-]{32,}/g, ' ')
  const words = wordsOf(prose)
    .filter((word) => !FILLER.has(word) && word.length <= MAX_WORD_LENGTH)
    .slice(0, MAX_WORDS)
  while (words.join('-').length > MAX_LENGTH) words.pop()
  return /[a-z]/.test(words.join('')) ? `${stem.split('/')[0]}/${words.join('-')}` : undefined
}

/** Refs are files: a branch cannot also be a folder of branches, and some disks ignore case. */
export function isFree(name: string, taken: string[]): boolean {
  const own = `${name.toLowerCase()}/`
  return !taken
    .map((other) => `${other.toLowerCase()}/`)
    .some((other) => other.startsWith(own) || own.startsWith(other))
}

/** The first of `stem`, `stem-2`, … that can exist beside `taken` and that `claim` grants. */
export function freeName(stem: string, taken: Iterable<string>, claim: (name: string) => boolean): string {
  const names = Array.from(taken, (name) => name.toLowerCase())
  const base = stem
    .split('/')
    .reduce((folder, part) => `${folder}${names.includes(folder.toLowerCase()) ? '-' : '/'}${part}`)
  const near = names.filter((name) => name.startsWith(base.toLowerCase()))
  for (let number = 1; ; number++) {
    const name = number === 1 ? base : `${base}-${number}`
    if (isFree(name, near) && claim(name)) return name
  }
}
