import { mkdtemp, rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { type Git, rawList, readable } from '../git/git.ts'
import type { Repository } from '../git/repository.ts'
import { entryAt, stampOf } from '../os/paths.ts'
import type { Context } from './context.ts'
import { blobAt, broughtTest } from './provision.ts'
import type { Brought, Tree } from './records.ts'
import { type IndexEntry, readIndex, readStatus, submodulesOf } from './status.ts'
import { copyIndex, gitIn, rawPathIn } from './tree.ts'

export interface Snapshot {
  /** The tree object of the worktree's files, without what was brought. */
  content: string
  /** Raw paths of changes that `content` cannot hold. */
  leftOut: string[]
  submodules: string[]
  /** What counts as brought once `content` is committed. */
  edited: Brought['edited']
}

/**
 * Reads a worktree through a copy of its index, so it takes no lock that the agent's git could meet.
 * `use` gets that copy, which is gone when it returns.
 */
export async function withSnapshot<T>(
  context: Context,
  repository: Repository,
  tree: Tree,
  use: (snapshot: Snapshot, indexFile: string) => Promise<T>,
): Promise<T> {
  const scratch = await mkdtemp(join(context.records.indexes, 'snapshot-'))
  try {
    const indexFile = join(scratch, 'index')
    const git = gitIn(repository, tree).with({ env: { GIT_INDEX_FILE: indexFile } })
    const index = await copyIndex(join(tree.gitDir, 'index'), indexFile)
      .then(() => readIndex(git))
      .catch(async () => {
        // A lost or damaged index costs only the knowledge of what was staged.
        await rm(indexFile, { force: true })
        await git.text(['read-tree', 'HEAD'])
        return readIndex(git)
      })
    await revealHidden(git, tree, index)
    const leftOut = await stageChanges(git, tree)
    const edited: Brought['edited'] = {}
    for (const path of Object.keys(tree.brought.edited)) {
      const blob = await blobAt(repository, tree, path)
      if (await stageOwnEdit(git, tree, path, blob, scratch)) edited[path] = blob
    }
    const content = await git.text(['write-tree'])
    return await use({ content, leftOut, submodules: submodulesOf(index), edited }, indexFile)
  } finally {
    await rm(scratch, { recursive: true, force: true })
  }
}

async function updateIndex(git: Git, flags: string[], paths: string[]): Promise<void> {
  if (paths.length > 0) await git.text(['update-index', ...flags, '-z', '--stdin'], { input: rawList(paths) })
}

/** Clears the marks that make git overlook an edit. A file that a sparse checkout left out stays as it is. */
async function revealHidden(git: Git, tree: Tree, index: IndexEntry[]): Promise<void> {
  const tagged = (tags: string) => index.filter(({ tag }) => tags.includes(tag)).map(({ path }) => path)
  await updateIndex(git, ['--no-assume-unchanged'], tagged('hs'))
  const present = tagged('Ss').filter((path) => entryAt(rawPathIn(tree.path, path)))
  await updateIndex(git, ['--no-skip-worktree'], present)
}

/** Like `git add --all`, which would run git inside submodules. Returns what had to be left out. */
async function stageChanges(git: Git, tree: Tree): Promise<string[]> {
  const isBrought = broughtTest(tree.brought)
  const [dropped, changed, leftOut]: [string[], string[], string[]] = [[], [], []]
  for (const { state, path } of await readStatus(git)) {
    if (/[?A]/.test(state) && isBrought(path)) {
      dropped.push(path)
      const stamp = tree.brought.added[path]
      if (stamp && stamp !== stampOf(rawPathIn(tree.path, path))) leftOut.push(path)
    } else if (path.endsWith('/')) leftOut.push(path)
    else if (state === ' D') dropped.push(path)
    else if (state[1] !== ' ') changed.push(path)
  }
  await updateIndex(
    git,
    ['--force-remove'],
    dropped.filter((path) => !path.endsWith('/')),
  )
  await updateIndex(git, ['--add', '--remove', '--replace'], changed)
  return leftOut
}

/**
 * For a tracked file that the setup changed, stages the agent's change alone. Where the two overlap, the file
 * stays staged as it is, and the answer is false.
 */
async function stageOwnEdit(git: Git, tree: Tree, path: string, current: string, scratch: string): Promise<boolean> {
  const afterSetup = tree.brought.edited[path]
  const [entry] = await git.fields(['ls-tree', '-z', 'HEAD', '--', readable(path)])
  const [mode, , committed] = entry?.split(/[ \t]/) ?? []
  if (!committed || committed === current) return false
  let own = committed
  if (current !== afterSetup) {
    if (!current || !afterSetup) return false
    const files = [committed, afterSetup, current].map(async (blob, at) => {
      await writeFile(join(scratch, `${at}`), await git.bytes(['cat-file', 'blob', blob]))
      return join(scratch, `${at}`)
    })
    const { code, stdout } = await git.attempt(['merge-file', '--stdout', ...(await Promise.all(files))])
    if (code !== 0) return false
    own = await git.text(['hash-object', '-w', '--stdin'], { input: stdout })
  }
  await git.text(['update-index', '-z', '--index-info'], { input: rawList([`${mode} ${own}\t${path}`]) })
  return true
}
