import { mkdirSync, renameSync } from 'node:fs'
import { hostname } from 'node:os'
import { noApprovals } from '../host/approvals/approvals.ts'
import { ProblemError } from '../protocol/problem.ts'
import type { Power } from '../protocol/team.ts'
import { LINK_VERSION } from '../protocol/wire.ts'
import { unlessUnreadable } from '../system/json-file.ts'
import { replaceFile } from '../system/replace-file.ts'
import { changeApprovals, clonesOf, reload } from './approve.ts'
import { connect } from './connect.ts'
import type { Home, Joined } from './home.ts'
import { joinedOf, readMembership } from './membership.ts'

export interface JoinOptions {
  repo?: string[]
  name?: string
  summaries: boolean
  terminals?: boolean
  trustHub?: Power[]
}

const leftFile = (home: Home) => `${home.joined}.left`

function parseLink(link: string): { url: string; code: string } {
  const parsed = URL.canParse(link.trim()) ? new URL(link.trim()) : undefined
  const code = new URLSearchParams(parsed?.hash.slice(1)).get('signin')
  if (!parsed || !code || !/^https?:$/.test(parsed.protocol)) throw new ProblemError('joinBadLink')
  const loopback = ['127.0.0.1', 'localhost', '[::1]'].includes(parsed.hostname)
  if (parsed.protocol === 'http:' && !loopback) throw new ProblemError('joinInsecure', { url: parsed.origin })
  return { url: parsed.origin, code }
}

/** Signs this data folder in to a hub. All that can be wrong is checked before the link is used up. */
export async function join(home: Home, link: string, options: JoinOptions): Promise<Joined> {
  const { url, code } = parseLink(link)
  const current = unlessUnreadable(() => joinedOf(home))
  if (current && current.url !== url) throw new ProblemError('joinedAlready', { url: current.url })
  const clones = await clonesOf(options.repo ?? [])
  const last = current ?? unlessUnreadable(() => readMembership(leftFile(home)))
  mkdirSync(home.teamDir, { recursive: true, mode: 0o700 })

  const machine = {
    name: options.name ?? hostname(),
    link: LINK_VERSION,
    version: THORP_VERSION,
    previous: last?.hostId,
  }
  const joined = { url, ...(await connect({ url, token: 'none' }).auth.join({ code, ...machine })) }
  replaceFile(home.joined, JSON.stringify(joined))
  changeApprovals({ home, joined }, (before) => {
    const kept = last?.url === url && last.personId === joined.personId ? before : noApprovals()
    return {
      ...kept,
      repos: { ...kept.repos, ...clones },
      summaries: options.summaries,
      terminals: options.terminals === true,
      trustedWith: options.trustHub ?? [],
    }
  })
  await reload({ home })
  return joined
}

/** Forgets the hub's tokens. The machine's id is kept, so that joining again keeps its agents. */
export async function leave(home: Home): Promise<Joined> {
  const joined = joinedOf(home)
  if (!joined) throw new ProblemError('notJoined')
  replaceFile(home.joined, JSON.stringify({ ...joined, token: '', hostToken: '' }))
  renameSync(home.joined, leftFile(home))
  await reload({ home })
  return joined
}
