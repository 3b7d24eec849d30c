import type { Env } from '../environment/child-env.ts'
import type { Address } from '../git/address.ts'
import { type Limits, request } from './api.ts'
import { type Driver, parseSite, type Run } from './driver.ts'
import { drivers } from './drivers.ts'

const DRIVERS: Driver[] = Object.values(drivers)

export interface Place {
  driver: Driver
  site: URL
  /** The repository on that site, such as `owner/name`. */
  path: string
}

/** Finds which forge serves an address, asking only that address's host. */
export function createRecogniser(env: Env, run: Run, limits: Limits) {
  const recognised = new Map<string, Driver>()

  async function siteBehindSsh(hostname: string): Promise<URL> {
    // People with two accounts reach a forge through an alias in their SSH configuration.
    const real = /^hostname (\S+)$/m.exec(await run('ssh', ['-G', '--', hostname]))?.[1] ?? hostname
    const named = DRIVERS.flatMap((driver) => driver.sitesIn(env)).map(parseSite)
    const site = named.find((site) => site?.hostname === hostname || site?.hostname === real)
    // If the alias is a full host name that resolves to an IP address, the alias is the name on the certificate.
    const name = hostname.includes('.') && /^[\d.]+$|:/.test(real) ? hostname : real
    return site ?? new URL(`https://${name.replace(/^(alt)?ssh\.(?=git(hub|lab)\.com$)/, '')}`)
  }

  /** A site may be served under a path. With nested groups, the address does not show where that path ends. */
  async function readings({ protocol, host, hostname, segments }: Address): Promise<Place[]> {
    const ssh = protocol === 'ssh:' && (await siteBehindSsh(hostname))
    const origin = `${protocol}//${host.replace(/^www\.(?=git(hub|lab)\.com$)/, '')}`
    return DRIVERS.flatMap((driver) => {
      const flat = segments.length - 2
      const depths = driver.nests ? Array.from({ length: ssh ? 1 : flat + 1 }, (_, depth) => depth) : [flat]
      return depths.map((depth) => ({
        driver,
        site: ssh || new URL([origin, ...segments.slice(0, depth)].join('/')),
        path: segments.slice(depth).join('/'),
      }))
    })
  }

  return async (address: Address): Promise<Place | undefined> => {
    if (address.segments.length < 2) return undefined
    const places = await readings(address)
    const known = places.find(({ driver, site }) => recognised.get(site.href) === driver || driver.owns(site))
    if (known) return known
    for (const place of places) {
      const { driver, site } = place
      if (!driver.probe.matches(await request(`${driver.apiOf(site)}/${driver.probe.path}`, {}, limits))) continue
      recognised.set(site.href, driver)
      return place
    }
  }
}
