import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { ProblemError } from '../../protocol/problem.ts'
import { redact } from '../git/address.ts'
import { readable } from '../git/git.ts'
import { readIndex } from '../git/index-file.ts'
import { commitTree, contains } from '../git/refs.ts'
import { disarmed } from '../git/repository.ts'
import type { Context } from './context.ts'
import { withScratch } from './folder.ts'
import type { Change } from './records.ts'
import type { Inspected } from './trust.ts'

/** The commit that holds both sides, or else the raw paths in conflict. */
export type Merge = { commit: string } | { commit: null; conflicts: string[] }

/** Moves no branch. A true merge is made in a scratch folder, so a conflict leaves nothing behind. */
export async function merge(
  context: Context,
  repository: Inspected,
  ours: string,
  theirs: string,
  message: string,
): Promise<Merge> {
  if (await contains(repository.git, ours, theirs)) return { commit: ours }
  if (await contains(repository.git, theirs, ours)) return { commit: theirs }
  const bases = (await repository.git.attempt(['merge-base', '--all', ours, theirs])).stdout.toString().match(/\w+/g)
  if (!bases) return { commit: null, conflicts: [] }
  const merged = await mergeTrees(context, repository, bases, ours, theirs)
  if (merged.tree === null) return { commit: null, conflicts: merged.conflicts }
  return { commit: await commitTree(repository.git, merged.tree, [ours, theirs], message) }
}

/** Applies to `ours` what `theirs` has changed since `bases`. */
export async function mergeTrees(
  context: Context,
  repository: Inspected,
  bases: string[],
  ours: string,
  theirs: string,
): Promise<{ tree: string } | { tree: null; conflicts: string[] }> {
  if (repository.distrust) return { tree: null, conflicts: [] }
  return withScratch(context, async (scratch) => {
    // A git directory that shares the repository's objects, so that a merge of the person's own is not disturbed.
    const [gitDir, files] = [join(scratch, 'git'), join(scratch, 'files')]
    for (const folder of [join(gitDir, 'reftable'), files]) mkdirSync(folder, { recursive: true })
    writeFileSync(join(gitDir, 'commondir'), repository.commonGitDir)
    writeFileSync(join(gitDir, 'HEAD'), `${ours}\n`)
    // The files that it writes are thrown away, so they need no filter.
    const { settings } = disarmed(repository.settings.map(({ key }) => key))
    const git = repository.git.with({ cwd: files, settings, env: { GIT_DIR: gitDir, GIT_WORK_TREE: files } })
    await git.text(['read-tree', ours])
    const { code, stderr } = await git.attempt(['merge-recursive', ...bases, '--', ours, theirs])
    if (code === 0) return { tree: await git.text(['write-tree']) }
    if (code !== 1) throw new ProblemError('gitFailed', { command: 'merge' }, redact(stderr))
    return { tree: null, conflicts: (await readIndex(git)).flatMap(({ tag, path }) => (tag === 'M' ? path : [])) }
  })
}

export function fileList(raws: string[]): string {
  const names = [...new Set(raws)].map(readable)
  return [...names.slice(0, 5), ...(names.length > 5 ? ['…'] : [])].join(', ')
}

/** Joins a change's work with what people pushed to its branch. Throws when the two conflict. */
export async function mergePushed(
  context: Context,
  repository: Inspected,
  change: Change,
  ours: string,
  theirs: string,
) {
  const merged = await merge(context, repository, ours, theirs, `Merge what was pushed to ${change.branch}`)
  if (merged.commit !== null) return merged.commit
  const { local, branch } = change
  throw new ProblemError('mergeConflict', {
    local,
    branch,
    remote: repository.remote ?? '',
    files: fileList(merged.conflicts),
  })
}
