import { useTranslation } from 'react-i18next'
import type { Agent } from '../../protocol/model.ts'
import { AgentAvatar } from '../ui/avatar.tsx'
import { popupLook } from '../ui/popup.ts'

interface Props {
  id: string
  agents: Agent[]
  active: Agent
  onPick(agent: Agent): void
}

/** The composer keeps the focus and steers this list. */
export function Suggestions({ id, agents, active, onPick }: Props) {
  const { t } = useTranslation()
  return (
    <div
      id={id}
      role="listbox"
      aria-label={t('composer.suggestions')}
      className={`${popupLook} absolute bottom-full left-0 z-20 mb-2 w-72 max-w-full`}
    >
      {agents.map((agent) => (
        <button
          key={agent.id}
          id={`${id}-${agent.handle}`}
          type="button"
          role="option"
          tabIndex={-1}
          aria-selected={agent === active}
          className="flex w-full items-center gap-2 rounded-md px-2 py-1.5 text-sm hover:bg-hover aria-selected:bg-press"
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => onPick(agent)}
        >
          <AgentAvatar provider={agent.provider} size="sm" />
          <span className="truncate font-medium">@{agent.handle}</span>
          <span className="ml-auto shrink-0 text-faint text-xs">{t(`provider.${agent.provider}`)}</span>
        </button>
      ))}
    </div>
  )
}
