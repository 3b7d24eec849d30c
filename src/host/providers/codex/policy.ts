import { mkdirSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { levelOf } from '../../../protocol/policy.ts'
import { entryAt, isUnder, realOf } from '../../os/paths.ts'
import { type Confinement, confine, settingsFolderOf } from '../../sandbox/confinement.ts'
import { writeFilesIn } from '../../sandbox/folders.ts'
import type { Json } from '../json.ts'
import type { Setting } from '../provider.ts'
import { profilesFrom } from './plan-mode.ts'
import { PROFILE } from './product.ts'
import { promptingRules } from './user-config.ts'

/** Commands that cannot change a file or start another program, whatever their arguments. */
const READ_ONLY = ['ls', 'cat', 'head', 'tail', 'nl', 'wc', 'grep', 'pwd', 'stat', 'git status', 'rg --files'].map(
  (command) => command.split(' '),
)
/** Codex asks about these even inside its sandbox. */
const DESTRUCTIVE = [['rm']]

const allowing = (commands: string[][]) =>
  commands.map((command) => `prefix_rule(pattern = ${JSON.stringify(command)}, decision = "allow")\n`).join('')

const STICKY = 0o1000

/**
 * All of `folder` but what is hidden. Codex cannot open a part of a denied folder for reading, so the rest is listed
 * instead. The names in a temporary folder come and go, so one that holds something hidden is left out whole.
 */
function allBut(hidden: string[], folder = '/'): string[] {
  const names = entryAt(folder)?.isDirectory() ? readdirSync(folder) : []
  return names.flatMap((name) => {
    const path = join(folder, name)
    const real = realOf(path)
    if (['/dev', '/proc'].includes(path) || hidden.some((it) => isUnder(it, real))) return []
    if (real !== '/' && !hidden.some((it) => isUnder(real, it))) return [path]
    return (entryAt(path)?.mode ?? 0) & STICKY ? [] : allBut(hidden, path)
  })
}

const as = (access: string, paths: string[]) => Object.fromEntries(paths.map((path) => [path, access]))

/** Every profile has a `deny` entry, which also keeps a command that a rule allows inside the sandbox. */
function profileOf(access: Record<string, string>, { privateDir }: Setting, more: Json, special: Json = {}): Json {
  // With a bare access, a path that holds `[` or `*` would be taken as a glob and miss its folder.
  const entries = Object.entries({ ...access, [privateDir]: 'deny' }).map(([path, it]) => [path, { '.': it }])
  return { ...more, filesystem: { ...special, ...Object.fromEntries(entries) } }
}

/** Codex knows no ports. */
const domainsOf = (hosts: string[]) =>
  as(
    'allow',
    hosts.map((host) => host.replace(/:\d+$/, '')),
  )

function readableIn({ hidden, readable }: Confinement): string[] {
  const open = allBut(hidden)
  return [...open, ...readable.filter((path) => !open.some((it) => isUnder(it, path)))]
}

function confinedProfile(setting: Setting, sandbox: Confinement): Json {
  const access = {
    ...as('read', readableIn(sandbox)),
    ...as('write', sandbox.writable),
    ...as('read', sandbox.readOnly),
  }
  const network = { enabled: true, allow_local_binding: true, domains: domainsOf(sandbox.hosts) }
  return profileOf(access, setting, { network }, { ':minimal': 'read' })
}

async function plainProfile(setting: Setting, project: string): Promise<Json> {
  const { cli, privateDir } = setting
  const { policy, place, hidesHome } = setting.launch
  const level = levelOf(policy)
  const editing = { [place.worktree]: 'write', [join(place.worktree, '.git')]: 'read' }
  if (level === 'read' || level === 'edit') {
    const [writing, network] = [level === 'edit' ? editing : {}, { enabled: false }]
    if (!hidesHome) return profileOf(writing, setting, { extends: ':read-only', network })
    const readable = readableIn(await confine({ place, policy, env: cli.env, privateDir, program: cli.path }))
    return profileOf(
      { ...as('read', [...readable, place.worktree]), ...writing },
      setting,
      { network },
      { ':minimal': 'read' },
    )
  }
  // Under `ask` each command is approved first, and then needs the same room as under `run`.
  const git = place.gitDir
  const access = {
    ...as('read', [place.root, project]),
    ...editing,
    [git]: 'write',
    ...as('read', [join(git, 'hooks'), join(git, 'config')]),
  }
  return profileOf(access, setting, { extends: ':workspace', network: { enabled: true } })
}

/** A run's policy as Codex's approval policy, and settings, and the `project` folder that holds its rules. Commands in the sandbox get no `withheld` variable. */
export async function mapPolicy(setting: Setting, withheld: string[]) {
  const { launch, cli, privateDir, marks, sandbox } = setting
  const level = levelOf(launch.policy)
  // Without the sandbox these could read the whole home folder.
  const unasked = sandbox ? READ_ONLY : []
  const rules = {
    ...(level === 'ask' && {
      ...Object.fromEntries(await promptingRules(cli, unasked)),
      'thorp.rules': allowing(unasked),
    }),
    ...(level === 'sandbox' && { 'thorp.rules': allowing(DESTRUCTIVE) }),
  }
  // A thread can be resumed only if its sandbox can read this folder.
  const project = join(
    settingsFolderOf(privateDir, launch.place.worktree),
    `codex-${level}${launch.policy.ownSetup ? '-own' : ''}`,
  )
  mkdirSync(project, { recursive: true })
  writeFilesIn(join(project, '.codex/rules'), rules)
  return {
    project,
    approvalPolicy: level === 'ask' ? 'untrusted' : level === 'sandbox' ? 'on-request' : 'never',
    features: sandbox ? { network_proxy: true } : {},
    config: {
      default_permissions: PROFILE,
      permissions: profilesFrom(sandbox ? confinedProfile(setting, sandbox) : await plainProfile(setting, project)),
      shell_environment_policy: {
        set: {
          GIT_CONFIG_PARAMETERS: cli.env.GIT_CONFIG_PARAMETERS ?? '',
          ...sandbox?.env,
          ...marks,
          ...as('', sandbox || launch.hidesHome ? withheld : []),
        },
      },
      // A login shell cannot read the person's profile there, and would be left with the system's PATH.
      ...((sandbox || launch.hidesHome) && { allow_login_shell: false }),
      ...(level !== 'run' && level !== 'sandbox' && { web_search: 'disabled' }),
    },
  }
}
