import type { HubCalls, RosterCommands } from '../../protocol/link.ts'
import { ProblemError } from '../../protocol/problem.ts'
import { NO_SIZE } from '../../protocol/terminal.ts'
import type { Can, SessionSummary } from '../../protocol/village.ts'
import type { Roster } from '../roster/roster.ts'
import type { Gate } from './gate.ts'

/** The owner's own sessions, as far as a hub that the machine has joined may see and touch them. */
export function personalSessions(roster: Roster, hub: HubCalls, { approvals, refusal, folder }: Gate): RosterCommands {
  const shown = new Map<string, Pick<SessionSummary, 'cwd'> & { conversation: string | null }>()
  const viewers = new Set<string>()

  function narrowed(summary: SessionSummary): SessionSummary {
    shown.set(summary.id, { cwd: summary.cwd, conversation: summary.state.providerSessionId })
    if (approvals().terminals) return summary
    const { can } = summary
    const off = (before: Can): Can => (before.ok ? { ok: false, note: refusal('terminalsOff').problem } : before)
    return { ...summary, can: { ...can, message: off(can.message), resume: off(can.resume) } }
  }

  const commands = roster.commandsFor({
    showTerminal: hub.showTerminal,
    observe: ({ summaries, complete }) =>
      hub.observe({ summaries: approvals().summaries ? summaries.map(narrowed) : [], complete }),
  })

  function needs(what: 'summaries' | 'terminals', known = true): void {
    const allowed = approvals()
    if (!allowed.summaries) throw refusal('summariesOff')
    if (!allowed[what]) throw refusal('terminalsOff')
    if (!known) throw new ProblemError('sessionOver')
  }
  const mayType = () => approvals().summaries && approvals().terminals
  const some = (fits: (session: { cwd: string; conversation: string | null }) => boolean) =>
    mayType() || [...shown.values()].some(fits)

  return {
    async watchSessions() {
      // The viewers of an earlier link are gone.
      for (const viewerId of viewers) await commands.closeTerminal({ viewerId })
      viewers.clear()
      await commands.watchSessions()
    },
    async startTerminal(order) {
      needs('terminals')
      await commands.startTerminal({ ...order, cwd: await folder(order.cwd) })
    },
    async sendToSession(order) {
      needs('terminals')
      return commands.sendToSession(order)
    },
    async answerSession(order) {
      needs('summaries')
      await commands.answerSession(order)
    },
    async interruptSession(order) {
      needs('summaries')
      await commands.interruptSession(order)
    },
    async stopSession(order) {
      needs('summaries')
      await commands.stopSession(order)
    },
    async history(order) {
      needs(
        'summaries',
        some(({ conversation }) => conversation === order.providerSessionId),
      )
      return commands.history(order)
    },
    async changes(order) {
      needs(
        'summaries',
        [...shown.values()].some(({ cwd }) => cwd === order.cwd),
      )
      return commands.changes(order)
    },
    listPast: async (query) =>
      mayType() ? commands.listPast(query) : { sessions: [], more: false, index: { done: 0, total: 0, full: false } },
    findPast: async (order) => (mayType() ? commands.findPast(order) : null),
    sessionAt: async () => null,
    async openTerminal(order) {
      needs('summaries')
      viewers.add(order.viewerId)
      await commands.openTerminal(mayType() ? order : { ...order, ...NO_SIZE })
    },
    async tellTerminal(order) {
      if (viewers.has(order.viewerId) && (order.message.type === 'drawn' || mayType()))
        await commands.tellTerminal(order)
    },
    async closeTerminal(order) {
      if (viewers.delete(order.viewerId)) await commands.closeTerminal(order)
    },
  }
}
