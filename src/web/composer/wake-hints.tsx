import { CircleOff, Clock, OctagonX, TriangleAlert } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { Miss } from '../../protocol/mentions.ts'
import type { Agent } from '../../protocol/model.ts'
import { useObstacle } from '../agents/readiness.ts'
import { useHost } from '../state/context.ts'
import { AgentAvatar } from '../ui/avatar.tsx'

const hintLook = 'flex items-start gap-1.5 [&_.lucide]:m-0.5 [&_.lucide]:size-3.5'

function WakeHint({ agent }: { agent: Agent }) {
  const { t } = useTranslation()
  const obstacle = useObstacle(agent)
  const { handle } = agent
  const host = useHost(agent.hostId)
  if (host && !host.connected) {
    return (
      <li className={`${hintLook} text-wait`}>
        <Clock />
        {t('machines.hint', { handle, name: host.name })}
      </li>
    )
  }
  return obstacle ? (
    <li className={`${hintLook} text-wait`}>
      <TriangleAlert />
      {t('composer.blocked', { handle, obstacle })}
    </li>
  ) : (
    <li className={`${hintLook} text-soft`}>
      <AgentAvatar provider={agent.provider} size="xs" />
      {t('composer.wakes', { handle })}
    </li>
  )
}

export function HaltHint() {
  const { t } = useTranslation()
  return (
    <p className={`${hintLook} text-danger`}>
      <OctagonX />
      {t('room.nobodyWakes')}
    </p>
  )
}

/** Who the draft will wake, and why someone that it names will not. */
export function WakeHints({ woke, missed }: { woke: Agent[]; missed: Miss[] }) {
  const { t } = useTranslation()
  return (
    <ul className="flex max-h-24 flex-wrap gap-x-3 gap-y-1 overflow-y-auto">
      {woke.map((agent) => (
        <WakeHint key={agent.id} agent={agent} />
      ))}
      {missed.map(({ handle, reason, meant }) => (
        <li key={handle} className={`${hintLook} text-wait`}>
          <CircleOff />
          <span className="wrap-anywhere">
            {t(`composer.missed.${reason}`, { handle })} {meant && t('composer.meant', { handle: meant })}
          </span>
        </li>
      ))}
    </ul>
  )
}
