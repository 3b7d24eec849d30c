import { isNamed } from '../../protocol/names.ts'
import { ProblemError } from '../../protocol/problem.ts'
import type { Project, Space } from '../../protocol/village.ts'
import { type Db, newId, type Tx } from '../store/store.ts'

export const listProjects = (db: Db, ownerId: string): Promise<Project[]> =>
  db.selectFrom('projects').selectAll().where('ownerId', '=', ownerId).orderBy('seq').execute()

export const listSpaces = (db: Db, ownerId: string): Promise<Space[]> =>
  db.selectFrom('spaces').selectAll().where('ownerId', '=', ownerId).orderBy('position').execute()

/** A folder's project, which is created when the first session is seen there. */
export async function projectAt(
  { db, emit }: Tx,
  place: Pick<Project, 'hostId' | 'ownerId' | 'path'>,
): Promise<Project> {
  const { hostId, path } = place
  const known = await db
    .selectFrom('projects')
    .selectAll()
    .where('hostId', '=', hostId)
    .where('path', '=', path)
    .executeTakeFirst()
  if (known) return known
  const row = { ...place, id: newId('project'), name: path.split('/').at(-1) || path, spaceId: null }
  const project = await db.insertInto('projects').values(row).returningAll().executeTakeFirstOrThrow()
  emit({ type: 'project', project })
  return project
}

export async function getProject(db: Db, ownerId: string, name: string): Promise<Project> {
  const projects = await listProjects(db, ownerId)
  const [project, another] = projects.filter((project) => project.path === name || isNamed(name)(project))
  if (!project || another) throw new ProblemError('noSuchProject', { name })
  return project
}

export async function getSpace(db: Db, ownerId: string, name: string): Promise<Space> {
  const space = (await listSpaces(db, ownerId)).find(isNamed(name))
  if (!space) throw new ProblemError('noSuchSpace', { name })
  return space
}

export async function saveProject({ db, emit }: Tx, project: Project): Promise<Project> {
  const { id, name, spaceId } = project
  await db.updateTable('projects').set({ name, spaceId }).where('id', '=', id).execute()
  emit({ type: 'project', project })
  return project
}

/** Stores a person's spaces in this order. */
async function arrange({ db, emit }: Tx, spaces: Space[]): Promise<void> {
  for (const [position, space] of spaces.entries()) {
    await db.updateTable('spaces').set({ name: space.name, position }).where('id', '=', space.id).execute()
    emit({ type: 'space', space: { ...space, position } })
  }
}

export async function saveSpace(tx: Tx, space: Space): Promise<Space> {
  const others = (await listSpaces(tx.db, space.ownerId)).filter(({ id }) => id !== space.id)
  if (others.some(isNamed(space.name))) throw new ProblemError('spaceNameTaken', { name: space.name })
  const position = Math.min(space.position, others.length)
  await arrange(tx, others.toSpliced(position, 0, space))
  return { ...space, position }
}

export async function createSpace(tx: Tx, ownerId: string, name: string): Promise<Space> {
  const row = { id: newId('space'), ownerId, name, position: (await listSpaces(tx.db, ownerId)).length }
  return saveSpace(tx, await tx.db.insertInto('spaces').values(row).returningAll().executeTakeFirstOrThrow())
}

export async function deleteSpace(tx: Tx, { id, ownerId }: Space): Promise<void> {
  for (const project of await listProjects(tx.db, ownerId)) {
    if (project.spaceId === id) await saveProject(tx, { ...project, spaceId: null })
  }
  await tx.db.deleteFrom('spaces').where('id', '=', id).execute()
  tx.emit({ type: 'space-removed', id, ownerId })
  await arrange(tx, await listSpaces(tx.db, ownerId))
}
