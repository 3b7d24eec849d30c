import type { HubCalls, RosterCommands } from '../../protocol/link.ts'
import { ProblemError } from '../../protocol/problem.ts'
import type { Answer, SessionRequest } from '../../protocol/session-events.ts'
import { NO_SIZE } from '../../protocol/terminal.ts'
import type { Can, SessionSummary } from '../../protocol/village.ts'
import { no } from '../providers/finder.ts'
import type { Roster } from '../roster/roster.ts'
import type { Transport } from '../sessions/transport.ts'
import type { Gate } from './gate.ts'

/** A hub goes on showing an ended session, so the latest of them can still be read. */
const ENDED_KEPT = 500
const ON_MACHINE = { code: 'answerOnMachine' } as const

/** Whether a reply only picks among the options that the agent itself gave. */
function onlyPicks(answers: Record<string, string[]>, request: SessionRequest | undefined): boolean {
  const questions = request?.kind === 'question' ? request.questions : []
  return Object.entries(answers).every(([id, given]) => {
    const options = questions.find((question) => question.id === id)?.options
    return options && given.every((text) => options.some(({ label }) => label === text))
  })
}

/** The owner's own sessions, as far as a hub that the machine has joined may see and touch them. `rules.ts` refuses the rest. */
export function personalSessions(
  roster: Roster,
  hub: HubCalls,
  { approvals, refusal, folder, allows, trusts }: Gate,
): ReturnType<Roster['serve']> {
  const shown = new Map<string, { cwd: string; conversation: string | null; requests: SessionRequest[] }>()
  /** The ids of those among them that have ended, oldest first. */
  const ended = new Set<string>()
  const viewers = new Set<string>()

  function noteShown({ id, cwd, state }: SessionSummary): void {
    shown.set(id, { cwd, conversation: state.providerSessionId, requests: state.requests })
    if (state.activity === 'exited') ended.add(id)
    else ended.delete(id)
    const [oldest] = ended
    if (oldest && ended.size > ENDED_KEPT) for (const known of [shown, ended]) known.delete(oldest)
  }

  function withoutTyping(summary: SessionSummary): SessionSummary {
    const { can, state } = summary
    const requests = state.requests.map((request) => ({ ...request, answerIn: request.answerIn ?? ON_MACHINE }))
    const off = (before: Can) => (before.ok ? no(refusal('terminalsOff').problem) : before)
    return {
      ...summary,
      can: { ...can, message: off(can.message), resume: off(can.resume) },
      state: trusts('answers') ? state : { ...state, requests },
    }
  }

  /** Makes a call that is refused unless the owner allows this. */
  const needing =
    <Args extends unknown[], Result>(what: 'summaries' | 'terminals', call: (...args: Args) => Promise<Result>) =>
    async (...args: Args) => {
      allows(what)
      return call(...args)
    }

  const mayType = () => trusts('terminals')

  /**
   * Free text in an answer reaches the agent as its user's words, so it counts as typing. A denial is passed on without
   * its reason.
   */
  function withoutWords(id: string, requestId: string, answer: Answer): Answer {
    if (!trusts('answers')) throw new ProblemError(ON_MACHINE.code)
    if (answer.type !== 'reply') return { type: answer.type }
    const request = shown.get(id)?.requests.find((open) => open.id === requestId)
    if (!onlyPicks(answer.answers, request)) throw refusal('terminalsOff')
    return answer
  }

  const { commands, transport, startInTask } = roster.serve({
    showTerminal: needing('summaries', hub.showTerminal),
    async observe({ summaries, complete }) {
      const allowed = approvals().summaries ? summaries : []
      allowed.forEach(noteShown)
      await hub.observe({ summaries: mayType() ? allowed : allowed.map(withoutTyping), complete })
    },
  })

  const gatedTransport: Transport = {
    send: needing('terminals', transport.send),
    answer: needing('summaries', (id, requestId, answer) =>
      transport.answer(id, requestId, mayType() ? answer : withoutWords(id, requestId, answer)),
    ),
    interrupt: needing('summaries', transport.interrupt),
    stop: needing('summaries', transport.stop),
  }

  const gatedCommands: RosterCommands = {
    async watchSessions() {
      // The viewers of an earlier link are gone.
      for (const viewerId of viewers) await commands.closeTerminal({ viewerId })
      viewers.clear()
      await commands.watchSessions()
    },
    startTerminal: async (order) => commands.startTerminal({ ...order, cwd: await folder(order.cwd) }),
    resume: async (order) => commands.resume({ ...order, cwd: await folder(order.cwd) }),
    resendMessage: commands.resendMessage,
    dismissMessage: commands.dismissMessage,
    async history(order) {
      const isShown = [...shown.values()].some(({ conversation }) => conversation === order.providerSessionId)
      if (!isShown && !mayType()) throw new ProblemError('sessionOver')
      return commands.history(order)
    },
    changes: needing('summaries', (order) => {
      if (![...shown.values()].some(({ cwd }) => cwd === order.cwd)) throw new ProblemError('sessionOver')
      return commands.changes(order)
    }),
    listPast: async (query) =>
      mayType() ? commands.listPast(query) : { sessions: [], more: false, index: { done: 0, total: 0, full: false } },
    listSpending: async (order) => (mayType() ? commands.listSpending(order) : null),
    findPast: async (order) => (mayType() ? commands.findPast(order) : null),
    sessionAt: async () => null,
    openTerminal(order) {
      viewers.add(order.viewerId)
      return commands.openTerminal(mayType() ? order : { ...order, ...NO_SIZE })
    },
    async tellTerminal(order) {
      if (viewers.has(order.viewerId) && (order.message.type === 'drawn' || mayType()))
        await commands.tellTerminal(order)
    },
    async closeTerminal(order) {
      if (viewers.delete(order.viewerId)) await commands.closeTerminal(order)
    },
  }
  return { commands: gatedCommands, transport: gatedTransport, startInTask }
}
