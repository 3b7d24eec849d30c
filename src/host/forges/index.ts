import { ProblemError } from '../../protocol/problem.ts'
import type { Env } from '../environment/child-env.ts'
import { type Address, type Credential, parseAddress, redact } from '../git/address.ts'
import { type Git, programEnv } from '../git/git.ts'
import { runProgram } from '../git/program.ts'
import type { Connected } from '../git/remotes.ts'
import { remoteUrl } from '../git/repository.ts'
import { createApi, type Limits, request } from './api.ts'
import { type Driver, parseSite } from './driver.ts'
import type { Forge } from './forge.ts'
import { gitea } from './gitea/gitea.ts'
import { github } from './github/github.ts'

const DRIVERS = [github, gitea]

/** Finds a remote's forge, and the person's sign-in to it. */
export function createForges({ env, ...limits }: Limits & { env: Env }) {
  const recognised = new Map<string, Driver>()

  async function run(file: string, args: string[]): Promise<string> {
    const outcome = await runProgram(file, args, { cwd: '/', env: programEnv(env), ...limits }).catch(() => null)
    return outcome?.code === 0 ? outcome.stdout.toString().trim() : ''
  }

  /** The front page of the forge that serves an address. */
  async function siteOf({ protocol, host, hostname, segments }: Address): Promise<URL> {
    if (protocol !== 'ssh:')
      return new URL([`${protocol}//${host.replace(/^www\.(?=github\.com$)/, '')}`, ...segments.slice(0, -2)].join('/'))
    // People with two accounts reach a forge through an alias in their SSH configuration.
    const real = /^hostname (\S+)$/m.exec(await run('ssh', ['-G', '--', hostname]))?.[1] ?? hostname
    const named = DRIVERS.flatMap((driver) => driver.sitesIn(env)).map(parseSite)
    const site = named.find((site) => site?.hostname === hostname || site?.hostname === real)
    // A full name that stands for an IP address is still the name on the certificate.
    const name = hostname.includes('.') && /^[\d.]+$|:/.test(real) ? hostname : real
    return site ?? new URL(`https://${name.replace(/^ssh\.(?=github\.com$)/, '')}`)
  }

  async function driverOf(site: URL): Promise<Driver | undefined> {
    const known = recognised.get(site.href) ?? DRIVERS.find((driver) => driver.owns(site))
    if (known) return known
    for (const driver of DRIVERS) {
      if (!driver.probe.matches(await request(`${driver.apiOf(site)}/${driver.probe.path}`, {}, limits))) continue
      recognised.set(site.href, driver)
      return driver
    }
  }

  async function* tokensOf(driver: Driver, site: URL): AsyncIterable<Credential> {
    for await (const token of driver.tokens(site, env, run)) {
      if (token.trim()) yield { username: 'x-access-token', password: token.trim() }
    }
  }

  async function* storedFor(git: Git, url: string): AsyncIterable<Credential> {
    const { stdout } = await git.attempt(['credential', 'fill'], {
      input: `url=${url}\n\n`,
      timeoutMs: limits.timeoutMs,
    })
    const field = (name: string) => new RegExp(`^${name}=(.*)$`, 'm').exec(stdout.toString())?.[1] ?? ''
    if (field('password')) yield { username: field('username'), password: field('password') }
  }

  return {
    /** Tokens for an HTTP remote that git would not find by itself. */
    async *tokensFor(url: string): AsyncIterable<Credential> {
      const address = parseAddress(url)
      const site = address && (await siteOf(address))
      const driver = site && (await driverOf(site).catch(() => undefined))
      if (site && driver) yield* tokensOf(driver, site)
    },

    async open(repository: Connected): Promise<Forge> {
      const url = await remoteUrl(repository, repository.remote)
      const address = parseAddress(url)
      const [owner, name] = address?.segments.slice(-2) ?? []
      const site = address && name ? await siteOf(address) : null
      const driver = site && (await driverOf(site))
      if (!address || !owner || !site || !driver) throw new ProblemError('forgeUnknown', { remote: redact(url) })
      const api = createApi({
        ...limits,
        url: `${driver.apiOf(site)}/repos/${owner}/${name}`,
        names: { host: site.host, repository: `${owner}/${name}` },
        headers: driver.headers,
        signedOut: driver.signedOut,
        async *credentials() {
          yield* tokensOf(driver, site)
          yield* storedFor(repository.git, address.protocol === 'ssh:' ? `${site.origin}/${owner}/${name}.git` : url)
          if (address.credential) yield address.credential
        },
      })
      return driver.connect(api, owner)
    },
  }
}

export type Forges = ReturnType<typeof createForges>
