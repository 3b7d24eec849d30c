// What git alone says of two commits. Paths are raw.
import { ProblemError } from '../../protocol/problem.ts'
import { redact } from '../git/address.ts'
import type { Git } from '../git/git.ts'

/** `merge-tree` merges without a work tree since this version. */
const FIRST_VERSION = [2, 38] as const

export async function requireMergeTree(git: Git): Promise<void> {
  const [version = '?', major, minor] = /(\d+)\.(\d+)\S*/.exec(await git.text(['version'])) ?? []
  if (!((Number(major) - FIRST_VERSION[0] || Number(minor) - FIRST_VERSION[1]) >= 0))
    throw new ProblemError('gitTooOldForConflicts', { version })
}

export interface Footprint {
  /** The files that are changed, and the folders that are gone, since git follows a folder that was renamed. */
  paths: Set<string>
  /** The other folders in which something is changed. */
  folders: Set<string>
}

export async function footprintOf(git: Git, from: string, to: string): Promise<Footprint> {
  const fields = await git.fields(['diff-tree', '-r', '-t', '-z', '--no-renames', '--ignore-submodules=none', from, to])
  const [paths, folders] = [new Set<string>(), new Set<string>()]
  for (let at = 0; at < fields.length; at += 2) {
    // ":mode mode id id status"
    const isFolderNow = fields[at]?.split(' ')[1] === '040000'
    ;(isFolderNow ? folders : paths).add(fields[at + 1] ?? '')
  }
  return { paths, folders }
}

const meet = (one: Set<string>, other: Set<string>): boolean =>
  one.size > other.size ? meet(other, one) : [...one].some((path) => other.has(path))

/** Changes that do not overlap cannot conflict. */
export const overlap = (one: Footprint, other: Footprint): boolean =>
  meet(one.paths, other.paths) || meet(one.paths, other.folders) || meet(one.folders, other.paths)

/** Null if they merge cleanly. A conflict between renamed folders may name no file. */
export async function conflictsBetween(git: Git, ours: string, theirs: string): Promise<string[] | null> {
  const args = ['merge-tree', '--write-tree', '--name-only', '--no-messages', '-z', ours, theirs]
  const { code, stdout, stderr } = await git.attempt(args)
  if (code === 0) return null
  const [tree, ...paths] = stdout.toString('latin1').split('\0').filter(Boolean)
  if (code !== 1 || !tree) throw new ProblemError('gitFailed', { command: 'merge-tree' }, redact(stderr))
  // A file that gives way to a folder is named after its side.
  return [...new Set(paths.map((path) => path.replace(`~${ours}`, '').replace(`~${theirs}`, '')))]
}
