import type { Command } from 'commander'
import { describeProblem } from '../../protocol/problem.ts'
import { bytesOf, type Cleaning, type Storage, type StoredWorktree } from '../../protocol/storage.ts'
import type { Cli } from '../cli.ts'
import { indent, table } from '../output.ts'

function size(bytes: number | null): string {
  if (bytes === null) return 'size unknown'
  const [unit, by] = bytes >= 1e9 ? ['GB', 1e9] : bytes >= 1e6 ? ['MB', 1e6] : ['kB', 1e3]
  return `${(bytes / by).toFixed(1)} ${unit}`
}

const some = (count: number, noun: string) => `${count} ${noun}${count === 1 ? '' : 's'}`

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
  const lines = [
    facts.filter(Boolean).join(', '),
    unsaved.count > 0 && `Unsaved: ${unsaved.paths.join(', ')}${more > 0 ? ` and ${more} more` : ''}`,
    kept && `Kept: ${describeProblem(kept)}`,
  ]
  return `${path}\n${indent(lines.filter(Boolean).join('\n'))}`
}

function describeStorage({ worktrees, branches }: Storage): string {
  const idle = worktrees.filter(({ kept }) => !kept)
  const rows = branches.map(({ branch, commits, repo }) => [branch, some(commits, 'commit'), repo])
  const parts = [
    worktrees.map(describeWorktree).join('\n'),
    rows.length > 0 && `Branches that were never pushed:\n${indent(table(rows))}`,
    `${amount(worktrees)}.${idle.length > 0 ? ` To remove ${amount(idle)}: thorp clean` : ''}`,
  ]
  return parts.filter(Boolean).join('\n\n')
}

function describeCleaning({ removed, kept }: Cleaning, verb: string): string {
  const lines = [...kept.map(describeWorktree), ...removed.map(({ path }) => `${verb} ${path}`)]
  return [...lines, removed.length > 0 ? `${verb} ${amount(removed)}. Branches stay.` : 'Nothing to remove.'].join('\n')
}

export function addStorageCommands(program: Command, { api, print }: Cli): void {
  program
    .command('storage')
    .description('list the worktrees on your machines, and what is unsaved or unpushed')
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
    .description('remove idle worktrees whose work is all on a branch')
    .option('--dry-run', 'only say what would be removed')
    .action(async ({ dryRun }: { dryRun?: boolean }) => {
      const cleaning = await (dryRun ? preview() : api.storage.clean({}))
      print(cleaning, () => describeCleaning(cleaning, dryRun ? 'Would remove' : 'Removed'))
    })
}
