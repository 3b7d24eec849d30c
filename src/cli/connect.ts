import { readFileSync } from 'node:fs'
import { type IncomingMessage, request } from 'node:http'
import { text } from 'node:stream/consumers'
import { type Api, createApi } from '../protocol/client.ts'
import { ProblemError } from '../protocol/problem.ts'
import type { Address, Home } from './home.ts'

function unreachable(): never {
  throw new ProblemError('unreachable')
}

/** One request to the Thorp that runs on this data. It uses node:http, as loading `fetch` doubles a command's time. */
export async function send(home: Home, path: string, body?: string | Buffer): Promise<IncomingMessage> {
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    const { url, token }: Address = JSON.parse(readFileSync(home.address, 'utf8'))
    const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' }
    const method = body === undefined ? 'GET' : 'POST'
    request(url + path, { method, headers, agent: false }, resolve)
      .on('error', reject)
      .end(body)
  }).catch(unreachable)
  // A Thorp that was killed leaves its address behind, and something else may have taken the port.
  if (response.statusCode !== 401 && response.headers.server === 'thorp') return response
  response.destroy()
  return unreachable()
}

export const read = async (response: IncomingMessage) => ({
  ok: response.statusCode === 200,
  body: await text(response).catch(unreachable),
})

export const connect = (home: Home): Api => createApi(async (path, body) => read(await send(home, path, body)))
