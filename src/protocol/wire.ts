import { createBirpc } from 'birpc'
import { errorOf, type Problem, ProblemError, toProblem } from './problem.ts'

/** A host opens a WebSocket here with its own token. Each side then calls the other's half of `link.ts`. */
export const LINK_PATH = '/api/link'

/** Hub and host work together if this is the same. It goes up with any change that the older side would misread. */
export const LINK_VERSION = 2

export function versionProblem(hub: string, host: { link: number; version: string }): Problem | null {
  if (host.link === LINK_VERSION) return null
  return { code: host.link < LINK_VERSION ? 'upgradeHost' : 'upgradeHub', params: { hub, host: host.version } }
}

interface Socket {
  send(text: string): void
  on(event: 'message' | 'close', listener: (data: unknown) => void): unknown
  terminate(): void
}

/** Validates the other side's answers. */
export interface Reader {
  answer(name: string, sent: unknown): unknown
  problem(sent: Problem): Problem
}

const asSent: Reader = { answer: (_, sent) => sent, problem: (sent) => sent }

/** Calls in both directions over one socket. Once it has closed, every call fails with `cut`. */
export function speak<Remote extends object>(socket: Socket, local: object, cut: Problem, read = asSent): Remote {
  const peer = createBirpc<Remote, object>(local, {
    post: (text) => socket.send(text),
    on: (receive) =>
      void socket.on('message', (data) => Promise.resolve(receive(data)).catch(() => socket.terminate())),
    serialize: (frame) => JSON.stringify(frame.e ? { ...frame, e: toProblem(frame.e) } : frame),
    deserialize(data) {
      const frame = JSON.parse(String(data))
      return frame.e ? { ...frame, e: errorOf(read.problem(frame.e)) } : frame
    },
    resolver: (name, known) =>
      Object.hasOwn(local, name) ? known : () => Promise.reject(new ProblemError('linkUnknownCall', { name })),
    // A setup command may take minutes. A dead socket is found by its heartbeat.
    timeout: -1,
  })
  socket.on('close', () => peer.$close(errorOf(cut)))
  const call = peer.$call as (name: string, ...args: unknown[]) => Promise<unknown>
  const method =
    (name: string) =>
    (...args: unknown[]) =>
      peer.$closed ? Promise.reject(errorOf(cut)) : call(name, ...args).then((sent) => read.answer(name, sent))
  return new Proxy({} as Remote, { get: (_, name) => (name === 'then' ? undefined : method(String(name))) })
}
