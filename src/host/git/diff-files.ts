import type { DiffFile } from '../../protocol/git.ts'
import { DIFF } from './changes.ts'
import { type Git, rawList, readable } from './git.ts'

const STATUSES: Record<string, DiffFile['status']> = { A: 'added', D: 'deleted', R: 'renamed' }
const GENERATED: Record<string, boolean> = { set: true, true: true, unset: false, false: false }

export interface ChangedFile {
  file: DiffFile
  /** Its blobs. A side that is missing or a submodule has none. */
  before?: string
  after?: string
}

export async function changedFiles(git: Git, from: string, to: string): Promise<ChangedFile[]> {
  const fields = await git.fields([...DIFF, '--raw', '--numstat', '-z', '--no-abbrev', from, to])
  let at = 0
  const next = () => fields[at++] ?? ''
  const raws = []
  while (fields[at]?.startsWith(':')) {
    const [oldMode = '', mode = '', oldId, id, [letter = ''] = ''] = next().slice(1).split(' ')
    const oldPath = next()
    raws.push({ oldMode, mode, oldId, id, letter, oldPath, path: letter === 'R' ? next() : oldPath })
  }
  // The attributes come from the checkout and not from the change, so that an agent cannot get its own work collapsed
  // in the diff.
  const input = rawList(raws.map(({ path }) => path))
  const marks = await git.fields(['check-attr', '-z', '--stdin', 'linguist-generated'], { input })
  const blobOf = (mode: string, id?: string) => (/^1[02]/.test(mode) ? id : undefined)
  return raws.map(({ oldMode, mode, oldId, id, letter, oldPath, path }, index) => {
    const [added, deleted] = next().split('\t')
    if (letter === 'R') at += 2
    const file: DiffFile = {
      path: readable(path),
      oldPath: readable(oldPath),
      status: STATUSES[letter] ?? 'modified',
      version: `${mode} ${id?.slice(0, 16)}`,
      additions: Number(added) || 0,
      deletions: Number(deleted) || 0,
      binary: added === '-',
      generated: GENERATED[marks[index * 3 + 2] ?? ''],
    }
    return { file, before: blobOf(oldMode, oldId), after: blobOf(mode, id) }
  })
}
