import { ProblemError, toProblem } from '../../protocol/problem.ts'
import type { Env } from '../environment/child-env.ts'
import { type Credential, parseAddress, redact } from '../git/address.ts'
import { type Git, programEnv } from '../git/git.ts'
import type { Connected } from '../git/remotes.ts'
import { remoteUrl } from '../git/repository.ts'
import { runProgram } from '../os/program.ts'
import type { Secrets } from '../secrets/known.ts'
import { createApi, type Limits } from './api.ts'
import { below } from './driver.ts'
import type { Forge } from './forge.ts'
import { createMemory, type Memory } from './memory.ts'
import { proxyOf } from './proxy.ts'
import { createRecogniser, type Place } from './recognise.ts'

interface OpenForge extends Forge {
  /** The repository's, such as `owner/name`. */
  path: string
  /** The address of the repository's page. */
  page: string
  hasPage(address: string): boolean
}

/** Undefined for a remote that no known forge serves. */
export const unlessUnknown = (opening: Promise<OpenForge>): Promise<OpenForge | undefined> =>
  opening.catch((error) => (toProblem(error).code === 'forgeUnknown' ? undefined : Promise.reject(error)))

/** Finds a remote's forge, and the person's sign-in to it. */
export function createForges({ env, secrets, ...given }: Limits & { env: Env; secrets: Secrets }) {
  const limits = { ...given, proxy: proxyOf(env) }
  const recognise = createRecogniser(env, run, limits)
  const memories = new Map<string, Memory>()

  async function run(file: string, args: string[]): Promise<string> {
    const outcome = await runProgram(file, args, { cwd: '/', env: programEnv(env), ...limits }).catch(() => null)
    return outcome?.code === 0 ? outcome.stdout.toString().trim() : ''
  }

  /** An agent that may run commands can ask `gh` or git for the same one. */
  function noted(credential: Credential): Credential {
    secrets.learnEnv({ FORGE_TOKEN: credential.password })
    return credential
  }

  async function* tokensOf({ driver, site }: Place): AsyncIterable<Credential> {
    for await (const token of driver.tokens(site, env, run)) {
      if (token.trim()) yield noted({ username: driver.tokenUser ?? 'x-access-token', password: token.trim() })
    }
  }

  async function* storedFor(git: Git, url: string): AsyncIterable<Credential> {
    const { stdout } = await git.attempt(['credential', 'fill'], {
      input: `url=${url}\n\n`,
      timeoutMs: limits.timeoutMs,
    })
    const field = (name: string) => new RegExp(`^${name}=(.*)$`, 'm').exec(stdout.toString())?.[1] ?? ''
    if (field('password')) yield noted({ username: field('username'), password: field('password') })
  }

  return {
    /** Tokens for an HTTP remote that git would not find by itself. */
    async *tokensFor(url: string): AsyncIterable<Credential> {
      const address = parseAddress(url)
      const place = address && (await recognise(address).catch(() => undefined))
      if (place) yield* tokensOf(place)
    },

    async open(repository: Connected, { polling = false } = {}): Promise<OpenForge> {
      const url = await remoteUrl(repository, repository.remote)
      const address = parseAddress(url)
      const place = address && (await recognise(address))
      if (!address || !place) throw new ProblemError('forgeUnknown', { remote: redact(url) })
      const { driver, site, path } = place
      const memory = memories.get(site.href) ?? createMemory()
      memories.set(site.href, memory)
      const api = createApi({
        ...limits,
        memory,
        polling,
        url: driver.apiOf(site),
        repository: driver.repositoryOf(path),
        names: { host: site.host, repository: path },
        headers: driver.headers,
        signedOut: driver.signedOut,
        async *credentials() {
          yield* tokensOf(place)
          yield* storedFor(repository.git, address.protocol === 'ssh:' ? `${site.origin}/${path}.git` : url)
          if (address.credential) yield address.credential
        },
      })
      const page = below(site, path)
      const hasPage = (address: string) => address.toLowerCase() === page.toLowerCase()
      return { ...driver.connect(api, path), path, page, hasPage }
    },
  }
}

export type Forges = ReturnType<typeof createForges>
