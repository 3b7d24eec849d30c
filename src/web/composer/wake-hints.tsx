import { CircleOff, Clock, CornerDownRight, OctagonX, TriangleAlert } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { Miss } from '../../protocol/mentions.ts'
import type { Agent, Run } from '../../protocol/model.ts'
import { canSteer, steersInTurn } from '../../protocol/steering.ts'
import { useObstacle } from '../agents/readiness.ts'
import { useHost, useLive } from '../state/context.ts'
import { AgentAvatar } from '../ui/avatar.tsx'
import type { Steering } from './use-steering.ts'

const hintLook = 'flex items-start gap-1.5 [&_.lucide]:m-0.5 [&_.lucide]:size-3.5'

/** For an agent that is at work in this thread. */
function SteeringHint({ run, steering: { queue, setQueue } }: { run: Run; steering: Steering }) {
  const { t } = useTranslation()
  const trusted = useHost(run.hostId)?.trusted ?? []
  const may = useLive(({ me }) => canSteer(run, me.id, trusted))
  const steers = may && !queue
  const what = steers ? (steersInTurn(run.provider) ? 'steers' : 'steersLater') : 'queues'
  return (
    <li className={`${hintLook} text-soft`}>
      {steers ? <CornerDownRight className="text-accent" /> : <Clock />}
      <span>
        <span className="mr-1.5">{t(`steering.${what}`, { handle: run.handle })}</span>{' '}
        {may && (
          <button
            type="button"
            className="rounded font-medium text-accent hover:underline pointer-coarse:-my-3.25 pointer-coarse:py-3.25"
            // The draft keeps the focus, so that Enter still sends it.
            onMouseDown={(event) => event.preventDefault()}
            onClick={() => setQueue(!queue)}
          >
            {t(queue ? 'steering.steer' : 'steering.queue')}
          </button>
        )}
      </span>
    </li>
  )
}

function WakeHint({ agent, steering }: { agent: Agent; steering: Steering }) {
  const { t } = useTranslation()
  const obstacle = useObstacle(agent, { thorough: true })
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
  const run = steering.runs.find(({ agentId }) => agentId === agent.id)
  if (run) return <SteeringHint run={run} steering={steering} />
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
export function WakeHints({ woke, missed, steering }: { woke: Agent[]; missed: Miss[]; steering: Steering }) {
  const { t } = useTranslation()
  return (
    <ul className="flex max-h-24 flex-wrap gap-x-3 gap-y-1 overflow-y-auto">
      {woke.map((agent) => (
        <WakeHint key={agent.id} agent={agent} steering={steering} />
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
