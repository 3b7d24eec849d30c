// How commits pass between a task's git directory and the person's repository: always as a pack.
import { createHash } from 'node:crypto'
import { constants, createReadStream, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs'
import { copyFile, mkdir, mkdtemp, rename, rm } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { toProblem } from '../../protocol/problem.ts'
import { commitsBeyond } from '../git/changes.ts'
import { asLines, type Git } from '../git/git.ts'
import { commitsOf } from '../git/refs.ts'
import type { Repository } from '../git/repository.ts'
import { entryAt, textAt } from '../os/paths.ts'
import type { Context } from './context.ts'
import { withScratch } from './folder.ts'
import { formatConfig, formatOf } from './git-config.ts'
import { listInside, readInside, readRefMap, type readSideTips, writeInside } from './git-dir.ts'
import type { Worktree } from './records.ts'
import { lfsPathOf, without, writePack } from './store.ts'

const OBJECT_FILE = /^objects\/([0-9a-f]{2}\/[0-9a-f]+|pack\/[\w-]+\.(pack|idx))$/

/**
 * Git on a temporary git directory in `scratch`. It sees the object files of an untrusted git directory and of its
 * `store`, and nothing else of them.
 */
export async function viewOf(
  context: Context,
  repository: Repository,
  scratch: string,
  gitDir: string,
  store?: string,
) {
  const view = await mkdtemp(join(scratch, 'view-'))
  const format = formatOf(repository, false).filter(({ key }) => key !== 'extensions.partialclone')
  const shallow =
    textAt(join(store ?? view, 'shallow')) +
    (readInside(gitDir, 'shallow').match(/^[0-9a-f]{40,64}\n/gm) ?? []).join('')
  writeInside(view, 'config', formatConfig(format))
  writeInside(view, 'HEAD', 'ref: refs/heads/none\n')
  writeInside(view, 'objects/info/alternates', store ? `${join(store, 'objects')}\n` : '')
  if (shallow) writeInside(view, 'shallow', shallow)
  mkdirSync(join(view, 'refs'))
  for (const name of listInside(gitDir, 'objects').filter((name) => OBJECT_FILE.test(name))) {
    mkdirSync(dirname(join(view, name)), { recursive: true })
    symlinkSync(join(gitDir, name), join(view, name))
  }
  return context.git.with({ cwd: view, env: { GIT_DIR: view, GIT_ALLOW_PROTOCOL: 'none' } })
}

/** The commits and stashes among `tips` that hold something which the history of `known` and the remotes lacks. */
export async function sideWork(view: Git, tips: ReturnType<typeof readSideTips>, known: string[]) {
  const found = await commitsOf(view, [...new Set([...tips.commits, ...tips.stashes, ...tips.tags])])
  const peeled = (ids: string[]) => [...new Set(ids.flatMap((id) => found.get(id) ?? []))]
  async function unknown(ids: string[]): Promise<string[]> {
    const kept: string[] = []
    for (const id of ids.filter((id) => !known.includes(id) && !tips.remotes.includes(id))) {
      // If a history cannot be read, it must be assumed to exist nowhere else.
      const beyond = await commitsBeyond(view, id, [...known, ...tips.remotes]).catch(() => [id])
      if (beyond.length > 0) kept.push(id)
    }
    return kept
  }
  const tagged = peeled(tips.tags).filter((id) => tips.made.has(id))
  return {
    commits: await unknown([...new Set([...peeled(tips.commits), ...tagged])]),
    stashes: await unknown(peeled(tips.stashes)),
  }
}

/** Copies a commit with its history into the repository, checking each object. False if it is incomplete or malformed. */
export async function importCommit(
  repository: Repository,
  view: Git,
  commit: string,
  known: string[],
): Promise<boolean> {
  const onBothSides = await without(view, (await commitsOf(repository.git, known)).keys())
  const input = asLines([commit, ...onBothSides])
  const { code, stdout: pack } = await view.attempt(['pack-objects', '--quiet', '--revs', '--stdout'], { input })
  if (code !== 0) return false
  try {
    // The header's count of objects.
    if (pack.readUInt32BE(8) > 0) await repository.git.text(['index-pack', '--stdin', '--strict'], { input: pack })
    return (await commitsOf(repository.git, [commit])).get(commit) === commit
  } catch (error) {
    if (toProblem(error).code !== 'gitFailed') throw error
    return false
  }
}

/** Copies the LFS files that the agent's git has stored, each only if its content matches the hash in its name. */
export async function importLfsFiles({ commonGitDir }: Repository, { gitDir }: Worktree): Promise<void> {
  for (const name of listInside(gitDir, 'lfs/objects')) {
    const to = join(commonGitDir, name)
    if (name !== lfsPathOf(basename(name)) || entryAt(to)) continue
    await mkdir(dirname(to), { recursive: true })
    await copyFile(join(gitDir, name), `${to}.new`, constants.COPYFILE_FICLONE)
    const hash = createHash('sha256')
    await pipeline(createReadStream(`${to}.new`), hash)
    await (hash.digest('hex') === basename(name) ? rename(`${to}.new`, to) : rm(`${to}.new`))
  }
}

/** Gives a task's git directory the `commits` of the repository that neither its store nor the history of `held` has. */
export async function lendCommits(
  context: Context,
  repository: Repository,
  worktree: Worktree,
  commits: string[],
  held: string[] = [],
) {
  const known = new Set([...readRefMap(worktree.store ?? '').values(), ...held])
  const wanted = commits.filter((id) => !known.has(id))
  if (wanted.length === 0) return
  await withScratch(context, async (scratch) => {
    await writePack(repository, scratch, ['--revs'], [...wanted, ...(await without(repository.git, known))])
    // Git finds a pack by its index, which therefore comes last.
    for (const name of readdirSync(join(scratch, 'pack')).sort().reverse()) {
      writeInside(worktree.gitDir, `objects/pack/${name}`, readFileSync(join(scratch, 'pack', name)))
    }
  })
}
