import { ChevronDown } from 'lucide-react'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Agent } from '../../protocol/model.ts'
import { effortsOf, type ModelChoice, skillSigns } from '../../protocol/own-setup.ts'
import { useLive, useWorkspace } from '../state/context.ts'
import { Button } from '../ui/button.tsx'
import { Menu } from '../ui/menu.tsx'
import { useQuery } from '../ui/query.ts'
import { skillAt } from './completion.ts'

/** The skills and models of the agent that a draft wakes, if that is one of the reader's own. Its CLI is asked when needed. */
export function useOwnChoices(woke: Agent[], text: string, caret: number | null) {
  const { api } = useWorkspace()
  const me = useLive(({ me }) => me.id)
  const [first, second] = woke
  const sign = first && skillSigns[first.provider]
  const agent = sign && !second && first.ownerId === me ? first : undefined
  const typed = agent && sign && caret !== null ? skillAt(text, caret, sign) : null
  const [wanted, setWanted] = useState<string>()
  if (agent && typed && wanted !== agent.id) setWanted(agent.id)
  const ask =
    agent && wanted === agent.id && (() => api.setup.choices({ channel: agent.channelId, handle: agent.handle }))
  const { value: choices, problem } = useQuery(ask || null, [agent?.id, agent?.channelId])
  const [picked, setPicked] = useState<{ agentId?: string; choice: ModelChoice }>({ choice: {} })
  return {
    agent,
    sign,
    typed,
    choices,
    problem,
    skills: choices?.skills.filter(({ name }) => typed && name.toLowerCase().includes(typed.query)) ?? [],
    want: () => setWanted(agent?.id),
    choice: agent && picked.agentId === agent.id ? picked.choice : {},
    choose: (choice: ModelChoice) => setPicked({ agentId: agent?.id, choice }),
  }
}

export function ModelMenu({ own }: { own: ReturnType<typeof useOwnChoices> }) {
  const { t } = useTranslation()
  const { agent, choices, problem, choice, choose, want } = own
  if (!agent) return null
  const option = (label: string, checked: boolean, next: ModelChoice) => ({
    label,
    checked,
    onPick: () => choose(next),
  })
  const models = (choices?.models ?? []).map(({ id, name }) => option(name, id === choice.model, { model: id }))
  const efforts = (choices ? effortsOf(choices, choice.model ?? agent.model) : []).map((effort) =>
    option(effort, effort === choice.effort, { ...choice, effort }),
  )
  const usual = t('modelChoice.usual')
  const hint = choices ? undefined : t(problem ? 'modelChoice.unknown' : 'modelChoice.asking')
  const options = [
    { label: t('modelChoice.model'), items: [{ ...option(usual, !choice.model, {}), hint }, ...models] },
    { label: t('modelChoice.effort'), items: [option(usual, !choice.effort, { model: choice.model }), ...efforts] },
  ]
  const chosen = [models.find(({ checked }) => checked)?.label, choice.effort].filter(Boolean).join(' · ')
  return (
    <Menu
      align="end"
      items={[]}
      options={efforts.length > 0 ? options : options.slice(0, 1)}
      trigger={
        <Button
          variant="ghost"
          size="sm"
          className="max-w-2/5 gap-1! px-2! text-xs!"
          onFocus={want}
          onPointerEnter={want}
        >
          <span className={chosen ? 'truncate text-accent' : undefined}>{chosen || t('modelChoice.label')}</span>
          <ChevronDown />
        </Button>
      }
    />
  )
}
