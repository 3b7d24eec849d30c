import { basename } from 'node:path'
import { oneLine } from '../../protocol/text.ts'
import { type Git, readable } from '../git/git.ts'

// People outside a channel can read the forge, so what is pushed is never named after a message. If the agent has given
// no title, one is made from the pushed content itself.

const SUBJECT_CHARACTERS = 72
const VERBS: Record<string, string> = { A: 'Add', D: 'Remove' }

/** The deepest folder that holds all `paths`; '' for the top. */
export function commonFolder(paths: string[]): string {
  const [first = [], ...others] = paths.map((path) => path.split('/').slice(0, -1))
  const end = first.findIndex((name, at) => others.some((other) => other[at] !== name))
  return first.slice(0, end === -1 ? undefined : end).join('/')
}

/** A commit subject for the difference between two trees, such as "Update retry.js and retry.test.js". */
export async function describeChange(git: Git, from: string, to: string): Promise<string> {
  const fields = await git.fields(['diff-tree', '-r', '-z', '--name-status', '--no-renames', from, to])
  const statuses = new Set(fields.filter((_, at) => at % 2 === 0))
  const paths = fields.filter((_, at) => at % 2 === 1).map(readable)
  if (paths.length === 0) return 'Save the work'
  const verb = (statuses.size === 1 && VERBS[[...statuses].join()]) || 'Update'
  const names = paths.map((path) => basename(path))
  const folder = commonFolder(paths)
  const listed = paths.length <= 3 && new Set(names).size === paths.length
  const what = listed
    ? new Intl.ListFormat('en').format(names)
    : `${paths.length} files${folder ? ` in ${folder}` : ''}`
  return oneLine(`${verb} ${what}`, SUBJECT_CHARACTERS)
}

/** The subject of the first commit that `commit` has beyond `base`, or else a description of their difference. */
export async function describeCommits(git: Git, base: string, commit: string): Promise<string> {
  const order = ['--topo-order', '--reverse', '--no-merges']
  const lines = (await git.text(['rev-list', ...order, '--format=%s', commit, `^${base}`, '--'])).split('\n')
  // Each subject follows a line with its commit's id.
  return oneLine(lines[1] ?? '', SUBJECT_CHARACTERS) || describeChange(git, base, commit)
}
