// Paths in Claude Code's permission rules are gitignore patterns, and `//` starts an absolute one.

/** A character with a meaning in a pattern or a rule becomes `?`, which still matches it. */
const literal = (path: string) => path.normalize('NFC').replace(/[[\]\\*?()!#]| $/g, '?')

export const exactly = (path: string): string => `/${literal(path)}`

export const within = (folder: string): string => `${exactly(folder)}/**`

const NAME_CHARACTERS = [...'abcdefghijklmnopqrstuvwxyz0123456789 ._+=@~-']

/**
 * These patterns ignore case and cannot negate a character class, so this lists every other character that a name may
 * have.
 */
function anyBut(character: string): string {
  const code = character.charCodeAt(0)
  const ascii = NAME_CHARACTERS.filter((other) => other !== character.toLowerCase()).join('')
  if (code < 0x80) return `[\u00a1-\uffff${ascii}]`
  // A range could hold the same letter in its other case.
  if (character.length > 1 || !/\p{Lo}/u.test(character)) return `[${ascii}]`
  return `[\u00a1-${String.fromCharCode(code - 1)}${String.fromCharCode(code + 1)}-\uffff${ascii}]`
}

/**
 * Patterns that match every path outside `folder`. Only a deny rule overrides the user's own allow rules, and it cannot
 * have exceptions, so these list each way in which a path can diverge from the folder's.
 */
export function outside(folder: string): string[] {
  const patterns: string[] = []
  let parent = '/'
  for (const name of folder.normalize('NFC').split('/').filter(Boolean)) {
    let prefix = `${parent}/`
    for (const character of name) {
      patterns.push(`${prefix}${anyBut(character)}*`)
      // A name that stops short. A rule's trailing space would be trimmed.
      if (!prefix.endsWith('/')) patterns.push(prefix.replace(/ $/, '?'))
      prefix += character === ' ' ? character : literal(character)
    }
    patterns.push(`${prefix}?*`)
    parent = prefix
  }
  return patterns
}
