/** The reactions that the app offers, by the names that can be typed for them. Any other emoji works too. */
export const namedEmoji: Record<string, string> = {
  '+1': '👍',
  '-1': '👎',
  check: '✅',
  eyes: '👀',
  tada: '🎉',
  heart: '❤️',
  smile: '😄',
  joy: '😂',
  pray: '🙏',
  clap: '👏',
  rocket: '🚀',
  fire: '🔥',
  thinking: '🤔',
  surprised: '😮',
  cry: '😢',
  wave: '👋',
  bulb: '💡',
  bug: '🐛',
  warning: '⚠️',
  x: '❌',
  question: '❓',
}

// biome-ignore lint/complexity/useRegexLiterals: the compiler's target takes no literal with the flag v.
const ONE_EMOJI = new RegExp('^\\p{RGI_Emoji}$', 'v')
const AS_PICTURE = '\ufe0f'

/** An emoji or its name, in the one form that is stored. Keyboards differ in where they put the variation selector. */
export function emojiOf(typed: string): string | undefined {
  const text = typed.trim()
  const name = text.normalize('NFKC').toLowerCase().replace(/^:|:$/g, '')
  if (Object.hasOwn(namedEmoji, name)) return namedEmoji[name]
  return [text, text + AS_PICTURE, text.replaceAll(AS_PICTURE, '')].find((form) => ONE_EMOJI.test(form))
}
