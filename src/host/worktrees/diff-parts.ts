// A reader may ask for more of a diff that a task has shown, and for nothing else in the person's repository.
import type { DiffCommands } from '../../protocol/diff-shapes.ts'
import type { Diff } from '../../protocol/git.ts'
import { ProblemError } from '../../protocol/problem.ts'
import { DIFF, diffPatch } from '../git/changes.ts'
import { changedFiles } from '../git/diff-files.ts'
import type { Git } from '../git/git.ts'
import type { Context } from './context.ts'
import { findTask } from './records.ts'
import { inspect } from './trust.ts'

const KEPT_RANGES = 500
const MAX_FILE_BYTES = 5_000_000

/** The diff between two commits or trees, whose range the task remembers. */
export async function showDiff(
  { records }: Context,
  taskId: string,
  git: Git,
  from: string,
  to: string,
): Promise<Diff> {
  const [diff, changed, trees] = await Promise.all([
    diffPatch(git, from, to),
    changedFiles(git, from, to),
    git.text(['rev-parse', `${from}^{tree}`, `${to}^{tree}`]),
  ])
  const range = trees.replace('\n', '..')
  const known = records.ranges.peek(taskId) ?? []
  if (!known.includes(range)) records.ranges.put(taskId, [...known, range].slice(-KEPT_RANGES))
  return { ...diff, files: changed.map(({ file }) => file), range }
}

async function openRange(context: Context, taskId: string, range: string) {
  const task = context.records.ranges.peek(taskId)?.includes(range) && findTask(context.records, taskId)
  if (!task) throw new ProblemError('diffUnknown')
  const { git } = await inspect(context, task.change)
  const [from = '', to = ''] = range.split('..')
  // Git's garbage collection may have removed the uncommitted files of a run under way.
  const changed = await changedFiles(git, from, to).catch(() => Promise.reject(new ProblemError('diffUnknown')))
  return { git, from, to, changed }
}

export async function diffFile(context: Context, order: Parameters<DiffCommands['diffFile']>[0]) {
  const { git, from, to, changed } = await openRange(context, order.taskId, order.range)
  const found = changed.find(({ file }) => file.path === order.path)
  if (!found) throw new ProblemError('diffUnknown')
  const paths = [found.file.oldPath, found.file.path].map((path) => `:(top,literal)${path}`)
  const blob = order.part !== 'patch' && found[order.part]
  if (blob === undefined) return { data: null }
  const { code, stdout } = await git
    .with({ settings: ['diff.suppressBlankEmpty=false'] })
    .attempt(blob ? ['cat-file', 'blob', blob] : [...DIFF, '--patch', from, to, '--', ...paths], {
      maxBytes: MAX_FILE_BYTES,
    })
  return { data: code === 0 && stdout.length <= MAX_FILE_BYTES ? stdout.toString('base64') : null }
}

export async function diffSince(context: Context, { taskId, range, since }: Parameters<DiffCommands['diffSince']>[0]) {
  const [now, then] = await Promise.all([openRange(context, taskId, range), openRange(context, taskId, since)])
  // The other files came with a merge of the base.
  const own = new Set([...now.changed, ...then.changed].flatMap(({ file }) => [file.path, file.oldPath]))
  const diff = await showDiff(context, taskId, now.git, then.to, now.to)
  return { ...diff, files: diff.files?.filter(({ path }) => own.has(path)) }
}
