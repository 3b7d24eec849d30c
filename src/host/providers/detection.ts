import { delimiter, isAbsolute, resolve } from 'node:path'
import which from 'which'
import { errorOf, ProblemError, toProblem } from '../../protocol/problem.ts'
import {
  type BillingChoice,
  type BillingSource,
  levelsOf,
  type ProviderId,
  type ProviderStatus,
  providerIds,
} from '../../protocol/provider.ts'
import { childEnv, type Env } from '../environment/child-env.ts'
import { loginPath } from '../environment/login-path.ts'
import { findIn, foldersOf, type Variables, without } from '../environment/variables.ts'
import { realOf, stampOf } from '../os/paths.ts'
import { whyNoSandbox } from '../sandbox/support.ts'
import { wordsOf } from './acp/command.ts'
import { product as acp, caveats } from './acp/product.ts'
import { problemOf } from './failures.ts'
import { providers } from './index.ts'
import type { Cli } from './provider.ts'
import { tooOld, versionOf } from './version.ts'

type CliId = Exclude<ProviderId, 'acp'>

/** Finds the CLIs. What needs a process is remembered, and `detect` looks afresh. */
export function createDetection(ownEnv: Env) {
  const env = childEnv(ownEnv)
  const signIns = new Map<string, Promise<BillingSource | null>>()
  /** The programs that were new enough, as their files then were. */
  const accepted = new Set<string>()
  let shellPath: Promise<string> | undefined

  async function withShellPath() {
    shellPath ??= loginPath(env)
    const folders = [...new Set([...foldersOf(await shellPath), ...foldersOf(env.PATH)])]
    return { folders, env: { ...env, PATH: folders.join(delimiter) } }
  }

  /** Finds a program by its full path or its name. `missing` gives the error for the places where it is not. */
  async function find(program: string, missing: (places: string[]) => Error): Promise<Cli> {
    if (program.includes('/')) {
      if (!isAbsolute(program) || !(await which(program, { nothrow: true }))) throw missing([program])
      // A CLI from npm is a script that needs node on its PATH.
      return { path: program, env: (await findIn(foldersOf(env.PATH), 'node')) ? env : (await withShellPath()).env }
    }
    const onPath = await findIn(foldersOf(env.PATH), program)
    if (onPath) return { path: onPath, env }
    const shell = await withShellPath()
    const path = await findIn(shell.folders, program)
    if (!path) throw missing(shell.folders)
    return { path, env: shell.env }
  }

  function locate(id: CliId): Promise<Cli> {
    const { executable, name, installCommand } = providers[id]
    const variable = `THORP_${id.toUpperCase()}_PATH`
    const chosen = ownEnv[variable]?.trim()
    return find(
      chosen ? resolve(chosen.replace(/^~(?=\/)/, env.HOME ?? '~')) : executable,
      (places) => new ProblemError('cliMissing', { name, command: installCommand, variable }, places.join('\n')),
    )
  }

  /** Never runs the program: an unknown one has no flag that is sure to be harmless. */
  async function locateAcp(command: string | null): Promise<Cli> {
    const [program, ...args] = wordsOf(command ?? ownEnv.THORP_ACP_COMMAND ?? '', env.HOME)
    return {
      ...(await find(program, (places) => new ProblemError('acpMissing', { program }, places.join('\n')))),
      args,
    }
  }

  async function acpStatus(): Promise<ProviderStatus> {
    const known = {
      ...acp,
      id: 'acp' as const,
      levels: levelsOf('acp'),
      noSandbox: null,
      caveats,
      version: null,
      billing: [],
    }
    return locateAcp(null).then(
      ({ path }) => ({ ...known, path, state: 'ready', problem: null }),
      (error) => ({ ...known, path: null, state: 'missing', problem: toProblem(error) }),
    )
  }

  /** A project's environment can name another account, so each has its own answer. */
  function signIn(id: CliId, cli: Cli) {
    const key = JSON.stringify([id, cli])
    const source = signIns.get(key) ?? providers[id].signIn(cli)
    signIns.set(key, source)
    source.catch(() => signIns.delete(key))
    return source
  }

  /**
   * Every source that can pay, first the one that `auto` uses. `useKey` makes Thorp use the key instead of the sign-in.
   */
  async function payersOf(id: CliId, cli: Cli): Promise<{ source: BillingSource; useKey: boolean }[]> {
    const { keyVariable, takesKeyChoice } = providers[id]
    const hasChoice = Boolean(cli.env[keyVariable]) && (await takesKeyChoice(cli))
    const source = await signIn(id, { ...cli, env: without(cli.env, (name) => hasChoice && name === keyVariable) })
    return [
      ...(source ? [{ source, useKey: false }] : []),
      ...(hasChoice ? [{ source: 'key' as const, useKey: true }] : []),
    ]
  }

  /** Asks the CLI only if there is a key in the environment, or the agent is set to use one. */
  async function usesKey(id: CliId, cli: Cli, billing: BillingChoice): Promise<boolean> {
    const { name, keyVariable: variable, takesKeyChoice } = providers[id]
    const takesChoice = await takesKeyChoice(cli)
    if (billing === 'auto' && !(takesChoice && cli.env[variable])) return false
    const payers = await payersOf(id, cli)
    if (billing === 'auto') return payers[0]?.useKey ?? false
    const payer = payers.findLast(({ source }) => source === 'key' || (!takesChoice && source === 'other'))
    if (payer) return payer.useKey
    signIns.clear()
    throw takesChoice
      ? new ProblemError('apiKeyMissing', { name, variable })
      : new ProblemError('apiKeyUnused', { name })
  }

  const fileOf = ({ path }: Cli) => `${path}:${stampOf(realOf(path))}`

  async function checkVersion(id: CliId, cli: Cli) {
    const file = fileOf(cli)
    const version = await versionOf(providers[id], cli)
    const problem = tooOld(providers[id], cli, version)
    if (problem) accepted.delete(file)
    else accepted.add(file)
    return { version, problem }
  }

  async function refuseIfOld(id: CliId, cli: Cli): Promise<void> {
    if (accepted.has(fileOf(cli))) return
    const { problem } = await checkVersion(id, cli)
    if (problem) throw errorOf(problem)
  }

  /** The CLI in a project's environment. It keeps what the login shell added to the PATH, behind the project's own. */
  function inProject(cli: Cli, project: Variables): Cli {
    if (cli.env.PATH === env.PATH) return { ...cli, env: project }
    const projects = foldersOf(project.PATH).filter((folder) => !foldersOf(env.PATH).includes(folder))
    return { ...cli, env: { ...project, PATH: [...projects, cli.env.PATH].join(delimiter) } }
  }

  async function statusOf(id: CliId): Promise<ProviderStatus> {
    const { name, installCommand, signInCommand } = providers[id]
    const product = {
      id,
      name,
      installCommand,
      signInCommand,
      levels: levelsOf(id),
      noSandbox: await whyNoSandbox(env),
      caveats: [],
    }
    const known = { ...product, path: null, version: null, billing: [] }
    let cli: Cli | undefined
    try {
      cli = await locate(id)
      const [{ version, problem }, payers] = await Promise.all([checkVersion(id, cli), payersOf(id, cli)])
      const found = { ...known, path: cli.path, version }
      if (problem) return { ...found, state: 'outdated', problem }
      const billing = [...new Set(payers.map(({ source }) => source))]
      return billing.length > 0
        ? { ...found, billing, state: 'ready', problem: null }
        : { ...found, state: 'signed-out', problem: problemOf(providers[id], 'cliSignedOut') }
    } catch (error) {
      return { ...known, path: cli?.path ?? null, state: cli ? 'broken' : 'missing', problem: toProblem(error) }
    }
  }

  return {
    detect(): Promise<ProviderStatus[]> {
      signIns.clear()
      shellPath = undefined
      return Promise.all(providerIds.map((id) => (id === 'acp' ? acpStatus() : statusOf(id))))
    },

    checkCommand: async (command: string | null) => ({ program: (await locateAcp(command)).path }),

    /** The CLI to start in a project's environment, and whether the key in that is to pay. */
    async choose(
      id: ProviderId,
      billing: BillingChoice,
      project: Variables = env,
      command: string | null = null,
    ): Promise<{ cli: Cli; useKey: boolean }> {
      if (id === 'acp') return { cli: inProject(await locateAcp(command), project), useKey: false }
      const found = await locate(id)
      await refuseIfOld(id, found)
      const cli = inProject(found, project)
      return { cli, useKey: await usesKey(id, cli, billing) }
    },
  }
}
