// A store is a bare repository with the remote's branches, from which the tasks of one repository borrow their objects.
// Borrowing from the checkout would show its stash and unpushed commits, and break at its next `gc`.
import { constants, mkdirSync, readdirSync, realpathSync, writeFileSync } from 'node:fs'
import { copyFile, mkdir, rename } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { asLines, type Git } from '../git/git.ts'
import { type Base, commitsOf, type Refs } from '../git/refs.ts'
import type { Location, Repository } from '../git/repository.ts'
import { entryAt, textAt } from '../os/paths.ts'
import type { Context } from './context.ts'
import { formatConfig, formatOf, promisorOf } from './git-config.ts'
import { type RefMap, readRefMap, writeInside, writeRefMap } from './git-dir.ts'
import { digest } from './table.ts'

/** Git slows down with many packs; this is where its own `gc` would join them. */
const MAX_PACKS = 50

export const storesIn = ({ dir }: Context): string => join(dir, '.stores')

export function storeOf(context: Context, { commonGitDir }: Location): string {
  mkdirSync(storesIn(context), { recursive: true })
  return join(realpathSync(storesIn(context)), digest(commonGitDir))
}

export const lfsPathOf = (id: string): string => `lfs/objects/${id.slice(0, 2)}/${id.slice(2, 4)}/${id}`

/** Writes a pack of the repository's objects below `objects`, which may be on another disk. */
export async function writePack(repository: Repository, objects: string, flags: string[], input: string[]) {
  const own = JSON.stringify(join(repository.commonGitDir, 'objects'))
  const git = repository.git.with({
    env: { GIT_OBJECT_DIRECTORY: objects, GIT_ALTERNATE_OBJECT_DIRECTORIES: own },
    settings: ['pack.packSizeLimit=0'],
  })
  await mkdir(join(objects, 'pack'), { recursive: true })
  const stem = join(objects, 'pack/pack')
  const partial = promisorOf(repository) ? ['--missing=allow-any'] : []
  const args = ['pack-objects', '--quiet', '--non-empty', '--delta-base-offset', ...partial, ...flags, stem]
  const name = await git.text(args, { input: asLines(input) })
  if (name && promisorOf(repository)) writeFileSync(`${stem}-${name}.promisor`, '')
}

/** Arguments that leave out the history of `ids`, as far as `git` has it. */
export async function without(git: Git, ids: Iterable<string>): Promise<string[]> {
  const unique = [...new Set(ids)]
  return unique.length === 0 ? [] : [...(await commitsOf(git, unique)).keys()].map((id) => `^${id}`)
}

const storeGit = ({ git }: Context, store: string) => git.with({ env: { GIT_DIR: store, GIT_ALLOW_PROTOCOL: 'none' } })

/** Brings a store up to the remote's branches as the repository has them, with `base` and the tags in its history. */
export function fillStore(context: Context, repository: Repository, store: string, refs: Refs, base: Base) {
  return context.locks(store, async (): Promise<void> => {
    const { git, remote, commonGitDir } = repository
    const wanted: RefMap = new Map(Array.from(refs.tracking, ([name, id]) => [`refs/remotes/${remote}/${name}`, id]))
    wanted.set(`refs/heads/${base.branch}`, base.commit)
    const shallow = textAt(join(commonGitDir, 'shallow'))
    // After a shallow clone was deepened, what the store has says nothing of the history below it.
    const had: RefMap = shallow === textAt(join(store, 'shallow')) ? readRefMap(store) : new Map()
    const branches = [...had.keys()].filter((name) => !name.startsWith('refs/tags/'))
    if (branches.length === wanted.size && branches.every((name) => wanted.get(name) === had.get(name))) return

    const tags = ['for-each-ref', '--format=%(objectname) %(refname)', `--merged=${base.commit}`, 'refs/tags']
    for (const [, id = '', name = ''] of (await git.text(tags)).matchAll(/^(\w+) (.+)$/gm)) wanted.set(name, id)
    await mkdir(store, { recursive: true })
    await writePack(
      repository,
      join(store, 'objects'),
      ['--revs'],
      [...wanted.values(), ...(await without(git, had.values()))],
    )
    writeInside(store, 'config', formatConfig(formatOf(repository, true)))
    writeInside(store, 'HEAD', `ref: refs/heads/${base.branch}\n`)
    if (shallow || entryAt(join(store, 'shallow'))) writeInside(store, 'shallow', shallow)
    writeRefMap(store, wanted)
    if (readdirSync(join(store, 'objects/pack')).filter((name) => name.endsWith('.pack')).length <= MAX_PACKS) return
    // A task may rest on a commit that the remote has dropped since.
    const repack = ['repack', '-q', '-a', '-d', '--keep-unreachable']
    if (!shallow) context.later(0, () => context.locks(store, () => storeGit(context, store).attempt(repack)))
  })
}

/** Adds the files of a remote's commit that the repository fetched only to check it out: a partial clone's, and LFS's. */
export function addFetchedFiles(context: Context, repository: Repository, store: string, commit: string) {
  return context.locks(store, async (): Promise<void> => {
    const { git, commonGitDir } = repository
    if (promisorOf(repository)) {
      const listing = await storeGit(context, store).text([
        'rev-list',
        '--objects',
        '--no-walk',
        '--missing=print',
        commit,
      ])
      await writePack(repository, join(store, 'objects'), [], listing.match(/(?<=^\?)\w+/gm) ?? [])
    }
    if (!entryAt(join(commonGitDir, 'lfs/objects'))) return
    const { stdout } = await git.attempt(['lfs', 'ls-files', '--long', commit])
    for (const name of (stdout.toString().match(/^[0-9a-f]{64}/gm) ?? []).map(lfsPathOf)) {
      const [from, to] = [join(commonGitDir, name), join(store, name)]
      if (entryAt(to) || !entryAt(from)) continue
      await mkdir(dirname(to), { recursive: true })
      await copyFile(from, `${to}.new`, constants.COPYFILE_FICLONE)
      await rename(`${to}.new`, to)
    }
  })
}
