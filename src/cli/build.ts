import { readFileSync, realpathSync } from 'node:fs'
import { join } from 'node:path'

export interface Build {
  version: string
  /** In epoch milliseconds. Thorp 0.1.0 does not tell it. */
  builtAt?: number
}

/** The installed program, also when it was called through a link. */
export const entryFile = (): string => realpathSync(process.argv[1] ?? '')

/** What the build wrote of itself. `packages` are the native ones, which it could not bundle. */
export const buildIn = (dist: string): Required<Build> & { packages: string[] } =>
  JSON.parse(readFileSync(join(dist, 'build.json'), 'utf8'))

const rankOf = ({ version, builtAt = 0 }: Build) => [...version.split(/\D/, 3).map(Number), builtAt]

/** By version, and within one version by the time of the build. */
export function isNewer(build: Build, than: Build): boolean {
  const other = rankOf(than)
  const differences = rankOf(build).map((part, at) => part - (other[at] ?? 0))
  return (differences.find(Boolean) ?? 0) > 0
}
