import { statSync } from 'node:fs'
import { homedir, hostname } from 'node:os'
import { basename, isAbsolute, resolve } from 'node:path'
import type { FolderListing, Source } from '../../protocol/git.ts'
import type { ChannelSource, SessionSpec } from '../../protocol/link.ts'
import { needsTrust } from '../../protocol/policy.ts'
import { type CodeWith, type Particulars, type ProblemCode, ProblemError } from '../../protocol/problem.ts'
import type { Power } from '../../protocol/team.ts'
import { listFolders } from '../git/folders.ts'
import { resolveFolder } from '../git/repository.ts'
import type { HostOptions } from '../options.ts'
import { isUnder, realOf } from '../os/paths.ts'
import type { Launch } from '../providers/provider.ts'
import { type Approvals, approvalsFileIn, changeApprovalsIn, powersOf, readApprovals } from './approvals.ts'
import { openConversations } from './conversations.ts'

/**
 * Checks a hub's commands against what the machine's owner has approved. The hub in this same process is believed when
 * it says that the owner set something. A team's hub is not.
 */
export function createGate({ stateDir, remote, env }: HostOptions) {
  let last: { stamp: string; approvals: Approvals } | undefined
  let hubsName: string | undefined

  /** Asked at every keystroke, so the file is read only when it has changed. */
  function approvals(): Approvals {
    const stats = statSync(approvalsFileIn(stateDir), { throwIfNoEntry: false })
    const stamp = `${stats?.ino} ${stats?.size} ${stats?.ctimeMs}`
    if (last?.stamp !== stamp) last = { stamp, approvals: readApprovals(stateDir) }
    return last.approvals
  }

  const refusal = <Code extends ProblemCode>(code: Code, ...[params, detail]: Particulars<Code, 'name'>) =>
    new ProblemError(code as CodeWith<'name'>, { name: hubsName ?? hostname(), ...params }, detail)

  async function folder(path: string): Promise<string> {
    if (!remote) return path
    // A missing folder and an unapproved one get the same error, so that a hub cannot find out which folders exist.
    const real = await resolveFolder(path, env).catch(() => '')
    if (Object.values(approvals().repos).some((root) => isUnder(root, real))) return real
    throw refusal('folderUnapproved')
  }

  function command(line: string | null): void {
    if (remote && line && !approvals().commands.includes(line)) throw refusal('commandUnapproved', {}, line)
  }

  /** Where the sandbox would read these. Each must lie in an approved clone. */
  function readFolders(paths: string[]): string[] {
    return paths.map((path) => {
      const whole = path.replace(/^~(?=\/)/, () => env.HOME || homedir())
      const real = isAbsolute(whole) ? realOf(resolve(whole)) : ''
      if (!Object.values(approvals().repos).some((root) => isUnder(root, real))) throw refusal('folderUnapproved')
      return real
    })
  }

  /** Whether the hub may do this without the owner's confirmation on the machine. */
  function trusts(power: Power | 'terminals'): boolean {
    if (!remote) return true
    const allowed = approvals()
    return power === 'terminals' ? allowed.summaries && allowed.terminals : powersOf(allowed).includes(power)
  }

  return {
    approvals,
    refusal,
    setName(name: string | undefined): void {
      hubsName = name
    },
    folder,
    readFolders,
    command,
    trusts,

    change: (change: Parameters<typeof changeApprovalsIn>[1]) => changeApprovalsIn(stateDir, change),

    /** Throws unless the hub may see the owner's own sessions, or also type into them. */
    allows(what: 'summaries' | 'terminals'): void {
      if (remote && !approvals().summaries) throw refusal('summariesOff')
      if (remote && !approvals()[what]) throw refusal('terminalsOff')
    },

    /** Whether only the owner may push to a change's branch. A push to a base would choose what its setup runs. */
    guardsBranch: ({ branch, madeBranch }: { branch: string; madeBranch?: string }, exists: boolean): boolean =>
      !trusts('merges') &&
      ((exists && madeBranch !== branch) || Object.values(approvals().bases).flat().includes(branch)),

    /** A run's settings without what reaches beyond the sandbox unasked. One at the level `run` was confirmed whole. */
    launch(spec: SessionSpec): Omit<Launch, 'place'> {
      const { policy } = spec
      if (!remote || policy.reach === 'machine' || spec.provider === 'acp') return spec
      return {
        ...spec,
        policy: { ...policy, ownSetup: policy.ownSetup && trusts('setup') },
        hidesHome: !trusts('runs'),
      }
    },

    /** `own`: the hub says that the machine's owner set it. */
    channelCommand(code: 'devUnapproved' | 'checkUnapproved', channel: string, line: string, own: boolean): void {
      if (!approvals().commands.includes(line) && (remote || !own)) throw refusal(code, { channel }, line)
    },

    async source({ channel, repo, setupCommand, ownRepo, ownSetup, ...branches }: ChannelSource): Promise<Source> {
      const { repos, commands } = approvals()
      if (setupCommand && !commands.includes(setupCommand) && (remote || !ownSetup)) {
        throw refusal('setupUnapproved', { channel }, setupCommand)
      }
      const own = repo && ownRepo ? await folder(repo).catch(() => undefined) : undefined
      const clone = own ?? (Object.hasOwn(repos, channel) ? repos[channel] : undefined)
      if (clone) return { ...branches, folder: clone, setupCommand }
      throw repo ? refusal('folderUnmapped', { channel }) : new ProblemError('noFolder', { channel })
    },

    /** `askedBy` lists the people, other than the owner, whose messages led to the run. */
    spec(spec: SessionSpec, askedBy: string[]): void {
      command(spec.command)
      if (needsTrust(spec.policy) && askedBy.some((id) => !approvals().trusted.includes(id)))
        throw refusal('askerUntrusted')
      if (remote && spec.resume && !openConversations(stateDir).has(spec.resume)) throw refusal('conversationGone')
      if (remote) readFolders(spec.policy.folders)
    },

    async listFolders(path: string | undefined): Promise<FolderListing> {
      if (!remote) return listFolders(path, env)
      const inside = path && (await folder(path).catch(() => undefined))
      if (inside) return { ...(await listFolders(inside, env)), home: '/' }
      const roots = [...new Set(Object.values(approvals().repos))]
      return {
        path: '/',
        parent: null,
        home: '/',
        folders: roots.map((path) => ({ name: basename(path), path, isRepository: true })),
      }
    },
  }
}

export type Gate = ReturnType<typeof createGate>
