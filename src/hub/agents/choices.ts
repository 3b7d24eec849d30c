import { planWakes } from '../../protocol/mentions.ts'
import type { Agent, Channel } from '../../protocol/model.ts'
import { type Choices, effortsOf, type ModelChoice, nameAmong } from '../../protocol/own-setup.ts'
import { ProblemError } from '../../protocol/problem.ts'
import type { PersonPrincipal } from '../access.ts'
import type { Hub } from '../core/hub.ts'
import { listAgents } from '../records/agents.ts'
import { channelFor, sourceOf } from '../records/channels.ts'

export const choicesOf = (
  hub: Hub,
  channel: Channel,
  { hostId, ownerId, provider, billing }: Agent,
): Promise<Choices> => hub.hosts.commands(hostId).listChoices({ source: sourceOf(channel, ownerId), provider, billing })

/** The model and effort that a message asks for, as its agent's CLI names them. They are the owner's to choose. */
export async function checkChoice(
  hub: Hub,
  me: PersonPrincipal,
  { text, model, effort, ...where }: ModelChoice & { channel: string; text: string },
): Promise<ModelChoice | undefined> {
  if (model === undefined && effort === undefined) return undefined
  const channel = await channelFor(hub.store.db, me, 'post', where.channel)
  const agents = await listAgents(hub.store.db, channel.id)
  const { woke } = planWakes(
    text,
    agents.map(({ handle }) => handle),
    [],
  )
  const agent = woke.length === 1 && agents.find(({ handle }) => handle === woke[0])
  if (!agent || agent.ownerId !== me.id || agent.provider === 'acp') throw new ProblemError('choiceNeedsOwnAgent')
  const { handle } = agent
  const choices = await choicesOf(hub, channel, agent)
  function among(names: string[], typed: string, code: 'modelNotOffered' | 'effortNotOffered') {
    const name = nameAmong(names, typed.normalize('NFKC').trim())
    if (name) return name
    throw new ProblemError(code, { handle, name: typed }, names.join(', '))
  }
  const known = [
    ...choices.models.flatMap(({ id, aliases }) => [id, ...aliases]),
    ...(agent.model ? [agent.model] : []),
  ]
  const chosen = model === undefined ? undefined : among([...new Set(known)], model, 'modelNotOffered')
  return {
    ...(chosen && { model: chosen }),
    ...(effort !== undefined && {
      effort: among(effortsOf(choices, chosen ?? agent.model), effort, 'effortNotOffered'),
    }),
  }
}
