import { hash } from 'node:crypto'
import { isDeepStrictEqual } from 'node:util'
import type { Confirmation, Decision } from '../../protocol/confirmation-shapes.ts'
import { ProblemError } from '../../protocol/problem.ts'

/** A hub could otherwise bury its owner's desk. */
const MAX_WAITING = 30
/** A command that is sent again this soon, as after a cut link, is not asked about twice. */
const REMEMBERED_MS = 10 * 60_000

interface Waiting {
  confirmation: Confirmation
  /** One for each command that waits for it. */
  listeners: ((outcome: Decision | null) => void)[]
  /** It adds to the approvals, so it holds for whatever else waits for the same. */
  isLasting: boolean
}

/** What waits on this machine for its owner. Only they can `decide`, through the machine's own hub. */
export function createConfirmations(onChange: (all: Confirmation[]) => void) {
  const waiting = new Map<string, Waiting>()
  const approvedAt = new Map<string, number>()
  const list = () => [...waiting.values()].map(({ confirmation }) => confirmation)

  /** With no decision, they are withdrawn. */
  function end(ends: (one: Waiting) => boolean, decision: Decision | null): void {
    const ended = [...waiting.values()].filter(ends)
    for (const { confirmation, listeners } of ended) {
      waiting.delete(confirmation.id)
      for (const listener of listeners) listener(decision)
    }
    if (ended.length > 0) onChange(list())
  }

  return {
    /** Stands for one command with all that the owner is shown of it. */
    idOf: (...parts: unknown[]) => hash('sha256', JSON.stringify(parts)).slice(0, 32),

    remember: (id: string) => void approvedAt.set(id, Date.now()),
    isApproved: (id: string) => Date.now() - (approvedAt.get(id) ?? 0) < REMEMBERED_MS,

    /** Waits for the owner. Throws if it is withdrawn first. */
    async ask(confirmation: Confirmation, isLasting = false): Promise<Decision> {
      const { id, question } = confirmation
      const isNew = !waiting.has(id)
      if (isNew && !question && waiting.size >= MAX_WAITING) throw new ProblemError('tooManyConfirmations')
      const one = waiting.get(id) ?? { confirmation, isLasting, listeners: [] }
      waiting.set(id, one)
      if (isNew) onChange(list())
      const decision = await new Promise<Decision | null>((resolve) => one.listeners.push(resolve))
      if (!decision) throw new ProblemError('confirmationWithdrawn')
      return decision
    },

    /** False if it no longer waits. */
    decide(id: string, decision: Decision): boolean {
      const one = waiting.get(id)
      if (!one) return false
      const isSame = ({ confirmation }: Waiting) => isDeepStrictEqual(confirmation.asks, one.confirmation.asks)
      end((other) => other === one || (one.isLasting && isSame(other)), decision)
      return true
    },

    /** Fails the command that waits for this one. A question stays. */
    withdraw: (id: string) => end(({ confirmation }) => confirmation.id === id && !confirmation.question, null),

    /** Takes away a question that the owner has answered in another way. */
    drop: (id: string) => end(({ confirmation }) => confirmation.id === id, null),

    close: () => end(() => true, null),

    /** Nobody waits any more for the commands of an earlier link. The new one is told what is left. */
    startAnew(): void {
      end(({ confirmation }) => !confirmation.question, null)
      onChange(list())
    },
  }
}

export type Confirmations = ReturnType<typeof createConfirmations>
