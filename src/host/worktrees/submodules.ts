import { readdirSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { readable } from '../git/git.ts'
import { copyIndex, readIndex, submodulesOf } from '../git/index-file.ts'
import { disarmed, type Repository } from '../git/repository.ts'
import { entryAt, isUnder, realOf, textAt } from '../os/paths.ts'
import { sideWork, viewOf } from './commits.ts'
import type { Context } from './context.ts'
import { linkedGitDirOf, withScratch } from './folder.ts'
import { fileInside, readHead, readRefMap, readSideTips } from './git-dir.ts'
import type { Worktree } from './records.ts'

/** The submodules that hold files or commits which exist nowhere else. A failed check counts. */
export async function submodulesWithWork(
  context: Context,
  repository: Repository,
  worktree: Worktree,
  paths: string[],
) {
  async function holdsWork(folder: string): Promise<boolean> {
    if (!entryAt(folder)?.isDirectory() || readdirSync(folder).length === 0) return false
    const link = /^gitdir: (.+)/.exec(textAt(join(folder, '.git')))?.[1]
    const gitDir = realOf(resolve(folder, link ?? '.git'))
    if (![worktree.path, worktree.gitDir, linkedGitDirOf(worktree)].some((own) => isUnder(own, gitDir))) return true
    const refs = readRefMap(gitDir)
    const [head, index] = [readHead(gitDir, refs).id, fileInside(gitDir, 'index')]
    if (!head || !index) return true
    return withScratch(context, async (scratch) => {
      const view = await viewOf(context, repository, scratch, gitDir)
      const tips = readSideTips(gitDir, refs)
      // The commit that a submodule is pinned to need not be on any branch of its remote.
      const known = tips.made.has(head) ? [] : [head]
      const { commits, stashes } = await sideWork(view, { ...tips, commits: [head, ...tips.commits] }, known)
      if (commits.length + stashes.length > 0) return true

      await copyIndex(index, join(scratch, 'index'))
      await view.text(['update-ref', '--no-deref', 'HEAD', head])
      const git = view
        .with(disarmed(repository.settings.map(({ key }) => key)))
        .with({ cwd: folder, env: { GIT_WORK_TREE: folder, GIT_INDEX_FILE: join(scratch, 'index') } })
      if (await git.text(['status', '--porcelain=v1', '--untracked-files=all', '--ignore-submodules=dirty']))
        return true
      return (await among(folder, submodulesOf(await readIndex(git)))).length > 0
    })
  }

  async function among(parent: string, submodules: string[]): Promise<string[]> {
    const found: string[] = []
    for (const path of submodules) if (await holdsWork(join(parent, readable(path))).catch(() => true)) found.push(path)
    return found
  }
  return among(worktree.path, paths)
}
