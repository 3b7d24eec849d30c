import { existsSync } from 'node:fs'
import { type Problem, ProblemError } from '../../protocol/problem.ts'
import type { Env } from '../environment/child-env.ts'
import { probe } from '../environment/probe.ts'
import { findIn, foldersOf } from '../environment/variables.ts'
import { textAt } from '../os/paths.ts'

const INSTALLERS = {
  '/usr/bin/dnf': 'dnf install',
  '/usr/bin/pacman': 'pacman -S',
  '/usr/bin/zypper': 'zypper install',
  '/sbin/apk': 'apk add',
}

/** The kernel's switches: the value that forbids user namespaces, and one that allows them. */
const SWITCHES = [
  ['kernel.apparmor_restrict_unprivileged_userns', '1', '0'],
  ['kernel.unprivileged_userns_clone', '0', '1'],
  ['user.max_user_namespaces', '0', '15000'],
] as const

const TRIAL = '--unshare-user --unshare-net --unshare-pid --ro-bind / / --dev /dev --proc /proc /bin/sh -c :'.split(' ')

/** The programs that have started a sandbox. A failure is not remembered, so that a repair counts at once. */
const proven = new Set<string>()

function refusal(detail: string): Problem {
  const off = SWITCHES.find(([name, value]) => textAt(`/proc/sys/${name.replace('.', '/')}`).trim() === value)
  if (!off) return new ProblemError('sandboxRefused', undefined, detail).problem
  return new ProblemError('sandboxForbidden', { command: `sudo sysctl -w ${off[0]}=${off[2]}` }, detail).problem
}

/** Why no sandbox can start in this environment, or null if one can. macOS has its own built in. */
export async function whyNoSandbox(env: Env): Promise<Problem | null> {
  if (process.platform === 'darwin') return null
  const [bwrap, socat] = await Promise.all(['bwrap', 'socat'].map((name) => findIn(foldersOf(env.PATH), name)))
  if (!bwrap || !socat) {
    const install = Object.entries(INSTALLERS).find(([path]) => existsSync(path))?.[1] ?? 'apt-get install'
    return { code: 'sandboxMissing', params: { command: `sudo ${install} bubblewrap socat` } }
  }
  if (proven.has(bwrap)) return null
  const { ok, stderr } = await probe(bwrap, TRIAL, env)
  if (!ok) return refusal(stderr.trim())
  proven.add(bwrap)
  return null
}
