import type { Finding } from '../../protocol/git.ts'
import { unlessUnknown } from '../forges/index.ts'
import { isForked } from '../git/fork.ts'
import type { Connected } from '../git/remotes.ts'
import type { Context } from '../worktrees/context.ts'
import type { Change } from '../worktrees/records.ts'

/** The upstream project, if this would be the person's first pull request to it and they cannot write there. */
async function newProject({ forges, records }: Context, repository: Connected, change: Change) {
  if (change.pullRequest || !isForked(repository)) return undefined
  const forge = await unlessUnknown(forges.open(repository))
  return forge && !records.proposed.has(forge.page) && !(await forge.mayWrite()) ? forge : undefined
}

/**
 * Finds what a push would do in the person's name that needs their consent, which is asked once. `isGiven` means that
 * they have just agreed.
 */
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
