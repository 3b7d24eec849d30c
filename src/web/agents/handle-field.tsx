import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { limits } from '../../protocol/limits.ts'
import { freeHandle } from '../../protocol/mentions.ts'
import type { Handle } from '../../protocol/model.ts'
import { HANDLE } from '../../protocol/names.ts'
import type { ProviderId } from '../../protocol/provider.ts'
import { normalName } from '../../protocol/text.ts'
import { useLive, useWorkspace } from '../state/context.ts'
import { Button } from '../ui/button.tsx'
import { TextField, verbatim } from '../ui/field.tsx'
import { ProblemText } from '../ui/problem.tsx'
import { useQuery } from '../ui/query.ts'

const MOST_OFFERED = 3

/** The handle of an agent that is being added: a new one by default, or one of the person's own to share. */
export function useHandle(channelId: string, provider: ProviderId | undefined, hostId: string | undefined) {
  const { api } = useWorkspace()
  // The agents at opening, so that this sheet's own addition does not change its proposal.
  const [agents] = useState(useLive((state) => state.agents))
  const { value: fetched } = useQuery(() => api.agents.handles(), [])
  // A handle may also be taken by an agent that the reader cannot see.
  const { value: next } = useQuery(() => api.agents.nextHandles(), [])
  const known: (Omit<Handle, 'retired'> & { retired?: boolean })[] = fetched ?? agents
  const taken = known.map(({ handle }) => handle)
  const isHere = (handle: string) => agents.some((agent) => agent.channelId === channelId && agent.handle === handle)
  const own = known.filter((other) => other.provider === provider && other.hostId === hostId && !other.retired)
  const shareable = [...new Set(own.map(({ handle }) => handle))].filter((handle) => !isHere(handle)).sort()
  const [typed, type] = useState<string>()
  const proposed = provider ? (next?.[provider] ?? freeHandle(provider, taken)) : ''
  const text = typed ?? proposed
  const handle = normalName(text)
  const shared = shareable.includes(handle)
  const free = !shared && taken.includes(handle) ? freeHandle(handle, taken) : null
  return { text, type, handle, proposed, shareable, shared, free, valid: HANDLE.test(handle) && !free }
}

export function HandleField({ choice }: { choice: ReturnType<typeof useHandle> }) {
  const { t } = useTranslation()
  const { text, type, handle, proposed, shareable, shared, free } = choice
  const malformed = handle !== '' && !HANDLE.test(handle)
  const others = shared ? [proposed] : shareable.slice(0, MOST_OFFERED)
  return (
    <div>
      <TextField
        {...verbatim}
        sign="@"
        label={t('agent.handle')}
        hint={shared ? t('agent.sharedHint', { handle }) : t(others.length > 0 ? 'agent.newHint' : 'agent.handleHint')}
        most={limits.handleLength}
        error={
          free ? (
            <ProblemText problem={{ code: 'handleTaken', params: { handle, free } }} />
          ) : (
            malformed && t('invalid.handle')
          )
        }
        value={text}
        onChange={({ target }) => type(target.value)}
      />
      <div className="mt-2 flex flex-wrap gap-2 empty:hidden">
        {others.map((other) => (
          <Button key={other} size="sm" onClick={() => type(shared ? undefined : other)}>
            {t('agent.instead', { handle: other })}
          </Button>
        ))}
      </div>
    </div>
  )
}
