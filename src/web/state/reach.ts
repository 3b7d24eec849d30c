import { createStore } from 'zustand/vanilla'
import { MARK } from '../../protocol/client.ts'
import { ProblemError } from '../../protocol/problem.ts'

/** When the hub was last heard from. */
export const heard = createStore(() => ({ at: 0 }))

/** It carries the time of the failure, so that whoever shows it can tell when the hub is back. */
const unreachable = () => new ProblemError('unreachable', { at: Date.now() })

/** Throws unless the hub itself has answered. While it is away, a proxy answers with a page of its own. */
export function requireHub(status: number, mark: string | null): void {
  if (!mark) throw status === 413 ? new ProblemError('proxyTooLarge') : unreachable()
}

export async function fetchFromHub<Body>(path: string, init: RequestInit, read: (response: Response) => Promise<Body>) {
  const cut = () => Promise.reject(unreachable())
  const response = await fetch(path, init).catch(cut)
  requireHub(response.status, response.headers.get(MARK))
  return { ok: response.ok, body: await read(response).catch(cut) }
}
