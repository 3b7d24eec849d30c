import { readFileSync } from 'node:fs'
import { type IncomingMessage, request } from 'node:http'
import { text } from 'node:stream/consumers'
import { type Api, createApi, MARK } from '../protocol/client.ts'
import { ProblemError } from '../protocol/problem.ts'
import type { Address, Home, Joined } from './home.ts'

/** A hub to call: the Thorp that runs on this data, or one elsewhere. */
export type Target = Home | Joined | { url: string; token: string }

function unreachable(target: Target, cause?: unknown): never {
  if (!('url' in target)) throw new ProblemError('unreachable')
  throw new ProblemError('hubUnreachable', { url: target.url }, cause instanceof Error ? cause.message : undefined)
}

export const addressOf = (target: Target): Omit<Address, 'pid'> =>
  'url' in target ? target : JSON.parse(readFileSync(target.address, 'utf8'))

async function dial(target: Target, path: string, body?: string | Buffer): Promise<IncomingMessage> {
  const { url, token } = addressOf(target)
  const open = url.startsWith('https:') ? (await import('node:https')).request : request
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' }
  return new Promise((resolve, reject) =>
    open(url + path, { method: body === undefined ? 'GET' : 'POST', headers, agent: false }, resolve)
      .on('error', reject)
      .end(body),
  )
}

/** One request. It uses node:http, as loading `fetch` doubles a command's time. */
export async function send(target: Target, path: string, body?: string | Buffer): Promise<IncomingMessage> {
  const response = await dial(target, path, body).catch((error: unknown) => unreachable(target, error))
  if (response.statusCode === 401 && response.headers[MARK] && 'hostToken' in target) {
    response.destroy()
    throw new ProblemError('machineRevoked', { url: target.url })
  }
  // A Thorp that was killed leaves its address behind, and something else may have taken the port.
  const stale = response.statusCode === 401 && !('url' in target)
  if (!stale && response.headers[MARK]) return response
  response.destroy()
  if (response.statusCode === 413) throw new ProblemError('proxyTooLarge')
  return unreachable(target, new Error(`HTTP ${response.statusCode}`))
}

export const read = async (target: Target, response: IncomingMessage) => ({
  ok: response.statusCode === 200,
  body: await text(response).catch((error: unknown) => unreachable(target, error)),
})

export const connect = (target: Target): Api =>
  createApi(async (path, body) => read(target, await send(target, path, body)))
