import { findMentions } from '../../protocol/mentions.ts'
import { LABEL_LENGTH } from '../../protocol/names.ts'
import { startOfWords } from '../../protocol/own-setup.ts'

/** A person's name may have spaces, but one at the end means that the writer has moved on. */
const BEGUN = new RegExp(`[@＠](?![\\s#])[^@＠\\n]{0,${LABEL_LENGTH}}(?<!\\s)$`)

/** The handle or name that is being typed at the caret, if the shared parser would take it for one. */
export function nameAt(text: string, caret: number) {
  const typed = BEGUN.exec(text.slice(0, caret))
  if (!typed) return null
  const start = typed.index
  const end = caret + (/^[\w-]*/.exec(text.slice(caret))?.[0].length ?? 0)
  const isMention = findMentions(`${text.slice(0, start)}@x ${text.slice(end)}`).some((found) => found.start === start)
  return isMention ? { start, end, query: typed[0].slice(1).normalize('NFKC').toLowerCase() } : null
}

/** The skill's name that is being typed at the caret, after the handles that a message starts with. */
export function skillAt(text: string, caret: number, sign: string) {
  const start = startOfWords(text)
  const typed = text.slice(start, caret).normalize('NFKC')
  if (!typed.startsWith(sign) || /\s/.test(typed)) return null
  return { start, end: caret + (/^\S*/.exec(text.slice(caret))?.[0].length ?? 0), query: typed.slice(1).toLowerCase() }
}

export function complete(text: string, { start, end }: { start: number; end: number }, word: string) {
  const head = `${text.slice(0, start)}${word} `
  return { text: head + text.slice(end).replace(/^ /, ''), caret: head.length }
}
