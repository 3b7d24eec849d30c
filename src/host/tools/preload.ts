import { setTimeout as sleep } from 'node:timers/promises'

const PAUSE_MS = 5

/** Loads what a CLI's first call needs while that CLI starts, in steps, so that the event loop is not held for all. */
export async function preloadTools(): Promise<void> {
  await sleep(PAUSE_MS)
  await import('./server.ts')
  await sleep(PAUSE_MS)
  // Node loads its `fetch` classes at their first use.
  await new Response('').text()
}
