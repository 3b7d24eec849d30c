import { join } from 'node:path'
import type { Repository } from '../git/repository.ts'
import { stampOf } from '../os/paths.ts'
import type { Context } from './context.ts'
import { headOf } from './head.ts'
import type { Tree } from './records.ts'
import { save } from './save.ts'
import { isLinked } from './tree.ts'

const gitStampOf = ({ gitDir }: Tree) => ['HEAD', 'index'].map((name) => stampOf(join(gitDir, name))).join()

/** Saves what a resident has changed since its last run, unless a watch shows that nothing has since this last ran. */
export async function saveResting(context: Context, tree: Tree, runId: string): Promise<void> {
  const saveNow = () => save(context, runId, '').then(() => gitStampOf(tree))
  if ((await context.vigil.recall(tree, saveNow)) === gitStampOf(tree)) return
  context.vigil.end(tree.path)
  await saveNow()
}

/** Does that ahead of a resident's next run. The caller holds the turn of its last. */
export async function warmResting(context: Context, repository: Repository, path: string): Promise<void> {
  const tree = context.records.trees.get(path)
  const commit = tree?.role === 'saved' && isLinked(tree) && (await headOf(repository, tree))
  if (!commit || !tree.runId) return
  await context.vigil.begin(repository, { ...tree, commit })
  await saveResting(context, tree, tree.runId)
  // The new commit may have folders that the watch lacks.
  if ((await headOf(repository, tree)) !== commit) context.vigil.end(path)
}
