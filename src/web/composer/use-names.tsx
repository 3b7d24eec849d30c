import { useMemo } from 'react'
import { useTranslation } from 'react-i18next'
import type { Agent, Channel, Person } from '../../protocol/model.ts'
import { useOthers } from '../state/context.ts'
import { AgentAvatar, PersonAvatar } from '../ui/avatar.tsx'
import { folded } from '../ui/match.ts'
import { nameAt } from './completion.ts'
import type { Suggestion } from './suggestions.tsx'

export const canRead = (channel: Channel | undefined, { id }: Person) =>
  channel !== undefined && (!channel.private || channel.memberIds.includes(id))

/** The name that is being typed after an at sign, if anyone fits it: agents, then members, then other readers. */
export function useNames(channel: Channel | undefined, agents: Agent[], text: string, caret: number | null) {
  const { t } = useTranslation()
  const others = useOthers()
  const typed = useMemo(() => (caret === null ? null : nameAt(text, caret)), [text, caret])
  if (!typed) return null
  const query = folded(typed.query).replace(/\s+/g, ' ')
  const ofAgents = agents
    .filter(({ handle }) => handle.startsWith(query))
    .sort((a, b) => a.handle.localeCompare(b.handle))
    .map(({ handle, provider }) => ({
      word: `@${handle}`,
      note: t(`provider.${provider}`),
      art: <AgentAvatar provider={provider} size="sm" />,
    }))
  const isMember = ({ id }: Person) => channel?.memberIds.includes(id) === true
  const ofPeople = others
    .filter((person) => canRead(channel, person) && ` ${folded(person.name)}`.includes(` ${query}`))
    .sort((a, b) => Number(isMember(b)) - Number(isMember(a)) || a.name.localeCompare(b.name))
    .map((person) => ({
      word: `@${person.name.replace(/^[@#]/, '')}`,
      note: isMember(person) ? '' : t('mentions.notMember'),
      art: <PersonAvatar name={person.name} size="sm" />,
    }))
    // An older workspace may have a person with an agent's name.
    .filter(({ word }) => !ofAgents.some((agent) => agent.word === word.toLowerCase()))
  const items: Suggestion[] = [...ofAgents, ...ofPeople]
  return items.length > 0 ? { ...typed, items } : null
}
