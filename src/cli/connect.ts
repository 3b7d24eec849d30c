import { readFileSync } from 'node:fs'
import { type IncomingMessage, request } from 'node:http'
import { text } from 'node:stream/consumers'
import { type Api, createApi } from '../protocol/client.ts'
import { ProblemError } from '../protocol/problem.ts'
import type { Address, Home } from './home.ts'

/** The API of the Thorp that runs on this data. It uses node:http, as loading `fetch` would double a command's time. */
export const connect = (home: Home): Api =>
  createApi(async (path, body) => {
    try {
      const { url, token }: Address = JSON.parse(readFileSync(home.address, 'utf8'))
      const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' }
      const response = await new Promise<IncomingMessage>((resolve, reject) =>
        request(url + path, { method: 'POST', headers, agent: false }, resolve)
          .on('error', reject)
          .end(body),
      )
      // A Thorp that was killed leaves its address behind, and something else may have taken the port.
      if (response.statusCode === 401 || !response.headers['content-type']?.includes('json')) throw response.destroy()
      return { ok: response.statusCode === 200, body: await text(response) }
    } catch {
      throw new ProblemError('unreachable')
    }
  })
