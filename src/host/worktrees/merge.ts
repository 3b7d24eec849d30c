import { ProblemError } from '../../protocol/problem.ts'
import { redact } from '../git/address.ts'
import { readable } from '../git/git.ts'
import { contains } from '../git/refs.ts'
import type { Context } from './context.ts'
import type { Line } from './records.ts'
import { createTree, discardTree, gitIn } from './tree.ts'
import type { Inspected } from './trust.ts'

/** The commit that holds both sides, or else the raw paths in conflict. */
export type Merge = { commit: string } | { commit: null; conflicts: string[] }

/** Moves no branch. A true merge is made in a worktree of its own, so a conflict leaves nothing behind. */
export async function merge(
  context: Context,
  repository: Inspected,
  ours: string,
  theirs: string,
  message: string,
): Promise<Merge> {
  if (await contains(repository.git, ours, theirs)) return { commit: ours }
  if (await contains(repository.git, theirs, ours)) return { commit: theirs }
  if (repository.distrust) return { commit: null, conflicts: [] }
  const tree = await createTree(context, repository, ours)
  try {
    const git = gitIn(repository, tree).with({ settings: ['rerere.enabled=false'] })
    const plain = ['--no-ff', '--no-log', '--no-edit', '--no-gpg-sign', '--no-verify-signatures', '--no-autostash']
    const { code, stderr } = await git.attempt([
      'merge',
      '--quiet',
      '--strategy=recursive',
      ...plain,
      '-m',
      message,
      theirs,
    ])
    if (code === 0) return { commit: await git.text(['rev-parse', 'HEAD']) }
    const unmerged = await git.fields([
      'diff-files',
      '-z',
      '--name-only',
      '--diff-filter=U',
      '--ignore-submodules=dirty',
    ])
    if (unmerged.length > 0 || /unrelated histories/.test(stderr)) return { commit: null, conflicts: unmerged }
    throw new ProblemError('gitFailed', { command: 'merge' }, redact(stderr))
  } finally {
    await discardTree(context, tree)
  }
}

export function fileList(raws: string[]): string {
  const names = [...new Set(raws)].map(readable)
  return [...names.slice(0, 5), ...(names.length > 5 ? ['…'] : [])].join(', ')
}

/** Joins a line's work with what people pushed to its branch. Throws when the two conflict. */
export async function mergePushed(context: Context, repository: Inspected, line: Line, ours: string, theirs: string) {
  const merged = await merge(context, repository, ours, theirs, `Merge what was pushed to ${line.branch}`)
  if (merged.commit !== null) return merged.commit
  const { local, branch } = line
  throw new ProblemError('mergeConflict', {
    local,
    branch,
    remote: repository.remote ?? '',
    files: fileList(merged.conflicts),
  })
}
