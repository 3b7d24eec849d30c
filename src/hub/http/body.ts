import type { IncomingMessage } from 'node:http'
import { buffer } from 'node:stream/consumers'
import { limits } from '../../protocol/limits.ts'
import { nestsTooDeep } from '../../protocol/nesting.ts'
import { ProblemError } from '../../protocol/problem.ts'
import { decodeText } from '../../system/text.ts'

const tooLarge = (bytes: number) =>
  new ProblemError('tooLarge', { limit: bytes < 1e6 ? `${bytes / 1e3} kB` : `${bytes / 1e6} MB` })

/** A body's bytes as they come. Past the limit it throws, and leaves the connection open for the refusal. */
export async function* bytesOf(request: IncomingMessage, limit: number): AsyncIterable<Buffer> {
  if (Number(request.headers['content-length']) > limit) throw tooLarge(limit)
  let total = 0
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    total += chunk.length
    if (total > limit) throw tooLarge(limit)
    yield chunk
  }
}

function parse(body: string): unknown {
  try {
    return JSON.parse(body)
  } catch (error) {
    throw new ProblemError('notJson', undefined, (error as Error).message)
  }
}

const valuesIn = (value: unknown): number =>
  typeof value === 'object' && value ? Object.values(value).reduce((sum, inner) => sum + valuesIn(inner), 1) : 1

/** A body is JSON whatever its content type says, since `curl -d` calls everything a form. */
export async function jsonOf(request: IncomingMessage, limit: number): Promise<unknown> {
  const body = decodeText(await buffer(bytesOf(request, limit)), 'the request')
  const value = body ? parse(body) : undefined
  if (nestsTooDeep(value) || valuesIn(value) > limits.bodyValues)
    throw new ProblemError('tooIntricate', { depth: limits.jsonDepth, values: limits.bodyValues })
  return value
}
