import { ProblemError } from '../../protocol/problem.ts'
import type { ToolAction } from '../../protocol/tool-policy.ts'
import { tools } from '../../protocol/tools.ts'
import type { PersonPrincipal } from '../access.ts'
import type { Hub } from '../core/hub.ts'
import { getPerson } from '../records/people.ts'
import { getRun, type RunRecord, updateRun } from '../records/runs.ts'
import { postAsAgent } from '../runs/reply.ts'
import { newId, type Tx } from '../store/store.ts'
import { perform } from './actions.ts'
import { callerOf } from './caller.ts'

/** More buttons than this on one reply would not be read. */
const MAX_PROPOSALS = 10

/** Puts an action on the run's reply, once. False if the reply has no room for it. */
export async function propose(tx: Tx, runId: string, action: ToolAction): Promise<boolean> {
  const { proposals } = await getRun(tx.db, runId)
  if (proposals.some((other) => JSON.stringify(other.action) === JSON.stringify(action))) return true
  if (proposals.length >= MAX_PROPOSALS) return false
  await updateRun(tx, runId, { proposals: [...proposals, { id: newId('act'), action, doneBy: null }] })
  return true
}

/** A person carries out a proposal, with their own rights. Every action is safe if two people do it at once. */
export async function act(hub: Hub, me: PersonPrincipal, run: RunRecord, id: string): Promise<RunRecord> {
  const proposal = run.proposals.find((proposal) => proposal.id === id)
  if (!proposal) throw new ProblemError('noSuchProposal', { id })
  if (proposal.doneBy) throw new ProblemError('alreadyDone', { name: proposal.doneBy })
  const result = await perform(await callerOf(hub, run), me, proposal.action)

  return hub.store.write(async (tx) => {
    const { name: doneBy } = await getPerson(tx.db, me.id)
    // The result of a read-only tool is posted in the channel, where the agent sees it at its next mention.
    if (tools[proposal.action.tool].readOnly)
      await postAsAgent(tx, run, { text: result.replace(/^/gm, '    '), progress: true })
    const { proposals } = await getRun(tx.db, run.id)
    return updateRun(tx, run.id, {
      proposals: proposals.map((other) => (other.id === id ? { ...other, doneBy } : other)),
    })
  })
}
