import { existsSync, writeFileSync } from 'node:fs'
import { copyFile, mkdir, readFile, rm, stat, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { tail } from '../../protocol/ends.ts'
import { type Policy, presetOf } from '../../protocol/policy.ts'
import { ProblemError } from '../../protocol/problem.ts'
import { decodeText } from '../../system/text.ts'
import { redact } from '../git/address.ts'
import { type Git, rawList, rawPathIn, readable } from '../git/git.ts'
import { refreshIndex } from '../git/index-file.ts'
import type { Repository } from '../git/repository.ts'
import { entryAt, stampOf } from '../os/paths.ts'
import { STDERR_KEPT } from '../os/program.ts'
import { runAsAgent } from './as-agent.ts'
import type { Context } from './context.ts'
import { gitIn, liesIn, privateFileOf, withScratch } from './folder.ts'
import { fileInside } from './git-dir.ts'
import type { SetupFiles, Worktree } from './records.ts'

export const includeFileOf = ({ root }: Repository): string => join(root, '.worktreeinclude')

/** Raw paths. */
async function listNamed(context: Context, repository: Repository): Promise<string[]> {
  const file = includeFileOf(repository)
  if (!existsSync(file)) return []
  const bytes = await readFile(file).catch((error: Error) => {
    throw new ProblemError('fileFailed', { path: file }, error.message)
  })
  const git = context.git.with({ cwd: repository.root })
  return withScratch(context, async (scratch) => {
    // Git reads patterns only as UTF-8, and only from a file with their full syntax.
    await writeFile(join(scratch, 'patterns'), decodeText(bytes, file))
    return git.fields(['ls-files', '-z', '--others', '--ignored', `--exclude-from=${join(scratch, 'patterns')}`])
  })
}

/** The files of the person's checkout that git ignores, and that they have chosen or `.worktreeinclude` names. */
export async function listIncluded(context: Context, repository: Repository): Promise<string[]> {
  const chosen = context.chosenFiles(repository.root).map((path) => Buffer.from(path).toString('latin1'))
  const named = [...new Set([...chosen, ...(await listNamed(context, repository))])]
  if (named.length === 0) return []
  const git = context.git.with({ cwd: repository.root })
  // The leading ./ keeps a name that starts with a colon from being read as a pattern.
  const input = rawList(named.map((path) => `./${path}`))
  const { stdout } = await git.attempt(['check-ignore', '-z', '--stdin', '--no-index'], { input })
  return Array.from(stdout.toString().matchAll(/\.\/([^\0]+)\0/g), ([, path = '']) => path)
}

export const stampsOf = (root: string, paths: string[]): Worktree['included'] =>
  Object.fromEntries(paths.map((path) => [path, stampOf(join(root, path))]))

/** Copies the files that are new or changed in the checkout, never over one that was written here, or through a link. */
export async function copyIncluded(
  context: Context,
  worktree: Worktree,
  included: Worktree['included'],
): Promise<Worktree> {
  const copies = { ...worktree.copies }
  const paths = Object.keys(included).filter((path) => included[path] !== worktree.included[path])
  for (const path of paths) {
    const [from, to] = [join(worktree.root, path), join(worktree.path, path)]
    let parent = dirname(to)
    while (!entryAt(parent)) parent = dirname(parent)
    if (!entryAt(parent)?.isDirectory() || !liesIn(worktree.path, parent)) continue
    if ((entryAt(to) && stampOf(to) !== copies[path]) || !(await stat(from).catch(() => null))?.isFile()) continue
    await mkdir(dirname(to), { recursive: true })
    await rm(to, { force: true })
    await copyFile(from, to)
    copies[path] = stampOf(to)
  }
  context.secrets.learnFiles(worktree.path, paths)
  const isKnown = setupFileTest(worktree.setup)
  const added = paths.filter((path) => path in copies).map((path) => Buffer.from(path).toString('latin1'))
  const ignored = [...worktree.setup.ignored, ...added.filter((raw) => !isKnown(raw))]
  return { ...worktree, included, copies, setup: { ...worktree.setup, ignored } }
}

/** Only the end of standard error is kept, which bounds memory however much the command prints. */
export const setupScript = (command: string): string => `exec 1>&2\n${command.replaceAll('\r\n', '\n')}`

/** Runs a setup's script as `policy` allows, and gives the end of what it printed. */
export async function runSetupAs(
  context: Context,
  worktree: Worktree,
  policy: Policy | undefined,
  command: string,
  cwd = join(worktree.path, worktree.subfolder),
): Promise<string> {
  const { setupTimeoutMs: timeoutMs, report } = context
  let output = ''
  function onOutput(text: string): void {
    output = tail(output + text, STDERR_KEPT)
    report?.({ stage: 'running', output })
  }
  onOutput('')
  const outcome = await runAsAgent(context, worktree, policy, setupScript(command), { cwd, timeoutMs, onOutput })
  const detail = redact(stripVTControlCharacters(outcome.stderr))
  if (outcome.timedOut) throw new ProblemError('setupTimedOut', { seconds: timeoutMs / 1000 }, detail)
  if (outcome.code !== 0) throw new ProblemError('setupFailed', undefined, detail)
  return detail
}

/** Unconfined, so only for a worktree with the files of the channel's base. */
export const runSetup = (context: Context, worktree: Worktree, command: string, cwd?: string): Promise<string> =>
  runSetupAs(context, worktree, presetOf('run'), command, cwd)

/** Whatever is written in the worktree after this does not count as coming from the setup. */
export const markSetUp = (context: Context, worktree: Worktree): void =>
  writeFileSync(privateFileOf(context, worktree, '.time'), worktree.commit)

/** Raw paths. It never looks inside a submodule, since that would run git with the submodule's configuration. */
export async function listModified(git: Git): Promise<{ modified: string[]; deleted: string[] }> {
  const fields = await git.fields(['diff-files', '-z', '--name-status', '--no-renames', '--ignore-submodules=dirty'])
  const modified = fields.filter((_, at) => at % 2 === 1)
  return { modified, deleted: modified.filter((_, at) => fields[at * 2] === 'D') }
}

/** Raw paths. A repository inside the worktree is one entry that ends in a slash. */
export async function listUntracked(
  git: Git,
  { path: folder, gitDir }: Worktree,
  ...flags: string[]
): Promise<string[]> {
  const own = fileInside(gitDir, 'info/exclude')
  const paths = await git.fields([
    'ls-files',
    '-z',
    '--others',
    '--exclude-standard',
    ...(own ? [`--exclude-from=${own}`] : []),
    ...flags,
  ])
  return paths.filter((path) => !isPlaceholder(rawPathIn(folder, path)))
}

/** While a command or a server runs in it, the sandbox puts an empty, read-only file at each free name that it protects. */
export function isPlaceholder(path: Buffer): boolean {
  const entry = entryAt(path)
  return entry?.isFile() === true && entry.size === 0 && (entry.mode & 0o222) === 0
}

/** A folder that holds only ignored files is one entry, which ends in a slash, if a pattern names the folder itself. */
export async function listIgnored(git: Git, worktree: Worktree): Promise<string[]> {
  const paths = (await listUntracked(git, worktree, '--ignored', '--directory')).sort()
  return paths.filter((path, at) => !(path.endsWith('/') && paths[at + 1]?.startsWith(path)))
}

/** Everything in a worktree that its commit does not have, also what the setup command has staged or committed. */
export async function listSetupFiles(
  context: Context,
  repository: Repository,
  worktree: Worktree,
): Promise<SetupFiles> {
  const git = gitIn(context, repository, worktree)
  await refreshIndex(git)
  const setup: SetupFiles = { ignored: await listIgnored(git, worktree), added: {}, edited: {} }
  for (const path of await listUntracked(git, worktree)) setup.added[path] = stampOf(rawPathIn(worktree.path, path))
  for (const path of (await listModified(git)).modified) setup.edited[path] = await blobAt(git, worktree, path)
  return setup
}

/** Stores a file of the worktree as a blob. Anything but a plain file gives ''. */
export async function blobAt(git: Git, worktree: Worktree, raw: string): Promise<string> {
  if (!entryAt(join(worktree.path, readable(raw)))?.isFile()) return ''
  return git.text(['hash-object', '-w', '--', readable(raw)])
}

/** Tells whether an untracked path comes from the setup. */
export function setupFileTest({ ignored, added }: SetupFiles): (raw: string) => boolean {
  const known = new Set([...ignored, ...Object.keys(added)])
  return (raw) =>
    known.has(raw) || Array.from(raw.matchAll(/\//g)).some(({ index }) => known.has(raw.slice(0, index + 1)))
}
