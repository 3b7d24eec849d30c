import { ProblemError } from '../../protocol/problem.ts'
import type { PersonPrincipal } from '../access.ts'
import type { Hub } from '../core/hub.ts'
import { getAgent } from '../records/agents.ts'
import { channelFor } from '../records/channels.ts'
import { addNotice } from '../records/messages.ts'
import { getPerson } from '../records/people.ts'
import { detailsOf, type PullRecord } from '../records/pulls.ts'
import { type RunRecord, runsOfTask } from '../records/runs.ts'
import { getTask } from '../records/tasks.ts'
import { resetTurns } from '../records/turns.ts'
import { dataLine, untrustedBlock } from '../runs/context.ts'
import { submit } from '../runs/submit.ts'
import type { Tx } from '../store/store.ts'
import { threadOf } from './hand-over.ts'

/** A person has the agent resolve a pull request's conflicts with its base. */
export async function resolveConflicts(hub: Hub, tx: Tx, me: PersonPrincipal, beside: RunRecord, pull: PullRecord) {
  const { number, taskId } = pull
  const channel = await channelFor(tx.db, me, 'post', beside.channelId)
  const { repo, change } = await getTask(tx.db, taskId)
  const { state, mergeability, conflicts = [] } = detailsOf(pull).report
  if (state !== 'open' || mergeability !== 'conflict' || !change) throw new ProblemError('noConflict', { number })
  if (channel.repo !== repo) throw new ProblemError('pullFolderChanged', { number })
  if ((await runsOfTask(tx.db, taskId)).some(({ step }) => step !== 'ended')) throw new ProblemError('branchBusy')
  const agent = await getAgent(tx.db, channel, pull.handle)
  const { name } = await getPerson(tx.db, me.id)
  await resetTurns(tx, channel.id)
  const mention = await addNotice(tx, await threadOf(tx.db, beside), {
    code: 'handConflict',
    params: { handle: agent.handle, number, base: change.baseBranch, name },
  })
  const material = untrustedBlock('The files that conflict.', [dataLine({ conflicts })])
  return submit(hub, tx, { source: 'person', channel, agent, mention, material, askedBy: [me.id], taskId })
}
