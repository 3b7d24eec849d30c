// Paths in Claude Code's permission rules are gitignore patterns, and `//` starts an absolute one.

/** A character with a meaning in a pattern or a rule becomes `?`, which still matches it. */
const literal = (path: string) => path.normalize('NFC').replace(/[[\]\\*?()!#]| $/g, '?')

export const within = (folder: string): string => `/${literal(folder)}/**`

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
      const others = literal(character) === character && character.length === 1 ? `[^${character}]` : '[a-z0-9._-]'
      patterns.push(`${prefix}${others}*`)
      // A name that stops short. A rule's trailing space would be trimmed.
      if (!prefix.endsWith('/')) patterns.push(prefix.replace(/ $/, '?'))
      prefix += character === ' ' ? character : literal(character)
    }
    patterns.push(`${prefix}?*`)
    parent = prefix
  }
  return patterns
}
