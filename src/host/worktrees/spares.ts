import { join } from 'node:path'
import type { Source } from '../../protocol/git.ts'
import { ProblemError } from '../../protocol/problem.ts'
import { readable } from '../git/git.ts'
import { refreshIndex } from '../git/index-file.ts'
import type { Location, Repository } from '../git/repository.ts'
import { entryAt, stampOf } from '../os/paths.ts'
import { isDotenv } from '../secrets/recognise.ts'
import { FRESH_MS } from '../timing/recent.ts'
import { createWorktree, keepConfig, resetToBase, setHead, type Upstream } from './checkout.ts'
import type { Context } from './context.ts'
import { fingerprintOf } from './fingerprint.ts'
import { discardWorktree, gitIn, liesIn } from './folder.ts'
import { removeInside } from './git-dir.ts'
import { installedHooks } from './hook-folder.ts'
import type { Worktree } from './records.ts'
import { copyIncluded, includeFileOf, listIncluded, listSetupFiles, markSetUp, runSetup, stampsOf } from './setup.ts'
import { digest } from './table.ts'
import { openTrusted } from './trust.ts'

const MAX_SPARES = 4
/** Leaves the processor to an agent that is starting. */
const REFILL_DELAY_MS = 2000
const SETTLE_DELAY_MS = 1100

export const sourceKeyOf = ({ root, subfolder }: Location, { setupCommand }: Source): string =>
  digest(JSON.stringify([root, subfolder, setupCommand?.trim() || null]))

/** Keeps one worktree per source set up ahead of its run. */
export function createSpares(context: Context) {
  const { records, secrets, locks, later } = context
  const listings = new Map<string, { paths: string[]; stamp: string; at: number }>()
  const all = () => records.worktrees.all().filter(({ role, store }) => role === 'spare' && store)
  const spareOf = (key: string) => all().find(({ sourceKey }) => sourceKey === key)

  function scrap(worktree: Worktree): void {
    records.worktrees.put(worktree.path, { ...worktree, role: 'scrap' })
    later(0, () => discardWorktree(context, worktree))
  }

  /** Finding the files walks the whole checkout, so a list stays fresh as long as a fetch does. */
  async function includedIn(repository: Repository): Promise<Worktree['included']> {
    const stamp = [stampOf(includeFileOf(repository)), ...context.chosenFiles(repository.root)].join('\0')
    let listing = listings.get(repository.root)
    if (listing?.stamp !== stamp || Date.now() - listing.at > FRESH_MS) {
      const paths = await Promise.all([listIncluded(context, repository), installedHooks(context, repository)])
      listing = { paths: [...new Set(paths.flat())], stamp, at: Date.now() }
      listings.set(repository.root, listing)
    }
    return stampsOf(repository.root, listing.paths)
  }

  async function build(repository: Repository, source: Source, upstream: Upstream): Promise<Worktree> {
    let worktree = await createWorktree(context, repository, upstream, sourceKeyOf(repository, source))
    try {
      requireSubfolder(worktree, upstream.base.branch)
      worktree = await copyIncluded(context, worktree, await includedIn(repository))
      const command = source.setupCommand?.trim()
      if (command) {
        await runSetup(context, worktree, command)
        const setup = await listSetupFiles(context, repository, worktree)
        // A setup command often fills one from a vault.
        secrets.learnFiles(
          worktree.path,
          [...setup.ignored, ...Object.keys(setup.added)].map(readable).filter(isDotenv),
        )
        // pnpm notes its store there, and then adds no package with another, such as the one that a sandbox has.
        const modules = setup.ignored.filter((raw) => /(^|\/)node_modules\/$/.test(raw))
        removeInside(worktree.path, ...modules.map((raw) => `${readable(raw)}.modules.yaml`))
        keepConfig(context, worktree)
        await setHead(context, worktree, worktree.commit)
        worktree = { ...worktree, setup }
      }
      markSetUp(context, worktree)
      return worktree
    } catch (error) {
      await discardWorktree(context, worktree)
      throw error
    }
  }

  /** The source's spare at the base, if it has one that is intact and can be brought there. */
  async function claim(repository: Repository, source: Source, upstream: Upstream): Promise<Worktree | null> {
    const worktree = spareOf(sourceKeyOf(repository, source))
    if (!worktree) return null
    const [fingerprint, included] = await Promise.all([
      fingerprintOf(context, repository, worktree).catch(() => null),
      includedIn(repository),
    ])
    // The bound on spares may have claimed it meanwhile.
    if (records.worktrees.get(worktree.path)?.role !== 'spare') return null
    const usable =
      fingerprint === worktree.fingerprint && JSON.stringify(included) === JSON.stringify(worktree.included)
    records.worktrees.put(worktree.path, { ...worktree, role: 'scrap' })
    if (usable && worktree.commit === upstream.base.commit) return worktree
    // What a setup command made belongs to the commit that it ran on.
    const moved =
      usable && !source.setupCommand?.trim() && (await move(repository, worktree, upstream).catch(() => null))
    if (!moved) scrap(worktree)
    return moved || null
  }

  async function move(repository: Repository, spare: Worktree, upstream: Upstream): Promise<Worktree> {
    const worktree = await resetToBase(context, repository, spare, upstream)
    requireSubfolder(worktree, upstream.base.branch)
    return { ...worktree, fingerprint: undefined }
  }

  function ready(repository: Repository, source: Source, upstream: Upstream): Promise<Worktree> {
    const key = sourceKeyOf(repository, source)
    return locks(key, async () => {
      let worktree = (await claim(repository, source, upstream)) ?? (await build(repository, source, upstream))
      if (!worktree.fingerprint) {
        worktree = { ...worktree, fingerprint: await fingerprintOf(context, repository, worktree) }
        later(SETTLE_DELAY_MS, () => locks(key, () => settle(key)))
      }
      worktree = records.worktrees.put(worktree.path, { ...worktree, role: 'spare', usedAt: Date.now() })
      const byNeed = all().sort((a, b) => (b.usedAt ?? 0) - (a.usedAt ?? 0))
      byNeed.slice(MAX_SPARES).forEach(scrap)
      return worktree
    })
  }

  /** At each check git reads every file that is as new as the index, to the second. Writing that again later ends this. */
  async function settle(key: string): Promise<void> {
    const worktree = spareOf(key)
    if (worktree)
      await refreshIndex(gitIn(context, await openTrusted(context, worktree), worktree), '--force-write-index')
  }

  return {
    ready,
    spareOf,
    includedIn,

    /** A worktree at the base for a run: the spare, or else a new one. */
    async take(repository: Repository, source: Source, upstream: Upstream): Promise<Worktree> {
      const key = sourceKeyOf(repository, source)
      const spare = await locks(key, () => claim(repository, source, upstream))
      const worktree = spare ?? (await build(repository, source, upstream))
      later(
        REFILL_DELAY_MS,
        async () => spareOf(key) ?? ready(await openTrusted(context, repository), source, upstream),
      )
      return worktree
    },
  }
}

export type Spares = ReturnType<typeof createSpares>

/** A link in the folder's place could lead out of the worktree. */
export function requireSubfolder(worktree: Worktree, branch: string): void {
  const cwd = join(worktree.path, worktree.subfolder)
  if (entryAt(cwd)?.isDirectory() && liesIn(worktree.path, cwd)) return
  throw new ProblemError('subfolderMissing', { folder: worktree.subfolder, branch })
}
