import { mapPaced } from '../store/pace.ts'

const LONG = 200

/** Writes out a long list bit by bit. The API's own serializer would hold the event loop for the whole of it. */
export async function withLongListAsBody(output: unknown): Promise<unknown> {
  if (!Array.isArray(output) || output.length < LONG) return output
  let count = 0
  const items = await mapPaced(output, (item) => Buffer.from(`${count++ ? ',' : '['}${JSON.stringify(item)}`))
  return new Blob([Buffer.concat(items), ']'], { type: 'application/json' })
}
