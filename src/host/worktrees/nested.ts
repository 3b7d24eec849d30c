// Git enters a worktree's submodules, and uses any repository that it finds above its working folder. An agent can
// write the configuration of all of these, and a git that runs outside the sandbox would obey it.
import { readdirSync, symlinkSync } from 'node:fs'
import { dirname, join, relative, resolve } from 'node:path'
import { ProblemError } from '../../protocol/problem.ts'
import { rawPathIn, readable } from '../git/git.ts'
import { readIndex, submodulesOf } from '../git/index-file.ts'
import type { Repository } from '../git/repository.ts'
import { entryAt, isUnder, realOf, textAt } from '../os/paths.ts'
import { viewOf } from './commits.ts'
import type { Context } from './context.ts'
import { gitIn, linkedGitDirOf, withScratch } from './folder.ts'
import { formatConfig } from './git-config.ts'
import { fileInside, pathInside, readInside, removeInside, writeInside } from './git-dir.ts'
import type { Worktree } from './records.ts'

/** The settings that a repository needs to work. None of them names a program or another settings file. */
const HARMLESS = [
  /^core\.(repositoryformatversion|bare|worktree|filemode|ignorecase|symlinks|precomposeunicode|autocrlf|eol)$/,
  /^(core\.(logallrefupdates|sparsecheckout(cone)?)|extensions\.(objectformat|refstorage)|user\.(name|email))$/,
  /^(remote\..*\.(url|fetch)|branch\..*\.(remote|merge)|submodule\..*\.(url|active))$/,
]

/** A folder of hooks may be among the project's files, as Husky's is. */
export const NO_HOOKS = [
  { key: 'core.hookspath', value: '/dev/null' },
  { key: 'core.fsmonitor', value: 'false' },
]

async function resetConfig({ git }: Context, gitDir: string, folder: string): Promise<void> {
  const input = readInside(gitDir, 'config')
  const { stdout } = await git.attempt(['config', '--file', '-', '--no-includes', '--list', '-z'], { input })
  const kept = Array.from(stdout.toString().matchAll(/([^\0\n]*)\n([^\0]*)\0/g), ([, key = '', value = '']) => ({
    key,
    value: key === 'core.worktree' ? relative(gitDir, folder) || '.' : value,
  })).filter(({ key }) => HARMLESS.some((pattern) => pattern.test(key)))
  writeInside(gitDir, 'config', formatConfig([...kept, ...NO_HOOKS]))
  removeInside(gitDir, 'commondir', 'config.worktree')
}

/** Resets the configuration of the repository whose files are in `folder`. Gives its git directory, if it has one. */
export async function resetRepository(context: Context, worktree: Worktree, folder: string) {
  const entry = join(folder, '.git')
  if (!entryAt(entry)) return undefined
  const named = /^gitdir: (.*)/.exec(textAt(entry))?.[1]
  const gitDir = realOf(named ? resolve(folder, named) : entry)
  const isOwn =
    gitDir !== worktree.gitDir && [worktree.path, linkedGitDirOf(worktree)].some((it) => isUnder(it, gitDir))
  if (!isOwn || !entryAt(gitDir)?.isDirectory()) {
    // The `.git` entry is only a pointer, and may point to a temporary folder of the agent's.
    removeInside(folder, '.git')
    return undefined
  }
  // Git must not read the pointer in another way, as it would one with a `..` after a link.
  if (gitDir !== entry) writeInside(folder, '.git', `gitdir: ${relative(folder, gitDir) || '.'}\n`)
  await resetConfig(context, gitDir, folder)
  return gitDir
}

/** Raw paths. An index that cannot be read, or that leads out of its folder, is removed. */
async function submodulesIn(context: Context, repository: Repository, gitDir: string): Promise<string[]> {
  const index = fileInside(gitDir, 'index')
  const read = async (scratch: string) => {
    const view = await viewOf(context, repository, scratch, gitDir)
    const own = await view.text(['rev-parse', '--absolute-git-dir'])
    for (const name of readdirSync(gitDir).filter((name) => /^(shared)?index\b/.test(name) && fileInside(gitDir, name)))
      symlinkSync(join(gitDir, name), join(own, name))
    return submodulesOf(await readIndex(view))
  }
  const paths = index && (await withScratch(context, read).catch(() => context.signal.throwIfAborted()))
  if (paths && !paths.some((path) => /(^|\/)\.{0,2}(\/|$)/.test(path))) return paths
  removeInside(gitDir, 'index')
  return []
}

/** Resets every repository besides the worktree's own that git would enter from the folder where its agent works. */
export async function resetNested(context: Context, repository: Repository, worktree: Worktree): Promise<void> {
  async function enter(folder: string, gitDir: string | undefined): Promise<void> {
    if (gitDir) await among(folder, await submodulesIn(context, repository, gitDir))
  }

  async function among(parent: string, submodules: string[]): Promise<void> {
    for (const raw of submodules.filter((raw) => entryAt(rawPathIn(parent, `${raw}/.git`)))) {
      const path = readable(raw)
      if (path.includes('\ufffd')) throw new ProblemError('worktreeFailed', undefined, `${path}: the name is not UTF-8`)
      if (!pathInside(parent, `${path}/.git`)) continue
      const folder = join(parent, path)
      await enter(folder, await resetRepository(context, worktree, folder))
    }
  }

  const { path, subfolder, runId } = worktree
  if (runId) await among(path, submodulesOf(await readIndex(gitIn(context, repository, worktree))))
  for (let folder = realOf(join(path, subfolder)); isUnder(path, dirname(folder)); folder = dirname(folder)) {
    await enter(folder, await resetRepository(context, worktree, folder))
    const has = (name: string) => entryAt(join(folder, name))
    // Git treats such a folder as a bare git directory.
    if (!has('HEAD') || !(has('objects') || has('commondir'))) continue
    await resetConfig(context, folder, folder)
    await enter(folder, folder)
  }
}
