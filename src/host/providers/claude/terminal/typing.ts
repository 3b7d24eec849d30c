export const ESCAPE = '\x1b'
const STASH = '\x13'
/** Ctrl+K and Ctrl+U, each of which takes one line at most. The last also leaves shell mode. */
const CLEAR = '\x0b'.repeat(20) + '\x15'.repeat(20)
const GUARD = 'Message: '
const COMPARED_LENGTH = 500

export function keysFor(text: string): string {
  const guard = /^\s*[!/]/.test(text) ? GUARD : ''
  return `${STASH}${CLEAR}\x1b[200~${guard}${text} \x1b[201~\r`
}

export const withoutWrapping = (prompt: string): string => prompt.replace(/<\/?pasted_content[^>]*>/g, '')

const squashed = (text: string) => withoutWrapping(text).normalize().replace(/\s+/g, '')

/** Whether a prompt, which the keeper may have shortened, is this text. */
export const isEchoOf = (text: string, prompt: string): boolean =>
  squashed(prompt).includes(squashed(text.slice(0, COMPARED_LENGTH)))
