import { readdir, stat } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import type { FolderCheck, FolderListing } from '../../protocol/git.ts'
import type { Env } from '../environment/child-env.ts'
import { redact } from './address.ts'
import { forNewWork } from './fork.ts'
import { createGit } from './git.ts'
import { knownBase, readRefs } from './refs.ts'
import { homeOf, locate, openRepository, remoteUrl, resolveFolder, unreadable } from './repository.ts'

/** Answers from what is on this machine, so a slow remote never delays the folder picker. */
export async function checkFolder(path: string, env: Env): Promise<FolderCheck> {
  const git = createGit(env)
  const folder = await resolveFolder(path, env)
  const repository = forNewWork(await openRepository(git, await locate(git, folder)))
  return {
    folder,
    root: repository.root,
    defaultBranch: knownBase(repository, await readRefs(repository)).branch,
    remote: repository.remote && redact(await remoteUrl(repository, repository.remote)),
  }
}

/** The folders in `path`, or in the home folder, leaving out hidden ones. */
export async function listFolders(path: string | undefined, env: Env): Promise<FolderListing> {
  const folder = await resolveFolder(path?.trim() ? path : '~', env)
  const entries = await readdir(folder, { withFileTypes: true }).catch((error) => {
    throw unreadable(folder, error)
  })
  const look = (path: string) => stat(path).catch(() => null)
  const folders = await Promise.all(
    entries
      .filter((entry) => !entry.name.startsWith('.') && !entry.isFile())
      .map(async ({ name }) => {
        const path = join(folder, name)
        if (!(await look(path))?.isDirectory()) return []
        return [{ name, path, isRepository: (await look(join(path, '.git'))) !== null }]
      }),
  )
  const { compare } = new Intl.Collator('en', { numeric: true })
  return {
    path: folder,
    parent: dirname(folder) === folder ? null : dirname(folder),
    home: homeOf(env),
    folders: folders.flat().sort((a, b) => compare(a.name, b.name)),
  }
}
