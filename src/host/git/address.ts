import { unescape as percentDecode } from 'node:querystring'

export interface Credential {
  username: string
  password: string
}

/** A remote on another machine. */
export interface Address {
  protocol: 'http:' | 'https:' | 'ssh:'
  hostname: string
  /** With the port, where the address has one. */
  host: string
  /** The path's parts, without `.git`. */
  segments: string[]
  credential: Credential | null
}

/** Null for a local path and for a transport that no forge uses. */
export function parseAddress(remote: string): Address | null {
  const scp = /^((?:[^/]*@)?(?:\[[^\]/]+\]|[^:/]+)):(?!\/\/|:)(.+)$/.exec(remote)
  const full = scp ? `ssh://${scp[1]}/${scp[2]}` : remote.replace(/^(git\+ssh|ssh\+git|git):/, 'ssh:')
  if (!URL.canParse(full)) return null
  const { protocol, hostname, host, pathname, username, password } = new URL(full)
  if (protocol !== 'http:' && protocol !== 'https:' && protocol !== 'ssh:') return null
  // A token is often given as the user name alone.
  const credential = { username: percentDecode(username), password: percentDecode(password || username) }
  return {
    protocol,
    hostname: hostname.toLowerCase(),
    host: host.toLowerCase(),
    segments: pathname
      .replace(/\.git\/*$/, '')
      .split('/')
      .filter(Boolean),
    credential: protocol !== 'ssh:' && credential.password ? credential : null,
  }
}

/** Text without the credentials of any address in it. */
export const redact = (text: string): string =>
  text
    .replace(/(https?:\/\/)[^\s/]*@/gi, '$1')
    .replace(/(:\/\/[^\s/:@]*):[^\s/]*@/g, '$1@')
    .trim()
