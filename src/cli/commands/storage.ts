import type { Command } from 'commander'
import { describeProblem } from '../../protocol/problem.ts'
import { bytesOf, type Cleaning, type Storage, type StoredWorktree } from '../../protocol/storage.ts'
import type { Cli } from '../cli.ts'
import { indent, joinSome, lines, shortPath, some } from '../output.ts'
import { table } from '../table.ts'

function size(bytes: number | null): string {
  if (bytes === null) return 'size unknown'
  const [unit, by] = bytes >= 1e9 ? ['GB', 1e9] : bytes >= 1e6 ? ['MB', 1e6] : ['kB', 1e3]
  return `${(bytes / by).toFixed(1)} ${unit}`
}

const amount = (worktrees: StoredWorktree[]) => `${some(worktrees.length, 'worktree')} (${size(bytesOf(worktrees))})`

function describeWorktree({ path, bytes, purpose, handle, branch, unsaved, unpushed, kept }: StoredWorktree): string {
  const facts = [
    size(bytes),
    purpose,
    handle && `@${handle}`,
    branch,
    unpushed > 0 && some(unpushed, 'unpushed commit'),
  ]
  const more = unsaved.count - unsaved.paths.length
  const body = lines(
    joinSome(', ', facts),
    unsaved.count > 0 && `Unsaved: ${unsaved.paths.join(', ')}${more > 0 ? ` and ${more} more` : ''}`,
    kept && `Kept: ${describeProblem(kept)}`,
  )
  return `${path}\n${indent(body)}`
}

function describeStorage({ worktrees, branches }: Storage): string {
  const idle = worktrees.filter(({ kept }) => !kept)
  const rows = branches.map(({ branch, commits, repo }) => [branch, some(commits, 'commit'), shortPath(repo)])
  const parts = [
    worktrees.map(describeWorktree).join('\n'),
    rows.length > 0 && `Branches that were never pushed:\n${indent(table(rows))}`,
    `${amount(worktrees)}.${idle.length > 0 ? ` To remove ${amount(idle)}: thorp clean` : ''}`,
  ]
  return joinSome('\n\n', parts)
}

function describeCleaning({ removed, kept }: Cleaning, verb: string): string {
  return lines(
    ...kept.map(describeWorktree),
    ...removed.map(({ path }) => `${verb} ${path}`),
    removed.length > 0 ? `${verb} ${amount(removed)}. Branches stay.` : 'Nothing to remove.',
  )
}

export function addStorageCommands(program: Command, { api, print }: Cli): void {
  program
    .command('storage')
    .description('list worktrees, and what is unsaved or unpushed')
    .action(async () => {
      const storage = await api.storage.list()
      print(storage, () => describeStorage(storage))
    })

  async function preview(): Promise<Cleaning> {
    const { worktrees } = await api.storage.list()
    return { removed: worktrees.filter(({ kept }) => !kept), kept: worktrees.filter(({ kept }) => kept) }
  }

  program
    .command('clean')
    .description('remove idle worktrees; only those whose work is all on a branch')
    .option('--dry-run', 'only say what would be removed')
    .action(async ({ dryRun }: { dryRun?: boolean }) => {
      const cleaning = await (dryRun ? preview() : api.storage.clean({}))
      print(cleaning, () => describeCleaning(cleaning, dryRun ? 'Would remove' : 'Removed'))
    })
}
