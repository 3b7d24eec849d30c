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
import { type Confinement, confine, credentialsIn, type Place } from './confinement.ts'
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

type Task = Omit<Parameters<typeof confine>[0], 'program'>

const PROXY = /^(https?|all|no)_proxy$/i

/** Shell lines that set these variables. */
export const exportsOf = (env: Variables): string[] =>
  Object.entries(env)
    .filter(([name]) => /^[a-z_]\w*$/i.test(name))
    .map(([name, value]) => `export ${name}=${quote(value)}`)

const runtime = () => join(createRequire(import.meta.url).resolve('@anthropic-ai/sandbox-runtime'), '../cli.js')

const settingsOf = (sandbox: Confinement) =>
  JSON.stringify({
    network: { allowedDomains: sandbox.hosts, deniedDomains: [], allowLocalBinding: true },
    filesystem: {
      denyRead: sandbox.hidden,
      allowRead: sandbox.readable,
      allowWrite: sandbox.writable,
      denyWrite: sandbox.readOnly,
    },
    // It would search its own working folder, where the command does not run, for files to protect.
    ripgrep: { command: '/usr/bin/true' },
  })

/**
 * Writes a script into `dir` that runs its arguments in a task's sandbox, for a CLI to start its hooks and servers
 * with. They keep its input, output and variables. Unless `writes`, they can only read the worktree.
 */
export async function writeConfiner(dir: string, task: Task, writes: boolean): Promise<string> {
  const { place, env } = task
  const sandbox = await confine({ ...task, program: runtime() })
  const closed = writes ? [] : [place.worktree, place.gitDir]
  const writable = sandbox.writable.filter((path) => !closed.includes(path))
  const [settings, script] = [join(dir, 'confiner.json'), join(dir, 'confiner.sh')]
  const inside = ['PATH=$THORP_PATH', ...exportsOf(sandbox.env), `cd ${quote(place.cwd)}`, 'exec "$@"'].join(' && ')
  const start = [process.execPath, runtime(), '--settings', settings, '--', '/bin/sh', '-c', inside, 'sh']
  const lines = [
    `unset ${commandLine(['NODE_OPTIONS', ...credentialsIn(env)])}`,
    'export THORP_PATH="$PATH" PATH="/usr/bin:/bin:$PATH"',
    `cd / && exec ${commandLine(start)} "$@"`,
  ]
  await writeFile(settings, settingsOf({ ...sandbox, writable, readable: [...sandbox.readable, ...closed] }))
  await writeFile(script, `${lines.join('\n')}\n`)
  return script
}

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
  const program = runtime()
  const env = withoutForgeTokens(given)
  const sandbox = await confine({ place, policy, env, privateDir: realOf(host.privateDir), program })
  const withheld = credentialsIn(env)
  const variables = { ...without(env, (name) => PROXY.test(name) || withheld.includes(name)), ...sandbox.env }
  const script = [
    'unset THORP_CONFINED',
    ...exportsOf(variables),
    `cd ${quote(cwd)}`,
    `exec ${commandLine([file, ...args])}`,
  ]
  const path = join(host.privateDir, `sandbox-${randomUUID()}.json`)
  await writeFile(path, settingsOf(sandbox))
  // The program that sets up the sandbox runs outside it, so the project's variables, such as its PATH, are applied
  // only inside.
  const outside = without(childEnv(host.env), (name) => !PROXY.test(name) && name !== 'HOME')
  return runProgram(process.execPath, [program, '--settings', path, '-c', 'eval "$THORP_CONFINED"'], {
    ...options,
    cwd: '/',
    env: { ...outside, ...withSystemPath(host.env), THORP_CONFINED: script.join(' &&\n') },
    endsChildren: true,
  }).finally(() => rm(path, { force: true }))
}
