export const ESCAPE = '\x1b'

/** As a sequence, since Claude Code takes a long run of plain control characters for pasted text. */
const control = (letter: string) => `\x1b[${letter.charCodeAt(0)};5u`

/** Puts a draft aside, so that the message joins neither it nor a shell command. Claude Code brings it back after. */
const STASH = control('s')
/** In an empty box, STASH brings out an older draft instead. This cuts it, line by line, and Ctrl+Y restores it. */
const CUT = control('k').repeat(40) + control('u').repeat(40)

/** Before text that would run as a command. Claude Code trims spaces, and removes invisible characters. */
const GUARD = 'Message: '
const COMPARED_LENGTH = 500

/** Claude Code does not submit a prompt with invisible characters, other than those that an emoji or a word needs. */
const NEEDED = [
  /\p{Emoji}[\ufe0e\ufe0f]/u,
  /(?<=[\p{Extended_Pictographic}\p{Emoji_Modifier}]\ufe0f?)\u200d(?=\p{Extended_Pictographic})/u,
  /\u{1f3f4}[\u{e0061}-\u{e007a}]{5}\u{e007f}/u,
  /(?<=[\u0620-\u0dff])(?:\u200c|\u200d)(?=\p{L})/u,
]
const NEEDED_OR_INVISIBLE = new RegExp(
  `(${NEEDED.map(({ source }) => source).join('|')})|\\p{Default_Ignorable_Code_Point}`,
  'gu',
)

const visible = (text: string) => text.replace(/[\u2028\u2029]/g, '\n').replace(NEEDED_OR_INVISIBLE, '$1')

/** The keys that submit plain text as one prompt. The last space keeps Enter from completing `@` or continuing `\`. */
export function keysFor(message: string): string {
  const text = visible(message)
  return `${STASH}${CUT}\x1b[200~${/^\s*[!/]/.test(text) ? GUARD : ''}${text} \x1b[201~\r`
}

export const withoutWrapping = (prompt: string): string => prompt.replace(/<\/?pasted_content[^>]*>/g, '')

const squashed = (text: string) =>
  withoutWrapping(text)
    .normalize()
    .replace(/[\s\p{Default_Ignorable_Code_Point}]+/gu, '')

/** Whether a prompt, which the keeper may have shortened, is this text. */
export const isEchoOf = (text: string, prompt: string): boolean =>
  squashed(prompt).includes(squashed(text.slice(0, COMPARED_LENGTH)))
