import { existsSync } from 'node:fs'
import { readFile, rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { type Git, rawList, rawPathIn } from '../git/git.ts'
import { copyIndex, GITLINK, type IndexEntry, readIndex, refreshIndex, submodulesOf } from '../git/index-file.ts'
import type { Repository } from '../git/repository.ts'
import { entryAt, stampOf } from '../os/paths.ts'
import type { Context } from './context.ts'
import { gitIn, privateFileOf, withScratch } from './folder.ts'
import { fileInside } from './git-dir.ts'
import type { SetupFiles, Worktree } from './records.ts'
import { blobAt, listModified, listUntracked, setupFileTest } from './setup.ts'
import { submodulesWithWork } from './submodules.ts'

/** Comparing a file with its checkout needs both in memory. */
const MAX_COMPARED_BYTES = 50_000_000

/** How a worktree's files differ from a commit, apart from what its setup did. Paths are raw. */
export interface Edits {
  /** Changed, new and deleted files. */
  paths: string[]
  /** Changes that no commit of this repository can hold. */
  leftOut: string[]
  /** Files that the agent's git has in conflict, and that are still as one side had them. */
  unresolved: string[]
  /** What counts as the setup's edits once these are committed. */
  setupEdits: SetupFiles['edited']
  /** Stores the files, and returns their tree. `indexFile` then holds it. */
  writeTree(): Promise<string>
  indexFile: string
}

async function updateIndex(git: Git, flags: string[], paths: string[]): Promise<void> {
  if (paths.length > 0) await git.text(['update-index', '-z', ...flags], { input: rawList(paths) })
}

/**
 * The agent's index says which files it tracks, but is not trusted for their content. Null if it is lost or damaged.
 */
async function readStaged(git: Git, { gitDir }: Worktree, copy: string): Promise<IndexEntry[] | null> {
  try {
    await copyIndex(fileInside(gitDir, 'index') ?? '', copy)
    return await readIndex(git.with({ env: { GIT_INDEX_FILE: copy } }))
  } catch {
    return null
  }
}

/**
 * Git calls a file modified when its attributes have changed since it was committed, as from CRLF to LF. One that is
 * byte for byte what a checkout writes has not been touched.
 */
async function untouchedAmong(git: Git, { path: folder }: Worktree, paths: string[], scratch: string) {
  const untouched = new Set<string>()
  const small = paths.filter((path) => (entryAt(rawPathIn(folder, path))?.size ?? 0) <= MAX_COMPARED_BYTES)
  if (small.length === 0) return untouched
  const prefix = join(scratch, 'checkout')
  await git.attempt(['checkout-index', '-z', '--stdin', `--prefix=${prefix}/`], { input: rawList(small) })
  for (const path of small) {
    const [found, written] = [rawPathIn(folder, path), rawPathIn(prefix, path)]
    const [one, other] = [entryAt(found), entryAt(written)]
    if (!one?.isFile() || !other?.isFile() || one.size !== other.size || (one.mode ^ other.mode) & 0o100) continue
    if ((await readFile(found)).equals(await readFile(written))) untouched.add(path)
  }
  return untouched
}

/** Reads a worktree through a copy of Thorp's index, so it takes no lock that could block the agent's git. */
export function withEdits<T>(
  context: Context,
  repository: Repository,
  worktree: Worktree,
  head: string,
  use: (edits: Edits) => Promise<T>,
): Promise<T> {
  return withScratch(context, async (scratch) => {
    const indexFile = join(scratch, 'index')
    const git = gitIn(context, repository, worktree, indexFile)
    const exists = (path: string) => entryAt(rawPathIn(worktree.path, path)) !== undefined
    const own = privateFileOf(context, worktree)
    if (worktree.store && existsSync(own)) await copyIndex(own, indexFile)
    await git.text(['read-tree', '--reset', head]).catch(async () => {
      await rm(indexFile, { force: true })
      await git.text(['read-tree', head])
    })
    const [committed, inIndex] = await Promise.all([readIndex(git), readStaged(git, worktree, join(scratch, 'staged'))])
    const staged = new Map((inIndex ?? committed).map((entry) => [entry.path, entry]))
    const blobs = new Map(committed.map(({ path, blob }) => [path, blob]))
    const isSetupFile = setupFileTest(worktree.setup)

    const busy = await submodulesWithWork(context, repository, worktree, submodulesOf([...staged.values()]))
    const dropped = committed.flatMap(({ path }) => (staged.has(path) ? [] : path))
    const stagedAnew = [...staged.values()].filter(({ path, blob }) => blobs.get(path) !== blob && !busy.includes(path))
    const gitlinks = stagedAnew.filter(({ mode }) => mode === GITLINK)
    await updateIndex(git, ['--force-remove', '--stdin'], dropped)
    await updateIndex(
      git,
      ['--index-info'],
      gitlinks.map(({ blob, path }) => `${GITLINK} ${blob}\t${path}`),
    )
    await refreshIndex(git)

    const [{ modified, deleted }, untracked] = await Promise.all([listModified(git), listUntracked(git, worktree)])
    const unstaged = modified.filter((path) => staged.get(path)?.blob === blobs.get(path) && exists(path))
    const untouched = await untouchedAmong(git, worktree, unstaged, scratch)
    const isSparse = (path: string) => /s/i.test(staged.get(path)?.tag ?? '') && !exists(path)
    const changed = new Set(modified.filter((path) => !untouched.has(path) && !isSparse(path) && !busy.includes(path)))
    const leftOut = [...busy]
    // The agent may have added a file that is ignored.
    const forced = stagedAnew.flatMap(({ mode, path }) =>
      mode !== GITLINK && !blobs.has(path) && exists(path) ? path : [],
    )
    for (const path of new Set([...untracked, ...forced])) {
      const stamp = worktree.setup.added[path]
      if (isSetupFile(path)) {
        if (stamp && stamp !== stampOf(rawPathIn(worktree.path, path))) leftOut.push(path)
      } else if (!path.endsWith('/')) changed.add(path)
      else if (!busy.includes(path.slice(0, -1))) leftOut.push(path)
    }

    const setupEdits: SetupFiles['edited'] = {}
    const merged: string[] = []
    for (const { path, mode, blob } of committed.filter(
      ({ path }) => path in worktree.setup.edited && changed.has(path),
    )) {
      const current = await blobAt(git, worktree, path)
      const ownEdit = await withoutSetupEdit(git, [blob, worktree.setup.edited[path] ?? '', current], scratch)
      if (!ownEdit) continue
      setupEdits[path] = current
      changed.delete(path)
      if (ownEdit !== blob) merged.push(`${mode} ${ownEdit}\t${path}`)
    }

    const sides = (inIndex ?? []).filter(({ tag }) => tag === 'M')
    const unresolved: string[] = []
    for (const path of new Set(sides.map(({ path }) => path))) {
      const current = await blobAt(git, worktree, path)
      if (sides.some((side) => side.path === path && side.blob === current)) unresolved.push(path)
    }

    async function writeTree(): Promise<string> {
      const gone = new Set(deleted.filter((path) => changed.has(path)))
      await updateIndex(git, ['--force-remove', '--stdin'], [...gone])
      await updateIndex(
        git,
        ['--add', '--remove', '--replace', '--stdin'],
        [...changed].filter((path) => !gone.has(path)),
      )
      await updateIndex(git, ['--index-info'], merged)
      return git.text(['write-tree'])
    }
    const others = [
      ...dropped,
      ...gitlinks.map(({ path }) => path),
      ...merged.map((entry) => entry.replace(/^.*?\t/, '')),
    ]
    return use({ paths: [...new Set([...changed, ...others])], leftOut, unresolved, setupEdits, writeTree, indexFile })
  })
}

/** For a tracked file that the setup changed: the blob with the agent's change alone, or null where the two overlap. */
async function withoutSetupEdit(git: Git, versions: [string, string, string], scratch: string): Promise<string | null> {
  const [committed, afterSetup, current] = versions
  if (current === afterSetup) return committed
  if (!current || !afterSetup) return null
  const files = versions.map(async (blob, at) => {
    await writeFile(join(scratch, `${at}`), await git.bytes(['cat-file', 'blob', blob]))
    return join(scratch, `${at}`)
  })
  const { code, stdout } = await git.attempt(['merge-file', '--stdout', ...(await Promise.all(files))])
  return code === 0 ? git.text(['hash-object', '-w', '--stdin'], { input: stdout }) : null
}
