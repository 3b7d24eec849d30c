import type { Db } from '../store/store.ts'
import { DELETED_TEXT } from './messages.ts'

/** An agent is given each message as one line of JSON that starts with its id. A transcript may cut the line short. */
const QUOTE = /^( *)\{"id":"(msg_[\da-f]+)".*/gm

/** A text in which the lines that quote these messages say only that they were deleted. */
export const withoutQuotes = (text: string, ids: string[]): string =>
  text.replace(QUOTE, (line, indent, id) =>
    ids.includes(id) ? indent + JSON.stringify({ id, text: DELETED_TEXT }) : line,
  )

/** The same for all the messages that have been deleted by now. */
export async function withoutDeleted(db: Db, text: string): Promise<string> {
  const quoted = Array.from(text.matchAll(QUOTE), ([, , id = '']) => id)
  if (quoted.length === 0) return text
  const deleted = await db
    .selectFrom('messages')
    .select('id')
    .where('id', 'in', quoted)
    .where('deletedAt', 'is not', null)
    .execute()
  return withoutQuotes(
    text,
    deleted.map(({ id }) => id),
  )
}
