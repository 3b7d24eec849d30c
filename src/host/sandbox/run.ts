import { randomUUID } from 'node:crypto'
import { rm, writeFile } from 'node:fs/promises'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { join as commandLine, quote } from 'shlex'
import type { Policy } from '../../protocol/policy.ts'
import { errorOf } from '../../protocol/problem.ts'
import { childEnv, type Env, withoutForgeTokens } from '../environment/child-env.ts'
import { type Variables, without } from '../environment/variables.ts'
import { realOf } from '../os/paths.ts'
import { type Outcome, type ProgramOptions, runProgram, withSystemPath } from '../os/program.ts'
import { confine, credentialsIn, type Place } from './confinement.ts'
import { whyNoSandbox } from './support.ts'

export interface ConfinedOptions
  extends Pick<ProgramOptions, 'input' | 'signal' | 'timeoutMs' | 'maxBytes' | 'onOutput'> {
  place: Place
  /** With neither, it reaches the package registries and reads the toolchains. */
  policy?: Pick<Policy, 'hosts' | 'folders'>
  /** By default the folder in which the task's agent works. */
  cwd?: string
  /** The project's environment, with whatever the command needs besides. */
  env: Env
}

const PROXY = /^(https?|all|no)_proxy$/i

/** Shell lines that set these variables. */
export const exportsOf = (env: Variables): string[] =>
  Object.entries(env)
    .filter(([name]) => /^[a-z_]\w*$/i.test(name))
    .map(([name, value]) => `export ${name}=${quote(value)}`)

/**
 * Runs a program as a task's agent could: with the same reads, writes and hosts, and nothing beyond them. All that it
 * starts ends with it. Where no sandbox can start, nothing runs, and this throws the problem that says why.
 */
export async function runConfined(
  host: { privateDir: string; env: Env },
  [file, ...args]: [string, ...string[]],
  { place, policy = { hosts: [], folders: [] }, cwd = place.cwd, env: given, ...options }: ConfinedOptions,
): Promise<Outcome> {
  const problem = await whyNoSandbox(host.env)
  if (problem) throw errorOf(problem)
  const program = join(createRequire(import.meta.url).resolve('@anthropic-ai/sandbox-runtime'), '../cli.js')
  const env = withoutForgeTokens(given)
  const sandbox = await confine({ place, policy, env, privateDir: realOf(host.privateDir), program })
  const settings = {
    network: { allowedDomains: sandbox.hosts, deniedDomains: [], allowLocalBinding: true },
    filesystem: {
      denyRead: sandbox.hidden,
      allowRead: sandbox.readable,
      allowWrite: sandbox.writable,
      denyWrite: sandbox.readOnly,
    },
    // It would search its own working folder, where the command does not run, for files to protect.
    ripgrep: { command: '/usr/bin/true' },
  }
  const withheld = credentialsIn(env)
  const variables = { ...without(env, (name) => PROXY.test(name) || withheld.includes(name)), ...sandbox.env }
  const script = [
    'unset THORP_CONFINED',
    ...exportsOf(variables),
    `cd ${quote(cwd)}`,
    `exec ${commandLine([file, ...args])}`,
  ]
  const path = join(host.privateDir, `sandbox-${randomUUID()}.json`)
  await writeFile(path, JSON.stringify(settings))
  // What sets the sandbox up runs outside it, so the project's variables, such as its PATH, take effect only within.
  const outside = without(childEnv(host.env), (name) => !PROXY.test(name) && name !== 'HOME')
  return runProgram(process.execPath, [program, '--settings', path, '-c', 'eval "$THORP_CONFINED"'], {
    ...options,
    cwd: '/',
    env: { ...outside, ...withSystemPath(host.env), THORP_CONFINED: script.join(' &&\n') },
    endsChildren: true,
  }).finally(() => rm(path, { force: true }))
}
