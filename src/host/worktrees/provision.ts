import { randomUUID } from 'node:crypto'
import { existsSync } from 'node:fs'
import { copyFile, mkdir, readFile, rm, stat, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { ProblemError } from '../../protocol/problem.ts'
import { decodeText } from '../../system/text.ts'
import { withoutForgeTokens } from '../environment/child-env.ts'
import { projectEnv } from '../environment/project-env.ts'
import { redact } from '../git/address.ts'
import { rawList, readable } from '../git/git.ts'
import type { Repository } from '../git/repository.ts'
import { entryAt, stampOf } from '../os/paths.ts'
import { runProgram } from '../os/program.ts'
import type { Context } from './context.ts'
import type { Brought, Tree } from './records.ts'
import { readStatus } from './status.ts'
import { detach, gitIn, liesIn, rawPathIn, relink } from './tree.ts'

export const includeFileOf = ({ root }: Repository): string => join(root, '.worktreeinclude')

/** The files of the person's checkout that `.worktreeinclude` names and git ignores. */
export async function listIncluded(context: Context, repository: Repository): Promise<string[]> {
  const file = includeFileOf(repository)
  if (!existsSync(file)) return []
  const bytes = await readFile(file).catch((error: Error) => {
    throw new ProblemError('fileFailed', { path: file }, error.message)
  })
  // Git reads patterns only as UTF-8, and only from a file with their full syntax.
  const patterns = join(context.records.indexes, `include-${randomUUID()}`)
  await writeFile(patterns, decodeText(bytes, file))
  const git = context.git.with({ cwd: repository.root })
  const named = await git
    .fields(['ls-files', '-z', '--others', '--ignored', `--exclude-from=${patterns}`])
    .finally(() => rm(patterns))
  // The leading ./ keeps a name that starts with a colon from being read as a pattern.
  const input = rawList(named.map((path) => `./${path}`))
  const { stdout } = await git.attempt(['check-ignore', '-z', '--stdin', '--no-index'], { input })
  return Array.from(stdout.toString().matchAll(/\.\/([^\0]+)\0/g), ([, path = '']) => path)
}

export const stampsOf = (root: string, paths: string[]): Tree['included'] =>
  Object.fromEntries(paths.map((path) => [path, stampOf(join(root, path))]))

/** Copies files from the checkout, never over a tracked file and never through a link. */
export async function copyIncluded(tree: Tree, paths: string[]): Promise<void> {
  for (const path of paths) {
    const [from, to] = [join(tree.root, path), join(tree.path, path)]
    let parent = dirname(to)
    while (!entryAt(parent)) parent = dirname(parent)
    if (entryAt(to) || !entryAt(parent)?.isDirectory() || !liesIn(tree.path, parent)) continue
    if (!(await stat(from).catch(() => null))?.isFile()) continue
    await mkdir(dirname(to), { recursive: true })
    await copyFile(from, to)
  }
}

export async function runSetup(context: Context, repository: Repository, tree: Tree, command: string): Promise<void> {
  const { signal, setupTimeoutMs } = context
  const env = withoutForgeTokens(await projectEnv(context.env, join(tree.root, tree.subfolder), signal))
  context.secrets.learnEnv(env)
  // Only the end of standard error is kept, which bounds memory however much the command prints.
  const script = `exec 1>&2\n${command.replaceAll('\r\n', '\n')}`
  const cwd = join(tree.path, tree.subfolder)
  const outcome = await runProgram('/bin/sh', ['-c', script], {
    cwd,
    env,
    signal,
    timeoutMs: setupTimeoutMs,
    endsChildren: true,
  })
  const detail = redact(stripVTControlCharacters(outcome.stderr))
  if (outcome.timedOut) throw new ProblemError('setupTimedOut', { seconds: setupTimeoutMs / 1000 }, detail)
  if (outcome.code !== 0) throw new ProblemError('setupFailed', undefined, detail)
  // Whatever the command staged or committed counts as brought too.
  relink(tree, tree.commit)
  const git = gitIn(repository, tree)
  await rm(join(tree.gitDir, 'index.lock'), { force: true })
  await detach(git, tree.commit)
  await git.text(['read-tree', '--reset', tree.commit])
  await git.attempt(['update-index', '-q', '--ignore-submodules', '--refresh'])
}

/** Everything in a worktree that its commit does not have. */
export async function listBrought(repository: Repository, tree: Tree): Promise<Brought> {
  const git = gitIn(repository, tree)
  const brought: Brought = { ignored: [], added: {}, edited: {} }
  for (const { state, path } of await readStatus(git, '--ignored=matching')) {
    if (state === '!!') brought.ignored.push(path)
    else if (state === '??') brought.added[path] = stampOf(rawPathIn(tree.path, path))
    else brought.edited[path] = await blobAt(repository, tree, path)
  }
  return brought
}

/** Stores a file of the worktree as a blob. Anything but a plain file gives ''. */
export async function blobAt(repository: Repository, tree: Tree, raw: string): Promise<string> {
  if (!entryAt(join(tree.path, readable(raw)))?.isFile()) return ''
  return gitIn(repository, tree).text(['hash-object', '-w', '--', readable(raw)])
}

/** Tells whether an untracked path was brought. */
export function broughtTest({ ignored, added }: Brought): (raw: string) => boolean {
  const known = new Set([...ignored, ...Object.keys(added)])
  return (raw) =>
    known.has(raw) || Array.from(raw.matchAll(/\//g)).some(({ index }) => known.has(raw.slice(0, index + 1)))
}
