import { createLocks } from '../../protocol/locks.ts'
import { ProblemError } from '../../protocol/problem.ts'
import type { Outcome } from '../os/program.ts'
import { createRecent } from '../timing/recent.ts'
import { type Credential, redact } from './address.ts'
import { type Base, commitOf, defaultOf, type Heads, readRefs } from './refs.ts'
import { type Repository, remoteUrl, settingOf } from './repository.ts'
import { signedIn, withSecretHidden } from './sign-in.ts'

const FETCH_TRIES = 4

/** What the remote holds. The base commit is on this machine; there is no base while the remote is empty. */
export interface RemoteView {
  heads: Heads
  base?: Base
}

export type Connected = Repository & { remote: string }
export const hasRemote = (repository: Repository): repository is Connected => repository.remote !== null

const SIGNED_OUT =
  /could not read (Username|Password)|unable to get password from user|Authentication failed|Permission denied \(|Host key verification failed|credentials for .* not found|returned error: 401/i
const DENIED = /returned error: 403|repository .*not found/i

interface Options {
  /** Sign-ins that git does not know of by itself. */
  tokensFor(url: string): AsyncIterable<Credential>
  /** For listing branches; a fetch gets six times as long, and a push sixty. */
  timeoutMs: number
}

/** Everything that git does over the network. */
export function createRemotes({ tokensFor, timeoutMs }: Options) {
  const locks = createLocks()
  const views = createRecent<RemoteView>()
  const accepted = new Map<string, Credential>()
  const keyOf = ({ commonGitDir, remote, settings }: Connected) =>
    `${commonGitDir}\0${remote}\0${settingOf(settings, `remote.${remote}.url`)}`

  /** Tries git's own sign-in, then each token. */
  async function call(repository: Connected, args: string[], timeoutMs: number): Promise<Outcome> {
    const url = await remoteUrl(repository, repository.remote)
    const pushing = args[0] === 'push' || args[0] === 'lfs'
    const git = await withSecretHidden(repository, repository.remote, url, pushing)
    const attempt = (token?: Credential) => (token ? signedIn(git, url, token) : git).attempt(args, { timeoutMs })
    const refused = ({ code, stderr }: Outcome) => code !== 0 && (SIGNED_OUT.test(stderr) || DENIED.test(stderr))
    let outcome = await attempt(accepted.get(url))
    if (refused(outcome) && accepted.delete(url)) outcome = await attempt()
    if (!refused(outcome) || !/^https?:/i.test(url)) return outcome
    for await (const token of tokensFor(url)) {
      outcome = await attempt(token)
      if (refused(outcome)) continue
      accepted.set(url, token)
      break
    }
    return outcome
  }

  async function failure(repository: Connected, outcome: Outcome, code: 'remoteUnreachable' | 'pushRefused') {
    const remote = redact(await remoteUrl(repository, repository.remote))
    if (outcome.timedOut) return new ProblemError('remoteUnreachable', { remote })
    const detail = redact(outcome.stderr.replace(/^hint:.*\n/gm, ''))
    return new ProblemError(SIGNED_OUT.test(outcome.stderr) ? 'remoteSignedOut' : code, { remote }, detail)
  }

  /** Brings a branch that was seen at `commit` to this machine, and returns its tip. */
  const fetchBranch = (repository: Connected, branch: string, commit: string): Promise<string> =>
    locks(repository.commonGitDir, async () => {
      const { git, remote } = repository
      const tracking = `refs/remotes/${remote}/${branch}`
      if ((await commitOf(git, tracking)) === commit) return commit
      const only = ['--no-tags', '--no-prune', '--refmap=', '--no-recurse-submodules', '--no-write-fetch-head']
      const args = ['fetch', '--quiet', ...only, remote, `+refs/heads/${branch}:${tracking}`]
      let outcome = await call(repository, args, timeoutMs * 6)
      // While a worktree is being added, its HEAD is briefly invalid, which fails git's connectivity check of a fetch.
      for (let tries = 1; tries < FETCH_TRIES && /bad object worktrees\//.test(outcome.stderr); tries++) {
        outcome = await call(repository, args, timeoutMs * 6)
      }
      // The person's own fetch may hold the tracking ref's lock, and the commits arrive all the same.
      const arrived = outcome.code === 0 ? tracking : /cannot lock ref/.test(outcome.stderr) && commit
      const tip = arrived && (await commitOf(git, arrived))
      if (!tip) throw await failure(repository, outcome, 'remoteUnreachable')
      return tip
    })

  /** The remote's branches, and the one that it names as its default. */
  async function list(repository: Connected): Promise<{ heads: Heads; named?: string }> {
    const outcome = await call(
      repository,
      ['ls-remote', '--symref', repository.remote, 'HEAD', 'refs/heads/*'],
      timeoutMs,
    )
    if (outcome.code !== 0) throw await failure(repository, outcome, 'remoteUnreachable')
    const listing = outcome.stdout.toString()
    const heads: Heads = new Map()
    for (const [, commit = '', name = ''] of listing.matchAll(/^(\w+)\trefs\/heads\/(.+)$/gm)) heads.set(name, commit)
    return { heads, named: /^ref: refs\/heads\/(.+)\tHEAD$/m.exec(listing)?.[1] }
  }

  async function ask(repository: Connected): Promise<RemoteView> {
    const [{ heads, named }, refs] = await Promise.all([list(repository), readRefs(repository)])
    const base = defaultOf(repository, refs, heads, named)
    if (!base || refs.tracking.get(base.branch) === base.commit) return { heads, base }
    return { heads, base: { ...base, commit: await fetchBranch(repository, base.branch, base.commit) } }
  }

  /** Asks the remote now. */
  const look = (repository: Connected) => views.keep(keyOf(repository), ask(repository))

  function send(repository: Connected, commit: string, branch: string, flags: string[] = []): Promise<Outcome> {
    const { remote } = repository
    // After a push git moves whatever ref the fetch rules map the branch to, which may be a local branch.
    const unmapped = ['', '^'].map((sign) => `remote.${remote}.fetch=${sign}refs/heads/${branch}`)
    const git = repository.git.with({ settings: [`remote.${remote}.mirror=false`, 'push.pushOption=', ...unmapped] })
    const only = ['--no-verify', '--no-follow-tags', '--no-signed', '--recurse-submodules=no']
    const args = ['push', ...only, ...flags, remote, `${commit}:refs/heads/${branch}`]
    return call({ ...repository, git }, args, timeoutMs * 60)
  }

  return {
    look,
    /** Asks now, and no run takes the answer for a fresh one. */
    peek: ask,
    fetchBranch,
    /** Asks now, and fetches nothing. */
    listHeads: async (repository: Connected) => (await list(repository)).heads,

    /** Reuses a listing that is recent or under way. */
    recent: (repository: Connected) => views.get(keyOf(repository)) ?? look(repository),
    renew: (repository: Connected) => views.renew(keyOf(repository), () => ask(repository)),
    /** For when the remote is known to have changed since the last listing. */
    forget: (repository: Connected) => views.forget(keyOf(repository)),

    /** False when the branch has moved on the remote. */
    async push(repository: Connected, commit: string, branch: string): Promise<boolean> {
      const outcome = await send(repository, commit, branch)
      if (outcome.code === 0) {
        await repository.git.attempt([
          'update-ref',
          '--no-deref',
          `refs/remotes/${repository.remote}/${branch}`,
          commit,
        ])
        return true
      }
      if (/^ ! \[rejected\]/m.test(outcome.stderr)) return false
      throw await failure(repository, outcome, 'pushRefused')
    },

    /** Deletes a branch only while it is at `commit`. One that has moved, or that the remote protects, stays. */
    async deleteBranch(repository: Connected, branch: string, commit: string): Promise<void> {
      const { code } = await send(repository, '', branch, [`--force-with-lease=refs/heads/${branch}:${commit}`])
      const tracking = `refs/remotes/${repository.remote}/${branch}`
      if (code === 0) await repository.git.attempt(['update-ref', '--no-deref', '-d', tracking])
    },

    /** LFS uploads from a hook, and hooks are off. */
    async pushLfs(repository: Connected, ids: string[]): Promise<void> {
      for (let at = 0; at < ids.length; at += 500) {
        const args = ['lfs', 'push', '--object-id', repository.remote, ...ids.slice(at, at + 500)]
        const { code, stdout, stderr } = await call(repository, args, timeoutMs * 60)
        if (code !== 0) throw new ProblemError('lfsPushFailed', undefined, redact(stderr || stdout.toString()))
      }
    },
  }
}

export type Remotes = ReturnType<typeof createRemotes>
