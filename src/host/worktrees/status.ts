import type { Git } from '../git/git.ts'

interface StatusEntry {
  /** Git's two letters: the index against HEAD, then the file against the index. */
  state: string
  /** Raw. A repository inside the worktree is one entry that ends in a slash. */
  path: string
}

/** Never looks inside a submodule, since that would run git with the submodule's configuration. */
export async function readStatus(git: Git, ...flags: string[]): Promise<StatusEntry[]> {
  const plain = ['--porcelain=v1', '-z', '--untracked-files=all', '--ignore-submodules=dirty', '--no-renames']
  const fields = await git.fields(['status', ...plain, ...flags])
  return fields.map((field) => ({ state: field.slice(0, 2), path: field.slice(3) }))
}

export interface IndexEntry {
  /** `S` for skip-worktree, and lower case for assume-unchanged. */
  tag: string
  mode: string
  blob: string
  path: string
}

export async function readIndex(git: Git): Promise<IndexEntry[]> {
  return (await git.fields(['ls-files', '-z', '-v', '--stage'])).map((field) => {
    const tab = field.indexOf('\t')
    const [tag = '', mode = '', blob = ''] = field.slice(0, tab).split(' ')
    return { tag, mode, blob, path: field.slice(tab + 1) }
  })
}

export const submodulesOf = (index: IndexEntry[]): string[] =>
  index.filter(({ mode }) => mode === '160000').map(({ path }) => path)
