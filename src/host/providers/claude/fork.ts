import { randomUUID } from 'node:crypto'
import { createWriteStream } from 'node:fs'
import { mkdir } from 'node:fs/promises'
import { dirname } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { parseObject } from '../json.ts'
import type { Provider } from '../provider.ts'
import { linesFrom } from '../transcripts/lines.ts'
import { expectedPath, records } from './external/records.ts'

/**
 * `--fork-session` writes nothing before the next turn, and by then the original conversation may have continued. So
 * its messages are copied, as Claude Code's SDK does. The other lines are left out: they hold that session's folder,
 * permissions and costs.
 */
export const fork: NonNullable<Provider['fork']> = async ({ env }, id, { cwd }) => {
  const from = await records.find(env, id)
  if (!from) return null
  const sessionId = randomUUID()
  const to = expectedPath(env, cwd, sessionId)
  async function* messages(path: string) {
    for await (const { bytes } of linesFrom(path, 0)) {
      const line = parseObject(bytes.toString())
      if ('parentUuid' in line && !line.isSidechain) yield `${JSON.stringify({ ...line, sessionId, cwd })}\n`
    }
  }
  await mkdir(dirname(to), { recursive: true, mode: 0o700 })
  await pipeline(messages(from), createWriteStream(to, { mode: 0o600 }))
  return sessionId
}
