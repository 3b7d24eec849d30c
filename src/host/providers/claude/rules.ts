// Paths in Claude Code's permission rules are gitignore patterns, and `//` starts an absolute one.

/** A character with a meaning in a pattern or a rule becomes `?`, which still matches it. */
const literal = (path: string) => path.normalize('NFC').replace(/[[\]\\*?()!#]| $/g, '?')

export const exactly = (path: string): string => `/${literal(path)}`

export const within = (folder: string): string => `${exactly(folder)}/**`

const NAME_CHARACTERS = [...'abcdefghijklmnopqrstuvwxyz0123456789 ._+=@~-']

/** These patterns ignore case and cannot negate a class, so this lists the characters that a name may have instead. */
function anyBut(character: string): string {
  const code = character.charCodeAt(0)
  const ascii = NAME_CHARACTERS.filter((other) => other !== character.toLowerCase()).join('')
  if (code < 0x80) return `[\u00a1-\uffff${ascii}]`
  // A range could hold the same letter in its other case.
  if (character.length > 1 || !/\p{Lo}/u.test(character)) return `[${ascii}]`
  return `[\u00a1-${String.fromCharCode(code - 1)}${String.fromCharCode(code + 1)}-\uffff${ascii}]`
}

/**
 * Patterns for every path outside `folder`. A deny rule has no exceptions and is all that beats the user's
 * own allow rules, so these spell out each way in which a path can part from the folder's.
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
