import { ProblemError } from '../../protocol/problem.ts'
import type { Buddy, Project } from '../../protocol/village.ts'
import { projectAt } from '../records/projects.ts'
import { buddiesOf, type SessionRecord, saveSession } from '../records/sessions.ts'
import type { Tx } from '../store/store.ts'

/** A buddy that comes back brings its project with it, should that have been removed. */
export async function setHidden(tx: Tx, buddy: SessionRecord, hidden: boolean): Promise<Buddy> {
  const { hostId, ownerId, projectPath: path } = buddy
  const projectId = hidden ? buddy.projectId : (await projectAt(tx, { hostId, ownerId, path })).id
  return saveSession(tx, { ...buddy, hidden, projectId })
}

/** Forgets a project's name and space, and hides its ended sessions. Its folder is not touched. */
export async function removeProject(tx: Tx, { id, name, ownerId }: Project): Promise<void> {
  const buddies = (await buddiesOf(tx.db, ownerId)).filter(({ projectId }) => projectId === id)
  if (buddies.some(({ state }) => state.activity !== 'exited')) throw new ProblemError('projectInUse', { name })
  for (const buddy of buddies) if (!buddy.hidden) await setHidden(tx, buddy, true)
  await tx.db.deleteFrom('projects').where('id', '=', id).execute()
  tx.emit({ type: 'project-removed', id, ownerId })
}
