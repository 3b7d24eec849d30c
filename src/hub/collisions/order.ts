import type { ConflictOrder } from '../../protocol/collisions.ts'
import { may } from '../access.ts'
import type { Hub } from '../core/hub.ts'
import { listChannels } from '../records/channels.ts'
import { principalOfPerson } from '../records/people.ts'
import { openRuns } from '../records/runs.ts'
import { hasOpenChange, openTasks, type TaskRecord } from '../records/tasks.ts'

/** A task that can collide. `hostId` is the machine that has its latest files. */
export type Subject = TaskRecord & { stamp?: string }

/**
 * The tasks that have open work or are being worked on. `round` changes regularly, to catch edits that raise no event.
 */
export async function listSubjects({ store: { db } }: Hub, round: string): Promise<Subject[]> {
  const runs = (await openRuns(db)).filter(({ step }) => step === 'working' || step === 'publishing')
  return (await openTasks(db)).flatMap((task) => {
    const run = runs.find(({ taskId }) => taskId === task.id)
    const hostId = run?.hostId ?? task.driver?.hostId
    if (hostId) return { ...task, hostId, stamp: `${round} ${run?.id} ${run?.entryCount}` }
    return hasOpenChange(task) ? task : []
  })
}

const headOf = (task: Subject) =>
  (hasOpenChange(task) && ((task.pull?.state === 'open' && task.pull.head) || task.change?.pushed)) || undefined

/** A machine is told of other machines' tasks only where its owner can see them. */
export async function orderFor({ store: { db }, hosts }: Hub, hostId: string, all: Subject[]): Promise<ConflictOrder> {
  const own = all.filter((task) => task.hostId === hostId)
  const order: ConflictOrder = {
    own: own.map((task) => ({ taskId: task.id, stamp: task.stamp, head: headOf(task) })),
    others: [],
  }
  if (own.length === all.length) return order
  const [owner, channels] = [await principalOfPerson(db, hosts.get(hostId).ownerId), await listChannels(db)]
  for (const task of all.filter((task) => task.hostId !== hostId)) {
    const { id: taskId, change, repo } = task
    const [head, channel] = [headOf(task), channels.find(({ id }) => id === task.channelId)]
    if (!head || !change || !channel || !may(owner, { to: 'read', channel })) continue
    const { branch, baseBranch } = change
    const beside = own.find((it) => it.repo === repo && (it.change?.baseBranch ?? baseBranch) === baseBranch)?.id
    if (beside) order.others.push({ taskId, beside, branch, baseBranch, head })
  }
  return order
}
