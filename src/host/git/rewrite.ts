import { ProblemError } from '../../protocol/problem.ts'
import { asLines, type Git } from './git.ts'

/** A person may have to type a passphrase, or touch a key. */
const SIGNING_TIMEOUT_MS = 60_000

export interface Commit {
  id: string
  tree: string
  parents: string[]
  /** As the variables that make git repeat it. */
  author: Record<string, string>
  message: string
  isSigned: boolean
}

/** The commits of `tip` that neither a remote-tracking branch nor any of `known` has, parents first. */
export async function listCommits(git: Git, tip: string, known: Iterable<string>): Promise<Commit[]> {
  const input = asLines([tip, ...Array.from(known, (id) => `^${id}`)])
  const format = `--format=${['', '%H', '%T', '%P', '%an', '%ae', '%ad', '%B', ''].join('%x00')}`
  const flags = ['--ignore-missing', '--topo-order', '--reverse', '--date=raw', format]
  const fields = (await git.text(['rev-list', ...flags, '--stdin', '--not', '--remotes'], { input })).split('\0')
  const commits: Commit[] = []
  for (let at = 1; at < fields.length; at += 8) {
    const [id = '', tree = '', parents = '', name = '', email = '', date = '', message = ''] = fields.slice(at, at + 7)
    const [header = ''] = (await git.text(['cat-file', 'commit', id])).split('\n\n')
    commits.push({
      id,
      tree,
      parents: parents.match(/\w+/g) ?? [],
      author: { GIT_AUTHOR_NAME: name, GIT_AUTHOR_EMAIL: email, GIT_AUTHOR_DATE: `@${date}` },
      message: message.trimEnd(),
      isSigned: /^gpgsig(-sha256)? /m.test(header),
    })
  }
  return commits
}

/** What each commit has become, by its former id. */
export type Rewritten = Map<string, string>

/**
 * Rewrites `commits`, parents first, with the changes that `edit` returns for each. The author stays, and the person
 * becomes the committer. A commit for which `edit` returns nothing is kept, unless a parent has changed. Moves no
 * branch.
 */
export async function rewrite(
  git: Git,
  commits: Commit[],
  edit: (commit: Commit) => Partial<Commit> | undefined,
  { sign = false } = {},
): Promise<Rewritten> {
  const rewritten: Rewritten = new Map()
  for (const commit of commits) {
    const edited = edit(commit)
    if (!edited && !commit.parents.some((id) => rewritten.has(id))) continue
    const { tree, parents, author, message } = { ...commit, ...edited }
    const flags = [sign ? '--gpg-sign' : '--no-gpg-sign', ...parents.flatMap((id) => ['-p', rewritten.get(id) ?? id])]
    const { code, stdout, stderr } = await git
      .with({ env: author })
      .attempt(['commit-tree', ...flags, tree], { input: `${message}\n`, timeoutMs: SIGNING_TIMEOUT_MS })
    if (code !== 0 && sign) throw new ProblemError('signingFailed', undefined, stderr.trim())
    if (code !== 0) throw new ProblemError('gitFailed', { command: 'commit-tree' }, stderr.trim())
    const id = stdout.toString().trim()
    if (id !== commit.id) rewritten.set(commit.id, id)
  }
  return rewritten
}
