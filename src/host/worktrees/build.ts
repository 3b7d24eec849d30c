// Makes a worktree that is set up on a channel's base.
import { join } from 'node:path'
import { ProblemError } from '../../protocol/problem.ts'
import { readable } from '../git/git.ts'
import type { Repository } from '../git/repository.ts'
import { entryAt } from '../os/paths.ts'
import { isDotenv } from '../secrets/recognise.ts'
import { createWorktree, keepConfig, setHead, type Upstream } from './checkout.ts'
import type { Context } from './context.ts'
import { replaceHardLinks } from './copy.ts'
import { discardWorktree, liesIn } from './folder.ts'
import { removeInside } from './git-dir.ts'
import type { Worktree } from './records.ts'
import { copyIncluded, listSetupFiles, markSetUp, runSetup } from './setup.ts'
import type { Recipe, Templates } from './templates.ts'

/** All that decides what a new worktree holds. */
export interface Wanted {
  repository: Repository
  sourceKey: string
  upstream: Upstream
  /** The setup command, or ''. */
  command: string
  recipe?: Recipe
  included: Worktree['included']
}

/** A link in the folder's place could lead out of the worktree. */
export function requireSubfolder(worktree: Worktree, branch: string): void {
  const cwd = join(worktree.path, worktree.subfolder)
  if (entryAt(cwd)?.isDirectory() && liesIn(worktree.path, cwd)) return
  throw new ProblemError('subfolderMissing', { folder: worktree.subfolder, branch })
}

async function setUp(context: Context, templates: Templates, wanted: Wanted, worktree: Worktree, spare?: Worktree) {
  const { repository, command, recipe } = wanted
  const rest = recipe ? await templates.apply(context, repository, recipe, worktree, spare) : null
  const script = rest ?? command
  if (script) {
    await runSetup(context, worktree, script)
    await replaceHardLinks(context, worktree.path)
  }
  if (recipe && rest === null) templates.worksWithout(recipe)
  const setup = await listSetupFiles(context, repository, worktree)
  const made = [...setup.ignored, ...Object.keys(setup.added)].map(readable)
  // A setup command often fills one from a vault.
  context.secrets.learnFiles(worktree.path, made.filter(isDotenv))
  // pnpm notes its store there, and then adds no package with another, such as the one that a sandbox has.
  const modules = made.filter((path) => /(^|\/)node_modules\/$/.test(path))
  removeInside(worktree.path, ...modules.map((path) => `${path}.modules.yaml`))
  keepConfig(context, worktree)
  await setHead(context, worktree, worktree.commit)
  return { ...worktree, setup, installKey: recipe?.key, onlyInstalled: !script }
}

/** The packages of an outdated `spare` may move to the new worktree. It is scrap until its caller gives it a role. */
export async function build(context: Context, templates: Templates, wanted: Wanted, spare?: Worktree) {
  const { repository, upstream, sourceKey, included, command } = wanted
  let worktree = await createWorktree(context, repository, upstream, sourceKey)
  try {
    requireSubfolder(worktree, upstream.base.branch)
    worktree = await copyIncluded(context, worktree, included)
    if (command) worktree = await setUp(context, templates, wanted, worktree, spare)
    markSetUp(context, worktree)
    return worktree
  } catch (error) {
    await discardWorktree(context, worktree)
    throw error
  }
}
