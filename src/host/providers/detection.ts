import { delimiter, isAbsolute, resolve } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import which from 'which'
import { ProblemError, toProblem } from '../../protocol/problem.ts'
import type { BillingChoice, BillingSource, ProviderId, ProviderStatus } from '../../protocol/provider.ts'
import { childEnv, type Env } from '../environment/child-env.ts'
import { loginPath } from '../environment/login-path.ts'
import { probe } from '../environment/probe.ts'
import { problemOf } from './failures.ts'
import { providers } from './index.ts'
import type { Cli, Product } from './provider.ts'

/** A relative entry would find a program in whatever folder Thorp or an agent is in. */
const foldersOf = (path = '') => path.split(delimiter).filter(isAbsolute)

const findIn = async (folders: string[], name: string) =>
  folders.length > 0 ? which(name, { path: folders.join(delimiter), nothrow: true }) : null

async function versionOf({ name, installCommand }: Product, { path, env }: Cli): Promise<string | null> {
  const { ok, stdout, stderr } = await probe(path, ['--version'], env)
  if (ok) return /\d+\.\d+\.\d+\S*/.exec(stdout)?.[0] ?? null
  const detail = stripVTControlCharacters(stderr).trim().slice(-2000)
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

  async function locate(id: ProviderId): Promise<Cli> {
    const { executable, name, installCommand } = providers[id]
    const variable = `THORP_${id.toUpperCase()}_PATH`
    const missing = (places: string[]) =>
      new ProblemError('cliMissing', { name, command: installCommand, variable }, places.join('\n'))

    const chosen = ownEnv[variable]?.trim()
    if (chosen) {
      const path = resolve(chosen.replace(/^~(?=\/)/, env.HOME ?? '~'))
      if (!(await which(path, { nothrow: true }))) throw missing([path])
      // A CLI from npm is a script that needs node on its PATH.
      return { path, env: (await findIn(foldersOf(env.PATH), 'node')) ? env : (await withShellPath()).env }
    }
    const onPath = await findIn(foldersOf(env.PATH), executable)
    if (onPath) return { path: onPath, env }
    const shell = await withShellPath()
    const path = await findIn(shell.folders, executable)
    if (!path) throw missing(shell.folders)
    return { path, env: shell.env }
  }

  function signIn(id: ProviderId, cli: Cli) {
    const { [providers[id].keyVariable]: _, ...withoutKey } = cli.env
    const source = signIns.get(id) ?? providers[id].signIn({ ...cli, env: withoutKey })
    signIns.set(id, source)
    source.catch(() => signIns.delete(id))
    return source
  }

  async function statusOf(id: ProviderId): Promise<ProviderStatus> {
    const { name, levels, installCommand, signInCommand, keyVariable } = providers[id]
    const known = { id, name, levels, installCommand, signInCommand, path: null, version: null, billing: [] }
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
      return Promise.all((Object.keys(providers) as ProviderId[]).map(statusOf))
    },

    /** The CLI to start, and whether the key in the environment pays. Only such a key makes this ask the CLI. */
    async choose(id: ProviderId, billing: BillingChoice): Promise<{ cli: Cli; useKey: boolean }> {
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
