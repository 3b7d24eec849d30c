import { limits } from '../../protocol/limits.ts'
import { isSlipFor, type Miss, planWakes } from '../../protocol/mentions.ts'
import type { Agent, Channel, Handle, Person } from '../../protocol/model.ts'
import type { Problem } from '../../protocol/problem.ts'
import { providerIds } from '../../protocol/provider.ts'
import { may, type PersonPrincipal } from '../access.ts'
import { handlesFor, listAgents } from '../records/agents.ts'
import { listPeople } from '../records/people.ts'
import type { Db } from '../store/store.ts'

/** Whom a person's text reaches in a channel, and whom it names in vain. */
export interface Addressees {
  agents: Agent[]
  missed: Miss[]
  /** The ids of the people whom it notifies. */
  notified: string[]
  /** Those whom it names and who cannot read the channel. */
  outsiders: Person[]
}

export const markRetired = (missed: Miss[], known: Handle[]): Miss[] =>
  missed.map((miss) =>
    known.some(({ handle, retired }) => retired && handle === miss.handle) ? { ...miss, retired: true } : miss,
  )

export async function addresseesOf(db: Db, me: PersonPrincipal, channel: Channel, text: string): Promise<Addressees> {
  const partners = channel.direct ? channel.memberIds.filter((id) => id !== me.id) : []
  if (!/[@＠]/.test(text)) return { agents: [], missed: [], notified: partners, outsiders: [] }
  const seated = await listAgents(db, channel.id)
  const here = seated.map(({ handle }) => handle)
  const people = (await listPeople(db)).filter(({ revoked }) => !revoked)
  let plan = planWakes(text, here, [], people)
  if (plan.missed.length + plan.named.length > 0) {
    const known = await handlesFor(db, me)
    const elsewhere = known.map(({ handle }) => handle)
    plan = planWakes(text, here, elsewhere, people)
    plan.missed = markRetired(plan.missed, known)
  }
  const others = plan.named.filter(({ id }) => id !== me.id)
  const readers = others.filter(({ id, role }) => may({ type: 'person', id, role }, { to: 'read', channel }))
  return {
    agents: plan.woke.flatMap((handle) => seated.filter((agent) => agent.handle === handle)),
    missed: plan.missed,
    notified: [...new Set([...partners, ...readers.map(({ id }) => id)])],
    outsiders: others.filter((person) => !readers.includes(person)),
  }
}

/** A handle that was surely meant for an agent gets a notice; any other may be a word such as `@param`. */
export function noticeFor({ handle, reason, retired, meant, meantPerson }: Miss): Problem | undefined {
  if (reason === 'quoted') return undefined
  if (meant) return { code: 'agentMisspelled', params: { handle, meant } }
  if (retired) return { code: 'agentRetired', params: { handle } }
  const isAgent = reason === 'elsewhere' || (!meantPerson && providerIds.some((id) => isSlipFor(handle, id)))
  return isAgent ? { code: 'agentNotHere', params: { handle } } : undefined
}

/** What Thorp says beside a message that has woken these agents. Two people who talk of others get nothing. */
export function noticesFor({ direct }: Channel, { missed, outsiders }: Addressees, woken: string[]): Problem[] {
  if (direct) return []
  const offered = new Set(woken)
  const isNews = ({ meant }: Miss) => !meant || (!offered.has(meant) && offered.add(meant))
  return [
    ...missed.filter(isNews).flatMap((miss) => noticeFor(miss) ?? []),
    ...outsiders.map(({ name }): Problem => ({ code: 'personNotHere', params: { name } })),
  ].slice(0, limits.missNotices)
}
