import type { Confirmation } from '../../protocol/confirmation-shapes.ts'
import type { HostCommands } from '../../protocol/link.ts'
import { ProblemError } from '../../protocol/problem.ts'
import { powers } from '../../protocol/team.ts'
import type { Approvals } from './approvals.ts'
import type { Confirmations } from './confirmations.ts'
import { createNeeds, type Machine, type Need, type Verdict } from './needs.ts'
import { type Rule, rulesFor } from './rules.ts'

type Sent = Pick<Confirmation, 'runId' | 'taskId' | 'sessionId'>
type Question = NonNullable<Confirmation['question']>

function confirmationOf(id: string, { runId, taskId, sessionId }: Sent, needs: Need[]): Confirmation {
  const [{ subject, findings, scope } = {}] = needs
  return { id, runId, taskId, sessionId, asks: needs.map(({ ask }) => ask), subject, findings, scope }
}

/** Puts every command of a hub that this machine has joined to its rule. One that needs the owner waits for them. */
export function guardCommands(commands: HostCommands, machine: Machine, confirmations: Confirmations): HostCommands {
  const { gate } = machine
  const rules = rulesFor(createNeeds(machine))

  /** Things may change while the owner is asked, so the rule is asked again until they have confirmed what is so. */
  async function confirmed(name: string, sent: Sent, rule: (order: Sent) => Promise<Verdict<Sent>>): Promise<Sent> {
    for (;;) {
      const { order = sent, otherwise, over, ...verdict } = await rule(sent)
      const needs = verdict.needs.filter(({ power }) => !gate.trusts(power))
      const id = confirmations.idOf(name, order, needs)
      if (needs.length === 0 || confirmations.isApproved(id)) return order
      // Nobody is asked about a mention that may never be sent.
      if (name === 'warm') throw new ProblemError('notConfirmed')
      const [lasting, once] = [needs.filter(({ keep }) => keep), needs.filter(({ keep }) => !keep)]
      void over?.then(() => confirmations.withdraw(id))
      const { approved, forTask } = await confirmations.ask(confirmationOf(id, sent, needs), once.length === 0)
      if (!approved && otherwise) return otherwise
      if (!approved) throw new ProblemError('notConfirmed')
      for (const { keep } of lasting) if (keep) gate.change(keep)
      if (forTask) for (const { keepForTask } of needs) keepForTask?.()
      confirmations.remember(confirmations.idOf(name, order, once))
    }
  }

  function askOnce(question: Question, isOpen: boolean, answer: (yes: boolean, now: Approvals) => Partial<Approvals>) {
    if (!isOpen) return confirmations.drop(question)
    confirmations
      .ask({ id: question, question, asks: [{ code: question === 'trust' ? 'askTrust' : 'askSetup' }] })
      .then(({ approved }) => gate.change((now) => answer(approved, now)))
      .catch(() => {})
  }

  let wantsSetup = false
  function askQuestions(): void {
    const { trustedWith, askedAboutSetup } = gate.approvals()
    askOnce('trust', !trustedWith, (yes) => ({ trustedWith: yes ? [...powers] : [] }))
    askOnce('setup', wantsSetup && !askedAboutSetup && !gate.trusts('setup'), (yes, { trustedWith = [] }) => ({
      askedAboutSetup: true,
      trustedWith: yes ? [...trustedWith, 'setup'] : trustedWith,
    }))
  }

  const carriedOut: HostCommands = {
    ...commands,
    sync(order) {
      askQuestions()
      confirmations.startAnew()
      return commands.sync(order)
    },
    prepare(order) {
      wantsSetup ||= order.spec.policy.ownSetup && !gate.launch(order.spec).policy.ownSetup
      askQuestions()
      return commands.prepare(order)
    },
  }

  const guarded = (Object.entries(rules) as [keyof HostCommands, Rule<Sent>][]).map(([name, rule]) => {
    const command = carriedOut[name] as (order: Sent) => Promise<unknown>
    // Without a wait of their own, the plain ones keep their order, as keys in a terminal must.
    const guard = async (sent: Sent) => {
      if (rule === 'summaries' || rule === 'terminals') gate.allows(rule)
      return command(typeof rule === 'function' ? await confirmed(name, sent, rule) : sent)
    }
    return [name, guard]
  })
  return Object.fromEntries(guarded)
}
