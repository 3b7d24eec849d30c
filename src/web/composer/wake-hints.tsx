import { CircleOff, Clock, CornerDownRight, OctagonX, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Miss } from '../../protocol/mentions.ts'
import type { Agent, Channel, Person, Run } from '../../protocol/model.ts'
import { canSteer, steersInTurn } from '../../protocol/steering.ts'
import { useObstacle } from '../agents/readiness.ts'
import { useHost, useLive } from '../state/context.ts'
import { AgentAvatar, PersonAvatar } from '../ui/avatar.tsx'
import { canRead } from './use-names.tsx'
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

function Warning({ children }: { children: ReactNode }) {
  return (
    <li className={`${hintLook} text-wait`}>
      <CircleOff />
      <span className="wrap-anywhere">{children}</span>
    </li>
  )
}

function PersonHint({ channel, person }: { channel: Channel | undefined; person: Person }) {
  const { t } = useTranslation()
  const { id, name } = person
  if (useLive(({ me }) => me.id === id)) return null
  if (!canRead(channel, person)) return <Warning>{t('mentions.outsider', { name })}</Warning>
  return (
    <li className={`${hintLook} text-soft`}>
      <PersonAvatar name={name} size="xs" />
      {t('mentions.notifies', { name })}
    </li>
  )
}

function MissHint({ miss: { handle, reason, meant, meantPerson }, direct }: { miss: Miss; direct: boolean }) {
  const { t } = useTranslation()
  if (direct && reason === 'elsewhere') return <Warning>{t('direct.noAgents')}</Warning>
  const guess = meant ?? meantPerson
  return (
    <Warning>
      {t(reason === 'unknown' && !meant ? 'mentions.nobody' : `composer.missed.${reason}`, { handle })}{' '}
      {guess && t('composer.meant', { handle: guess })}
    </Warning>
  )
}

interface Props {
  channel: Channel | undefined
  woke: Agent[]
  named: Person[]
  missed: Miss[]
  steering: Steering
}

/** Whom the draft will wake or notify, and why it will not reach someone that it names. */
export function WakeHints({ channel, woke, named, missed, steering }: Props) {
  return (
    <ul className="flex max-h-24 flex-wrap gap-x-3 gap-y-1 overflow-y-auto">
      {woke.map((agent) => (
        <WakeHint key={agent.id} agent={agent} steering={steering} />
      ))}
      {named.map((person) => (
        <PersonHint key={person.id} channel={channel} person={person} />
      ))}
      {missed.map((miss) => (
        <MissHint key={miss.handle} miss={miss} direct={Boolean(channel?.direct)} />
      ))}
    </ul>
  )
}
