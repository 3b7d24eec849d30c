import { delimiter, isAbsolute, resolve } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import which from 'which'
import { tail } from '../../protocol/ends.ts'
import { ProblemError, toProblem } from '../../protocol/problem.ts'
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
import { probe } from '../environment/probe.ts'
import { wordsOf } from './acp/command.ts'
import { product as acp, caveats } from './acp/product.ts'
import { problemOf } from './failures.ts'
import { providers } from './index.ts'
import type { Cli, Product } from './provider.ts'

type CliId = Exclude<ProviderId, 'acp'>

/** A relative entry would find a program in whatever folder Thorp or an agent is in. */
const foldersOf = (path = '') => path.split(delimiter).filter(isAbsolute)

const findIn = async (folders: string[], name: string) =>
  folders.length > 0 ? which(name, { path: folders.join(delimiter), nothrow: true }) : null

async function versionOf({ name, installCommand }: Product, { path, env }: Cli): Promise<string | null> {
  const { ok, stdout, stderr } = await probe(path, ['--version'], env)
  if (ok) return /\d+\.\d+\.\d+\S*/.exec(stdout)?.[0] ?? null
  const detail = tail(stripVTControlCharacters(stderr).trim(), 2000)
  throw new ProblemError('cliBroken', { name, path, command: installCommand }, detail)
}

/** Finds the CLIs. What needs a process is remembered, and `detect` looks afresh. */
export function createDetection(ownEnv: Env) {
  const env = childEnv(ownEnv)
  const signIns = new Map<ProviderId, Promise<BillingSource | null>>()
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
    const known = { ...acp, id: 'acp' as const, levels: levelsOf('acp'), caveats, version: null, billing: [] }
    return locateAcp(null).then(
      ({ path }) => ({ ...known, path, state: 'ready', problem: null }),
      (error) => ({ ...known, path: null, state: 'missing', problem: toProblem(error) }),
    )
  }

  function signIn(id: CliId, cli: Cli) {
    const { [providers[id].keyVariable]: _, ...withoutKey } = cli.env
    const source = signIns.get(id) ?? providers[id].signIn({ ...cli, env: withoutKey })
    signIns.set(id, source)
    source.catch(() => signIns.delete(id))
    return source
  }

  async function statusOf(id: CliId): Promise<ProviderStatus> {
    const { name, installCommand, signInCommand, keyVariable } = providers[id]
    const product = { id, name, installCommand, signInCommand, levels: levelsOf(id), caveats: [] }
    const known = { ...product, path: null, version: null, billing: [] }
    let cli: Cli | undefined
    try {
      cli = await locate(id)
      const [version, source] = await Promise.all([versionOf(providers[id], cli), signIn(id, cli)])
      const found = { ...known, path: cli.path, version }
      const billing = [...new Set([source, cli.env[keyVariable] ? ('key' as const) : null])].filter((s) => s !== null)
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

    /** The CLI to start, and whether the key in the environment pays. Only such a key makes this ask the CLI. */
    async choose(
      id: ProviderId,
      billing: BillingChoice,
      command: string | null = null,
    ): Promise<{ cli: Cli; useKey: boolean }> {
      if (id === 'acp') return { cli: await locateAcp(command), useKey: false }
      const { name, keyVariable } = providers[id]
      const cli = await locate(id)
      if (cli.env[keyVariable]) return { cli, useKey: billing === 'key' || (await signIn(id, cli)) === null }
      if (billing === 'key' && (await signIn(id, cli)) !== 'key') {
        signIns.delete(id)
        throw new ProblemError('apiKeyMissing', { name, variable: keyVariable })
      }
      return { cli, useKey: false }
    },
  }
}
