import type { Diff, DiffStat } from '../../protocol/git.ts'
import { ProblemError } from '../../protocol/problem.ts'
import { asLines, type Git, rawList } from './git.ts'

const MAX_PATCH_BYTES = 1_000_000
export const DIFF = ['diff-tree', '-r', '-M', '--no-ext-diff', '--no-textconv', '--ignore-submodules=none']

/** One file as one commit changed it. Paths are raw. */
export interface FileChange {
  path: string
  /** Differs from `path` after a rename. */
  oldPath: string
  /** Null for a deletion or a submodule. */
  blob: string | null
  /** The file in each parent that has it. */
  oldBlobs: string[]
}

/** What each of `commits` changed. A merge counts only for what differs from all its parents. */
export async function changesOf(git: Git, commits: string[]): Promise<FileChange[]> {
  const flags = ['--stdin', '--raw', '-z', '-c', '--root', '--no-abbrev', '--no-commit-id']
  const fields = await git.fields([...DIFF, ...flags], { input: asLines(commits) })
  const changes: FileChange[] = []
  for (let at = 0; at < fields.length; ) {
    // ":mode mode id id status", with one more colon, mode and id for each further parent.
    const words = (fields[at++] ?? '').replace(/^:+/, '').split(' ')
    const sides = (words.length - 1) / 2
    const blobs = words
      .slice(0, sides)
      .map((mode, side) => (/^1[02]/.test(mode) ? (words[sides + side] ?? null) : null))
    const oldPath = fields[at++] ?? ''
    const path = sides === 2 && words.at(-1)?.startsWith('R') ? (fields[at++] ?? '') : oldPath
    changes.push({ path, oldPath, blob: blobs.pop() ?? null, oldBlobs: blobs.filter((blob) => blob !== null) })
  }
  return changes
}

/** The commits of `commit` that none of `known` has. A known commit need not be on this machine. */
export async function commitsBeyond(git: Git, commit: string, known: Iterable<string>): Promise<string[]> {
  const input = `${[commit, ...Array.from(known, (other) => `^${other}`)].join('\n')}\n`
  return (await git.text(['rev-list', '--ignore-missing', '--stdin'], { input })).split('\n').filter(Boolean)
}

export async function diffStat(git: Git, from: string, to: string): Promise<DiffStat> {
  const summary = await git.text([...DIFF, '--shortstat', from, to])
  const count = (word: string) => Number(new RegExp(`(\\d+) ${word}`).exec(summary)?.[1] ?? 0)
  return { files: count('file'), additions: count('insertion'), deletions: count('deletion') }
}

export async function diffPatch(git: Git, from: string, to: string): Promise<Diff> {
  const { code, stdout, stderr } = await git
    .with({ settings: ['core.quotePath=false', 'diff.suppressBlankEmpty=false'] })
    .attempt([...DIFF, '--patch', from, to], { maxBytes: MAX_PATCH_BYTES })
  const truncated = stdout.length > MAX_PATCH_BYTES
  if (code !== 0 && !truncated) throw new ProblemError('gitFailed', { command: 'diff' }, stderr)
  const end = truncated ? stdout.lastIndexOf('\n', MAX_PATCH_BYTES) + 1 : stdout.length
  return { patch: stdout.toString('utf8', 0, end), truncated }
}

/** The files that may differ from the index, and the new ones that are not ignored. No other repository is entered. */
export async function unstagedPaths(git: Git): Promise<string[]> {
  const changed = await git.fields(['diff-files', '-z', '--name-only', '--ignore-submodules=all'])
  const added = await git.fields(['ls-files', '-z', '--others', '--exclude-standard'])
  return [...changed, ...added.filter((path) => !path.endsWith('/'))]
}

export const stage = (git: Git, paths: string[]): Promise<string> =>
  git.text(['update-index', '--add', '--remove', '--replace', '-z', '--stdin'], { input: rawList(paths) })
