import { createHmac } from 'node:crypto'
import type { Secret } from './recognise.ts'

/** Finds one spelling of a secret in a text, and cannot be turned back into it. */
export interface Fingerprint {
  name: string
  length: number
  /** A hash of the first characters, which says where it is worth computing the digest. */
  head: number
  digest: string
  /** How many characters on each side are only its context. */
  margins?: [number, number]
}

export interface Match {
  name: string
  start: number
  end: number
  margins?: [number, number]
  /** Only its beginning is there, followed by an ellipsis. */
  cut?: true
}

const HEAD = 8
const BASE = 16_777_619
const FIRST_WEIGHT = Array.from({ length: HEAD }).reduce<number>((weight) => Math.imul(weight, BASE), 1)

const roll = (hash: number, added: number, dropped = 0) =>
  (Math.imul(hash, BASE) + added - Math.imul(dropped, FIRST_WEIGHT)) | 0
const digestOf = (salt: string, text: string) =>
  createHmac('sha256', salt).update(text).digest('base64url').slice(0, 22)

/** As it is, and as it comes out in JSON, in an address and from `base64`, whose end depends on what follows. */
function spellingsOf(value: string): Set<string> {
  const bytes = Buffer.from(value)
  const base64 = bytes.toString('base64', 0, bytes.length - (bytes.length % 3))
  return new Set([value, JSON.stringify(value).slice(1, -1), encodeURIComponent(bytes.toString()), base64])
}

export function fingerprintsOf(salt: string, { name, value, between }: Secret): Fingerprint[] {
  const texts = between ? [between.join(value)] : [...spellingsOf(value)]
  return texts
    .filter(({ length }) => length >= HEAD)
    .map((text) => ({
      name,
      length: text.length,
      head: Array.from({ length: HEAD }, (_, at) => text.charCodeAt(at)).reduce((hash, code) => roll(hash, code), 0),
      digest: digestOf(salt, text),
      ...(between && { margins: [between[0].length, between[1].length] }),
    }))
}

/** A summary or a long output is shortened before it is searched, which may leave most of a secret. */
function cutLength(text: string): number {
  const rest = text.slice(HEAD)
  // On a guess, only the token's own characters are hidden, since a person may have to judge a command by the rest.
  return /^[^\s…]*\n?…/.test(rest) ? HEAD + rest.search(/[^\w+/=.~%-]/) : 0
}

/** Searches for all `fingerprints` in one pass, as Rabin and Karp do. */
export function createMatcher(salt: string, fingerprints: Iterable<Fingerprint>) {
  const byHead = new Map<number, Fingerprint[]>()
  const sieve = new Uint8Array(2 ** 16)
  for (const print of fingerprints) {
    byHead.set(print.head, [...(byHead.get(print.head) ?? []), print])
    sieve[print.head >>> 16] = 1
  }

  /** `matches` are ordered by their start. From `open` on, the text may be the beginning of a secret. */
  return (text: string): { matches: Match[]; open: number } => {
    const matches: Match[] = []
    if (byHead.size === 0) return { matches, open: text.length }
    let open = Math.max(0, text.length - HEAD + 1)
    for (let at = 0, hash = 0; at < text.length; at++) {
      const start = at - HEAD + 1
      hash = roll(hash, text.charCodeAt(at), start > 0 ? text.charCodeAt(start - 1) : 0)
      if (start < 0 || !sieve[hash >>> 16]) continue
      for (const { name, length, digest, margins } of byHead.get(hash) ?? []) {
        const end = start + length
        if (end >= text.length) open = Math.min(open, start)
        if (digestOf(salt, text.slice(start, end)) === digest) matches.push({ name, start, end, margins })
        else if (!margins) {
          const kept = cutLength(text.slice(start, end + 1))
          if (kept > 0) matches.push({ name, start, end: start + kept, cut: true })
        }
      }
    }
    return { matches, open }
  }
}

/** Puts each match's name in its place. Matches that overlap are hidden together. */
export function replaceMatches(text: string, matches: Match[]): string {
  const spans = matches
    .map(({ name, start, end, margins: [before, after] = [0, 0] }) => ({
      name,
      start: start + before,
      end: end - after,
    }))
    .sort((a, b) => a.start - b.start || b.end - a.end)
  let [result, at] = ['', 0]
  for (const { name, start, end } of spans) {
    if (start >= at) result += `${text.slice(at, start)}[${name}]`
    at = Math.max(at, end)
  }
  return result + text.slice(at)
}
