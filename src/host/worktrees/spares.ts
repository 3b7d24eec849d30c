import type { Source } from '../../protocol/git.ts'
import { refreshIndex } from '../git/index-file.ts'
import { readRefs } from '../git/refs.ts'
import type { Location, Repository } from '../git/repository.ts'
import { stampOf } from '../os/paths.ts'
import { FRESH_MS } from '../timing/recent.ts'
import { hasRoomFor, measure } from './budget.ts'
import { build, requireSubfolder, type Wanted } from './build.ts'
import { resetToBase, type Upstream } from './checkout.ts'
import type { Context } from './context.ts'
import { fingerprintOf } from './fingerprint.ts'
import { discardWorktree, gitIn } from './folder.ts'
import { installedHooks } from './hook-folder.ts'
import type { Worktree } from './records.ts'
import { includeFileOf, listIncluded, stampsOf } from './setup.ts'
import { digest } from './table.ts'
import { createTemplates, recipeOf } from './templates.ts'
import { openTrusted } from './trust.ts'

const MAX_SOURCES = 4
const MAX_SPARES = 4
/** Below this size, a worktree with no setup is made faster than a CLI starts, so one spare is enough. */
const SMALL_BYTES = 20e6
/** Leaves the processor to an agent that is starting. */
const REFILL_DELAY_MS = 2000
const SETTLE_DELAY_MS = 1100

export const sourceKeyOf = ({ root, subfolder }: Location, { setupCommand }: Source): string =>
  digest(JSON.stringify([root, subfolder, setupCommand?.trim() || null]))

const byNeed = (a: Worktree, b: Worktree) => (b.usedAt ?? 0) - (a.usedAt ?? 0) || a.path.localeCompare(b.path)

/** Whether all but the commit is as it was when the spare was set up. */
const hasInputs = (spare: Worktree, { recipe, included }: Wanted) =>
  spare.installKey === recipe?.key && JSON.stringify(spare.included) === JSON.stringify(included)

const isCurrent = (spare: Worktree, wanted: Wanted) =>
  spare.commit === wanted.upstream.base.commit && hasInputs(spare, wanted)

/**
 * Keeps worktrees set up ahead of their runs. A source's first spare is the one that its next run gets. The others have no
 * time of use, so they are the first to go when the disk is short.
 */
export function createSpares(context: Context, budget: number) {
  const { records, locks, later, progress } = context
  const background: Context = { ...context, lowPriority: true }
  const templates = createTemplates(context)
  const listings = new Map<string, { paths: string[]; stamp: string; at: number }>()
  /** By source: its last known base, the refill that is due, and what a refill is making that no run waits for yet. */
  const bases = new Map<string, string>()
  const due = new Map<string, { location: Location; source: Source; upstream: Upstream }>()
  const underWay = new Map<string, { commit: string; made: Promise<Worktree> }>()

  const all = () => records.worktrees.all().sort(byNeed)
  const sparesOf = (key: string) => all().filter((it) => it.role === 'spare' && it.store && it.sourceKey === key)

  /** From now on nothing else takes it, and a crash leaves it as scrap. */
  const reserve = (spare: Worktree) => records.worktrees.put(spare.path, { ...spare, role: 'scrap' })

  function scrap(worktree: Worktree): void {
    reserve(worktree)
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

  async function wantedFor(repository: Repository, source: Source, upstream: Upstream): Promise<Wanted> {
    const command = source.setupCommand?.trim() ?? ''
    const included = await includedIn(repository)
    const recipe = await recipeOf(context, repository, command, upstream.base.commit, included)
    return { repository, sourceKey: sourceKeyOf(repository, source), upstream, command, recipe, included }
  }

  /** The same worktree at the base, if it is intact and its setup holds there too. */
  async function reuse(job: Context, wanted: Wanted, spare: Worktree): Promise<Worktree | null> {
    const { repository, upstream, command } = wanted
    // All but an install belongs to the commit that it ran on.
    const canMove = hasInputs(spare, wanted) && (!command || spare.onlyInstalled)
    if (!canMove && !isCurrent(spare, wanted)) return null
    if ((await locks(spare.path, () => fingerprintOf(job, repository, spare))) !== spare.fingerprint) return null
    if (isCurrent(spare, wanted)) return spare
    const worktree = await resetToBase(job, repository, spare, upstream)
    requireSubfolder(worktree, upstream.base.branch)
    return { ...worktree, fingerprint: undefined }
  }

  /** A worktree at the base, made from as much of a reserved spare as is still right. */
  async function renew(job: Context, wanted: Wanted, spare?: Worktree): Promise<Worktree> {
    const reused = spare && (await reuse(job, wanted, spare).catch(() => null))
    return reused || build(job, templates, wanted, spare).finally(() => spare && scrap(spare))
  }

  /**
   * At each check, git rereads every file whose timestamp is in the same second as the index's. Rewriting the index
   * later stops that.
   */
  async function settle(path: string): Promise<void> {
    const worktree = records.worktrees.peek(path)
    if (worktree?.role === 'spare')
      await refreshIndex(gitIn(context, await openTrusted(context, worktree), worktree), '--force-write-index')
  }

  async function keep(job: Context, { repository }: Wanted, made: Worktree, usedAt?: number): Promise<Worktree> {
    const { path, sourceKey } = made
    const fingerprint = made.fingerprint ?? (await fingerprintOf(job, repository, made))
    if (!made.fingerprint) later(SETTLE_DELAY_MS, () => locks(path, () => settle(path)))
    const isFirst = sparesOf(sourceKey).length === 0
    const spare = records.worktrees.put(path, {
      ...made,
      fingerprint,
      role: 'spare',
      usedAt: usedAt ?? (isFirst ? Date.now() : undefined),
    })
    const waiting = all().filter(({ role }) => role === 'spare' || role === 'template')
    const sources = [...new Set(waiting.map((it) => it.sourceKey))].slice(0, MAX_SOURCES)
    const surplus = [
      ...waiting.filter((it) => !sources.includes(it.sourceKey)),
      ...sparesOf(sourceKey).slice(MAX_SPARES),
    ]
    surplus.forEach(scrap)
    return spare
  }

  /** For somebody who waits. Work at low priority may be nearly done or may starve, so the first to end is taken. */
  async function obtain(wanted: Wanted): Promise<Worktree> {
    const { sourceKey, upstream } = wanted
    const spares = sparesOf(sourceKey)
    for (const spare of spares) {
      if (!isCurrent(spare, wanted) || records.worktrees.peek(spare.path)?.role !== 'spare') continue
      const intact = await reuse(context, wanted, reserve(spare)).catch(() => null)
      if (intact) return intact
      scrap(spare)
    }
    const [spare] = sparesOf(sourceKey)
    const own = progress.track(sourceKey, (report) => renew({ ...context, report }, wanted, spare && reserve(spare)))
    const ahead = underWay.get(sourceKey)
    if (ahead?.commit !== upstream.base.commit) return own
    underWay.delete(sourceKey)
    const both = [own, ahead.made]
    const first = await Promise.any(both).catch(() => own)
    for (const made of both) later(0, () => made.then(async (it) => it !== first && keep(background, wanted, it)))
    return first
  }

  async function lacksOne({ sourceKey, command }: Wanted): Promise<boolean> {
    const spares = sparesOf(sourceKey)
    const [first] = spares
    if (!first || spares.length >= MAX_SPARES) return !first
    const bytes = await measure(background, first)
    return (command !== '' || bytes > SMALL_BYTES) && hasRoomFor(background, budget, bytes)
  }

  /** Brings a source's spares to its base and makes up their number, one at a time. A newer refill takes over. */
  async function refill(key: string): Promise<void> {
    const order = due.get(key)
    if (!order) return
    due.delete(key)
    for (let round = 0; round < MAX_SPARES && !due.has(key); round++) {
      const repository = await openTrusted(context, order.location)
      const { base } = order.upstream
      const wanted = await wantedFor(repository, order.source, { base, refs: await readRefs(repository) })
      const isShort = await lacksOne(wanted)
      const outdated = sparesOf(key).find((spare) => !isCurrent(spare, wanted))
      if (!outdated && !isShort) return
      const made = renew(background, wanted, outdated && reserve(outdated))
      underWay.set(key, { commit: base.commit, made })
      await made.catch(() => {})
      if (underWay.delete(key)) await keep(background, wanted, await made, outdated?.usedAt)
    }
  }

  function refillLater(location: Location, source: Source, upstream: Upstream, delayMs = REFILL_DELAY_MS): void {
    const key = sourceKeyOf(location, source)
    due.set(key, { location, source, upstream })
    bases.set(key, upstream.base.commit)
    later(delayMs, () => locks(key, () => refill(key)))
  }

  return {
    includedIn,

    /** A setup that fails is not tried again until the base moves. */
    follow(location: Location, source: Source, upstream: Upstream): void {
      if (bases.get(sourceKeyOf(location, source)) !== upstream.base.commit) refillLater(location, source, upstream, 0)
    },

    spareOf: (key: string): Worktree | undefined => sparesOf(key)[0],

    /** The spare that the source's next run gets. */
    async ready(repository: Repository, source: Source, upstream: Upstream): Promise<Worktree> {
      const wanted = await wantedFor(repository, source, upstream)
      const spare = await keep(context, wanted, await obtain(wanted), Date.now())
      refillLater(repository, source, upstream)
      return spare
    },

    /** A worktree at the base for a run: a spare, or else a new one. */
    async take(repository: Repository, source: Source, upstream: Upstream): Promise<Worktree> {
      const wanted = await wantedFor(repository, source, upstream)
      const worktree = await obtain(wanted)
      const [next] = sparesOf(wanted.sourceKey)
      if (next) records.worktrees.put(next.path, { ...next, usedAt: Date.now() })
      refillLater(repository, source, upstream)
      return worktree
    },
  }
}

export type Spares = ReturnType<typeof createSpares>
