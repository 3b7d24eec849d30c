import { pace } from '../store/pace.ts'

const LONG = 200

/** Writes out a long list bit by bit. The API's own serializer would hold the event loop for the whole of it. */
export async function withLongListAsBody(output: unknown): Promise<unknown> {
  if (!Array.isArray(output) || output.length < LONG) return output
  const parts: Blob[] = []
  for (let at = 0; at < output.length; at += LONG) {
    parts.push(new Blob([at ? ',' : '[', JSON.stringify(output.slice(at, at + LONG)).slice(1, -1)]))
    await pace()
  }
  return new Blob([...parts, ']'], { type: 'application/json' })
}
