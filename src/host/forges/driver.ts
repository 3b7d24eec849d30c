import type { CodeWith } from '../../protocol/problem.ts'
import type { Env } from '../environment/child-env.ts'
import type { Credential } from '../git/address.ts'
import type { Api, Reply } from './api.ts'
import type { Forge } from './forge.ts'

/** Gives a program's output, or ''. */
export type Run = (file: string, args: string[]) => Promise<string>

/** What differs between forges. A `site` is the address of a forge's front page. */
export interface Driver {
  /** The sites that the environment names as this kind of forge. */
  sitesIn(env: Env): (string | undefined)[]
  /** Whether a repository can lie in a group within a group. */
  nests?: boolean
  /** Whether the address alone shows that the site is this kind. */
  owns(site: URL): boolean
  apiOf(site: URL): string
  /** Where the API has a repository. */
  repositoryOf(path: string): string
  /** A path of the API that tells this kind from others without a sign-in. */
  probe: { path: string; matches(reply: Reply): boolean }
  /** Tokens that the person has meant for this site, best first. */
  tokens(site: URL, env: Env, run: Run): AsyncIterable<string>
  /** The user name that goes with a token, where it matters. */
  tokenUser?: string
  headers(credential: Credential): Record<string, string>
  signedOut: CodeWith<'host' | 'repository'>
  connect(api: Api, path: string): Forge
}

/** A site as people set it in a variable, with or without its scheme. */
export function parseSite(text: string | undefined): URL | null {
  const full = text?.includes('://') ? text.trim() : `https://${text?.trim() ?? ''}`
  return URL.canParse(full) ? new URL(full) : null
}

export const namesSite = (text: string | undefined, site: URL): boolean =>
  text?.includes('://') ? parseSite(text)?.origin === site.origin : parseSite(text)?.host === site.host

export const below = (site: URL, path: string): string => `${site.href.replace(/\/$/, '')}/${path}`
