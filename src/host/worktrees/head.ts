import { join } from 'node:path'
import { commitOf } from '../git/refs.ts'
import type { Repository } from '../git/repository.ts'
import { textAt } from '../os/paths.ts'
import type { Tree } from './records.ts'
import { gitIn } from './tree.ts'

/** A worktree's commit. The file names it while HEAD is detached, except with reftable, and that saves starting git. */
export async function headOf(repository: Repository, tree: Tree): Promise<string | null> {
  const head = textAt(join(tree.gitDir, 'HEAD')).trim()
  return /^[0-9a-f]{40,64}$/.test(head) ? head : commitOf(gitIn(repository, tree), 'HEAD')
}
