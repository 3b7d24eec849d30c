import type { Finding } from '../../protocol/git.ts'
import { unlessUnknown } from '../forges/index.ts'
import { isForked } from '../git/fork.ts'
import type { Connected } from '../git/remotes.ts'
import type { Context } from '../worktrees/context.ts'
import type { Change } from '../worktrees/records.ts'

/** The project that a change would be the first proposal to, if the person cannot write there. */
async function newProject({ forges, records }: Context, repository: Connected, change: Change) {
  if (change.pullRequest || !isForked(repository)) return undefined
  const forge = await unlessUnknown(forges.open(repository))
  return forge && !records.proposed.has(forge.page) && !(await forge.mayWrite()) ? forge : undefined
}

/** What a push would do in the person's name that they are asked about, once. With `isGiven` they have just agreed. */
export async function askConsent(
  context: Context,
  repository: Connected,
  change: Change,
  isGiven: boolean,
): Promise<Finding[]> {
  const { records } = context
  const project = await newProject(context, repository, change)
  const author = change.existing?.author
  if (isGiven && project) records.proposed.put(project.page, { page: project.page })
  const findings: Finding[] = []
  if (project) findings.push({ kind: 'first-proposal', path: project.path, note: '' })
  // Any release of this change was of a push to that branch.
  if (author !== undefined && !change.released)
    findings.push({ kind: 'other-author', path: change.branch, note: author })
  return findings
}
