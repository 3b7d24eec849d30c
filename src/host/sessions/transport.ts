import type { SendOrder, SessionCommands } from '../../protocol/link.ts'
import type { Answer } from '../../protocol/session-events.ts'
import type { Delivery } from '../../protocol/village.ts'

/** One way to reach sessions: over pipes, through a PTY, or by observation. The calls are those of `SessionCommands`. */
export interface Transport {
  send(
    id: string,
    key: string,
    text: string,
    more?: Pick<SendOrder, 'context' | 'steers' | 'plan' | 'invocation'>,
  ): Promise<Delivery>
  answer(id: string, requestId: string, answer: Answer): Promise<void>
  interrupt(id: string): Promise<void>
  stop(id: string): Promise<void>
}

export const sessionCommands = (transportOf: (id: string) => Transport): SessionCommands => ({
  send: async ({ sessionId: id, key, text, ...more }) => transportOf(id).send(id, key, text, more),
  answer: async ({ sessionId: id, requestId, answer }) => transportOf(id).answer(id, requestId, answer),
  interrupt: async ({ sessionId: id }) => transportOf(id).interrupt(id),
  stop: async ({ sessionId: id }) => transportOf(id).stop(id),
})
