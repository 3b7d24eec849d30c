const FILLER = new Set(
  'a an the to of in on for and or is it its this that please can could would will you we i me my our hi hey'.split(
    ' ',
  ),
)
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

/** A name such as `claude/retry-limit-5`. It is ASCII, which every forge, shell and file system takes as it is. */
export function stemOf(handle: string, request: string): string {
  const prose = request
    .slice(0, 2000)
    .normalize('NFKC')
    .replace(/(https?:\/\/|@)[\w./:@%?&=#~+-]+/gi, ' ')
    .replace(/[\w+=-]{32,}/g, ' ')
  const words = wordsOf(prose)
    .filter((word) => !FILLER.has(word) && word.length <= MAX_WORD_LENGTH)
    .slice(0, MAX_WORDS)
  while (words.join('-').length > MAX_LENGTH) words.pop()
  return `${wordsOf(handle).join('-') || 'agent'}/${words.join('-') || 'task'}`
}

/**
 * The first of `stem`, `stem-2`, … that can exist beside `taken` and that `claim` grants.
 * Refs are files: a branch cannot also be a folder of branches, and some disks ignore case.
 */
export function freeName(stem: string, taken: Iterable<string>, claim: (name: string) => boolean): string {
  const names = Array.from(taken, (name) => name.toLowerCase())
  const base = names.includes(stem.split('/')[0] ?? '') ? stem.replace('/', '-') : stem
  const near = names.filter((name) => name.startsWith(base))
  for (let number = 1; ; number++) {
    const name = number === 1 ? base : `${base}-${number}`
    if (!near.some((other) => other === name || other.startsWith(`${name}/`)) && claim(name)) return name
  }
}
