import { join } from 'node:path'
import type { Source } from '../../protocol/git.ts'
import { ProblemError } from '../../protocol/problem.ts'
import { readable } from '../git/git.ts'
import type { Base } from '../git/refs.ts'
import type { Location, Repository } from '../git/repository.ts'
import { entryAt, stampOf } from '../os/paths.ts'
import { isDotenv } from '../secrets/recognise.ts'
import { FRESH_MS } from '../timing/recent.ts'
import type { Context } from './context.ts'
import { copyIncluded, includeFileOf, listBrought, listIncluded, runSetup, stampsOf } from './provision.ts'
import type { Tree } from './records.ts'
import { isIntact, seal, settle, unseal } from './seal.ts'
import { digest } from './table.ts'
import { createTree, detach, discardTree, gitIn, liesIn } from './tree.ts'
import { openTrusted } from './trust.ts'

const MAX_SPARES = 4
/** Leaves the processor to an agent that is starting. */
const REFILL_DELAY_MS = 2000
const SETTLE_DELAY_MS = 1100

export const sourceKeyOf = ({ root, subfolder }: Location, { setupCommand }: Source): string =>
  digest(JSON.stringify([root, subfolder, setupCommand?.trim() || null]))

/** Keeps one worktree per source set up ahead of its run. */
export function createSpares(context: Context) {
  const { records, secrets, turns, later } = context
  const listings = new Map<string, { paths: string[]; stamp: string; at: number }>()
  const all = () => records.trees.all().filter(({ role }) => role === 'spare')
  const spareOf = (key: string) => all().find(({ sourceKey }) => sourceKey === key)

  function scrap(tree: Tree): void {
    records.trees.put(tree.path, { ...tree, role: 'scrap' })
    later(0, () => discardTree(context, tree))
  }

  /** Finding the files walks the whole checkout, so a list stays fresh as long as a fetch does. */
  async function includedIn(repository: Repository): Promise<Tree['included']> {
    const stamp = stampOf(includeFileOf(repository))
    let listing = listings.get(repository.root)
    if (listing?.stamp !== stamp || Date.now() - listing.at > FRESH_MS) {
      listing = { paths: await listIncluded(context, repository), stamp, at: Date.now() }
      listings.set(repository.root, listing)
    }
    return stampsOf(repository.root, listing.paths)
  }

  async function build(repository: Repository, source: Source, base: Base): Promise<Tree> {
    const tree = await createTree(context, repository, base.commit, sourceKeyOf(repository, source))
    try {
      requireSubfolder(tree, base.branch)
      const included = await includedIn(repository)
      await copyIncluded(tree, Object.keys(included))
      secrets.learnFiles(tree.path, Object.keys(included))
      const command = source.setupCommand?.trim()
      if (command) await runSetup(context, repository, tree, command)
      if (!command && Object.keys(included).length === 0) return tree
      const brought = await listBrought(repository, tree)
      // A setup command often fills one from a vault.
      secrets.learnFiles(tree.path, [...brought.ignored, ...Object.keys(brought.added)].map(readable).filter(isDotenv))
      return { ...tree, included, brought }
    } catch (error) {
      await discardTree(context, tree)
      throw error
    }
  }

  /** The source's spare at `base`, if it has one that is intact and can be brought there. */
  async function claim(repository: Repository, source: Source, base: Base): Promise<Tree | null> {
    const tree = spareOf(sourceKeyOf(repository, source))
    if (!tree) return null
    const [intact, included] = await Promise.all([isIntact(context, repository, tree), includedIn(repository)])
    // The bound on spares may have claimed it meanwhile.
    if (records.trees.get(tree.path)?.role !== 'spare') return null
    const usable = intact && JSON.stringify(included) === JSON.stringify(tree.included)
    records.trees.put(tree.path, { ...tree, role: 'scrap' })
    if (usable && tree.commit === base.commit) return tree
    // What a setup command made belongs to the commit that it ran on.
    const moved = usable && !source.setupCommand?.trim() && (await move(repository, tree, base).catch(() => null))
    if (!moved) scrap(tree)
    return moved || null
  }

  async function move(repository: Repository, tree: Tree, base: Base): Promise<Tree> {
    const git = gitIn(repository, tree)
    await unseal(context, tree)
    await git.text(['read-tree', '--reset', '-u', base.commit])
    await detach(git, base.commit)
    requireSubfolder(tree, base.branch)
    return { ...tree, commit: base.commit, seal: undefined }
  }

  function ready(repository: Repository, source: Source, base: Base): Promise<Tree> {
    const key = sourceKeyOf(repository, source)
    return turns(key, async () => {
      const waiting = spareOf(key)
      if (waiting) await context.vigil.begin(repository, waiting)
      let tree = (await claim(repository, source, base)) ?? (await build(repository, source, base))
      if (!tree.seal) {
        tree = await seal(context, repository, tree)
        later(SETTLE_DELAY_MS, () => turns(key, () => settleSpare(key)))
      }
      tree = records.trees.put(tree.path, { ...tree, role: 'spare', wantedAt: Date.now() })
      const byNeed = all().sort((a, b) => (b.wantedAt ?? 0) - (a.wantedAt ?? 0))
      byNeed.slice(MAX_SPARES).forEach(scrap)
      return tree
    })
  }

  async function settleSpare(key: string): Promise<void> {
    const tree = spareOf(key)
    if (tree) await settle(context, await openTrusted(context, tree), tree)
  }

  return {
    ready,
    spareOf,

    /** A worktree at `base` for a run: the spare, or else a new one. */
    async take(repository: Repository, source: Source, base: Base): Promise<Tree> {
      const key = sourceKeyOf(repository, source)
      const spare = await turns(key, () => claim(repository, source, base))
      if (spare?.seal) await unseal(context, spare)
      const tree = spare ?? (await build(repository, source, base))
      later(REFILL_DELAY_MS, async () => spareOf(key) ?? ready(await openTrusted(context, repository), source, base))
      return tree
    },
  }
}

export type Spares = ReturnType<typeof createSpares>

/** A link in the folder's place could lead out of the worktree. */
export function requireSubfolder(tree: Tree, branch: string): void {
  const cwd = join(tree.path, tree.subfolder)
  if (entryAt(cwd)?.isDirectory() && liesIn(tree.path, cwd)) return
  throw new ProblemError('subfolderMissing', { folder: tree.subfolder, branch })
}
