import { readFile, stat } from 'node:fs/promises'
import { join } from 'node:path'
import type { Finding } from '../../protocol/git.ts'
import { changesOf } from '../git/changes.ts'
import { type Git, readable } from '../git/git.ts'
import type { Repository } from '../git/repository.ts'
import type { Change } from '../worktrees/records.ts'
import { commonFolder } from '../worktrees/title.ts'
import type { KnownSecretFinder } from './known-secrets.ts'

/** Anything smaller is scanned whole, so no size escapes both checks. */
const LARGE_BYTES = 10_000_000
const MAX_FINDINGS = 100
/** More new files than anyone reviews: as a rule, dependencies or build output that nothing ignores. */
const MANY_FILES = 1000
const CONFLICT = /^<{7}( .*)?\r?$/m
const CONFLICT_END = /^>{7}( .*)?\r?$/m

const hasConflict = (text: string) => CONFLICT.test(text) && CONFLICT_END.test(text)

/** Files that a CI service runs, with the repository's secrets, as soon as they are pushed. */
const CI_CONFIG = [
  /^\.(github|gitea|forgejo)\/(workflows|actions)(\/|$)/i,
  /^\.(github|gitea|forgejo)$/i,
  /^\.(circleci|buildkite|woodpecker|semaphore|teamcity|tekton|builds|ci|gitlab\/ci|azure-pipelines)(\/|$)/i,
  /(^|\/)(\.?(gitlab-ci|travis|drone|woodpecker|cirrus|appveyor|azure-pipelines|bitbucket-pipelines|cloudbuild|buildspec|codemagic|bitrise)|[^/]+\.gitlab-ci)\.(ya?ml|star|jsonnet)$/i,
  /(^|\/)Jenkinsfile[^/]*$/i,
]

const LFS_POINTER = /^version https:\/\/git-lfs\.github\.com\/spec\/v1\n(?:ext-.*\n)*oid sha256:([0-9a-f]{64})\n/

/**
 * Looks through every commit that a push would send, and through `texts` that go out with them.
 */
export async function scan(
  { git, commonGitDir }: Repository,
  commits: string[],
  { tip, committedSetupFiles, unresolved = [] }: Pick<Change, 'committedSetupFiles' | 'unresolved'> & { tip: string },
  texts: string[],
  findKnown: KnownSecretFinder,
) {
  const { findSecrets: findLikely } = await import('./secrets.ts')
  const findSecrets = async (content: string, path: string) => [
    ...(await findKnown(content)),
    ...(await findLikely(content, path)),
  ]
  const findings = new Map<string, Finding>()
  const lfsIds = new Set<string>()
  const report = (kind: Finding['kind'], path: string, note = '') =>
    findings.set(`${kind} ${path} ${note}`, { kind, path, note })

  const changes = await changesOf(git, commits)
  for (const { path, oldPath, blob } of changes) {
    const config = [path, oldPath].find((name) => CI_CONFIG.some((pattern) => pattern.test(name)))
    if (config) report('ci-config', readable(config))
    if (committedSetupFiles.includes(path)) report('local-file', readable(path))
    for (const { rule } of blob ? await findKnown(readable(path)) : []) report('secret', readable(path), rule)
  }

  if (commits.length > 0) for (const path of unresolved) report('conflict', readable(path))
  const added = [...new Set(changes.flatMap(({ path, blob, oldBlobs }) => (blob && oldBlobs.length === 0 ? path : [])))]
  if (added.length > MANY_FILES) report('many-files', `${folderOfMost(added.map(readable))}/`, String(added.length))

  const fresh = changes.flatMap(({ blob, ...rest }) =>
    blob && !rest.oldBlobs.includes(blob) ? [{ ...rest, id: blob }] : [],
  )
  /** The files that have conflict markers in some commit, each with its versions before the first of those. */
  const marked = new Map<string, string[]>()
  for await (const { item, size, content } of readObjects(git, fresh)) {
    const path = readable(item.path)
    if (!content) {
      report('large-file', path, `${(size / 1e6).toFixed(1)} MB`)
      continue
    }
    const lfsId = LFS_POINTER.exec(content.toString('latin1', 0, 1024))?.[1]
    const stored = lfsId && join(commonGitDir, 'lfs/objects', lfsId.slice(0, 2), lfsId.slice(2, 4), lfsId)
    const storedSize = stored && (await stat(stored).catch(() => null))?.size
    if (lfsId && storedSize) lfsIds.add(lfsId)
    const secrets = await findSecrets(
      decode(stored && storedSize && storedSize <= LARGE_BYTES ? await readFile(stored) : content),
      path,
    )
    if (hasConflict(content.toString())) marked.set(path, item.oldBlobs)
    if (secrets.length === 0) continue
    // What a parent has is either on the remote or reported for the commit that added it.
    const before = await Promise.all(
      item.oldBlobs.map(async (blob) => decode(await git.bytes(['cat-file', 'blob', blob]))),
    )
    for (const { rule, text } of secrets) if (!before.some((old) => old.includes(text))) report('secret', path, rule)
  }

  // A push is not held for a conflict that a later commit resolves, or for a file that has always had such lines.
  const showsConflict = async (name: string) =>
    hasConflict((await git.attempt(['cat-file', 'blob', name])).stdout.toString())
  for (const [path, before] of marked) {
    const [now, ...earlier] = await Promise.all([`${tip}:${path}`, ...before].map(showsConflict))
    if (now && !earlier.includes(true)) report('conflict', path)
  }

  for await (const { item, content } of readObjects(
    git,
    commits.map((id) => ({ id })),
  )) {
    const where = `commit ${item.id.slice(0, 7)}`
    if (!content) report('large-file', where)
    else for (const { rule } of await findSecrets(content.toString(), where)) report('secret', where, rule)
  }
  for (const text of texts)
    for (const { rule } of await findSecrets(text, 'text')) report('secret', 'pull request text', rule)

  const bySeverity = [...findings.values()].sort((a, b) => Number(b.kind === 'secret') - Number(a.kind === 'secret'))
  return { findings: bySeverity.slice(0, MAX_FINDINGS), lfsIds: [...lfsIds] }
}

/**
 * Takes the top-level folder with the most of these files, and returns the deepest folder that holds all of its files.
 */
function folderOfMost(paths: string[]): string {
  const topOf = (path: string) => /^[^/]+\//.exec(path)?.[0]
  const counts = new Map<string | undefined, number>()
  for (const path of paths) counts.set(topOf(path), (counts.get(topOf(path)) ?? 0) + 1)
  const [[top] = []] = [...counts].sort(([, a], [, b]) => b - a)
  return commonFolder(paths.filter((path) => topOf(path) === top)) || '.'
}

/** Dropping NULs makes the ASCII in UTF-16 text readable too. */
const decode = (content: Buffer): string => content.toString().replaceAll('\0', '')

/** Reads objects in batches of bounded size. One that is too large comes without content. */
async function* readObjects<T extends { id: string }>(git: Git, items: T[]) {
  const inputOf = (some: { item: T }[]) => ({ input: some.map(({ item }) => `${item.id}\n`).join('') })
  const sizes = (
    await git.text(['cat-file', '--batch-check=%(objectsize)'], inputOf(items.map((item) => ({ item }))))
  ).split('\n')
  const sized = items.map((item, at) => ({ item, size: Number(sizes[at]) }))
  for (const entry of sized) if (!(entry.size <= LARGE_BYTES)) yield { ...entry, content: null }
  const small = sized.filter(({ size }) => size <= LARGE_BYTES)
  while (small.length > 0) {
    let total = 0
    const over = small.findIndex(({ size }) => {
      total += size
      return total > LARGE_BYTES
    })
    const batch = small.splice(0, over === -1 ? small.length : over)
    const output = await git.bytes(['cat-file', '--batch'], inputOf(batch))
    let at = 0
    for (const entry of batch) {
      const start = output.indexOf('\n', at) + 1
      at = start + entry.size + 1
      yield { ...entry, content: output.subarray(start, at - 1) }
    }
  }
}
