import { findMentions } from '../../protocol/mentions.ts'
import { normalName } from '../../protocol/text.ts'

/** The handle that is being typed at the caret, if the shared parser would take it for one. */
export function handleAt(text: string, caret: number) {
  const typed = /[@＠][\w\-０-９Ａ-Ｚａ-ｚ]{0,32}$/.exec(text.slice(0, caret))
  if (!typed) return null
  const start = typed.index
  const end = caret + (/^[\w-]*/.exec(text.slice(caret))?.[0].length ?? 0)
  const isMention = findMentions(`${text.slice(0, start)}@x ${text.slice(end)}`).some((found) => found.start === start)
  return isMention ? { start, end, query: normalName(typed[0]) } : null
}

export function complete(text: string, { start, end }: { start: number; end: number }, handle: string) {
  const head = `${text.slice(0, start)}@${handle} `
  return { text: head + text.slice(end).replace(/^ /, ''), caret: head.length }
}
