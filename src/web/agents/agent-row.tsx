import { AtSign, RotateCcw, Settings2, Trash2 } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { Link } from 'wouter'
import type { Agent } from '../../protocol/model.ts'
import { agentPath } from '../addresses.ts'
import { useRunStatus } from '../runs/run-status.ts'
import { useChannel, useHost, useHostName, useLive, useOtherName, useRights, useWorkspace } from '../state/context.ts'
import { isAsking, isLive } from '../state/state.ts'
import { AgentAvatar } from '../ui/avatar.tsx'
import { Button, IconButton } from '../ui/button.tsx'
import { cx } from '../ui/cx.ts'
import { useAction } from '../ui/hooks.ts'
import { useProblemToast } from '../ui/toast.tsx'
import { useObstacle } from './readiness.ts'
import { useRemoval } from './use-removal.ts'

const tones = {
  working: { dot: 'bg-accent', text: 'text-accent' },
  waiting: { dot: 'bg-wait-fill', text: 'text-wait' },
  blocked: { dot: 'bg-danger', text: 'text-danger' },
  open: { dot: 'border-2 border-accent bg-surface', text: 'text-faint' },
  idle: { dot: 'hidden', text: 'text-faint' },
}

function useAgentState(agent: Agent): [keyof typeof tones, string] {
  const { t } = useTranslation()
  const obstacle = useObstacle(agent)
  const runs = useLive((state) =>
    state.runs.filter((run) => run.agentId === agent.id && run.channelId === agent.channelId && !run.steering),
  )
  const asking = useLive(({ requests }) => runs.find((run) => isAsking(run, requests)))
  const live = runs.filter(isLive)
  const status = useRunStatus(asking ?? live[0])
  const halted = useChannel(agent.channelId)?.halt
  const away = useHost(agent.hostId)?.connected === false
  if (status && !away) {
    const text = live.length > 1 ? t('agent.several', { status, runs: live.length }) : status
    return [asking ? 'waiting' : 'working', text]
  }
  if (halted) return ['idle', t('room.asleep')]
  if (obstacle) return ['blocked', obstacle]
  if (agent.memory === 'resident' && runs.at(-1)?.session?.status === 'resting') return ['open', t('agent.open')]
  return ['idle', t('agent.idle')]
}

export function AgentState({ agent }: { agent: Agent }) {
  const [tone, state] = useAgentState(agent)
  return <p className={cx('text-xs', tones[tone].text)}>{state}</p>
}

export function AgentRow({ agent, onMention, onEdit }: { agent: Agent; onMention(): void; onEdit(): void }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const [tone] = useAgentState(agent)
  const may = useRights(agent.channelId)
  const remove = useRemoval()
  const [owner, machine] = [useOtherName(agent.ownerId), useHostName(agent.hostId)]
  const mine = owner === null
  const home = machine
    ? t(owner ? 'machines.agentOf' : 'machines.on', { owner: owner ?? '', machine })
    : owner && t('machines.ownedBy', { owner })
  const readOnly = useChannel(agent.channelId)?.room === false && agent.peers
  const { handle } = agent
  const fresh = useAction(() => api.agents.startFresh({ channel: agent.channelId, handle }), useProblemToast())
  return (
    <li className="flex gap-2.5 py-2">
      <span className="relative self-start">
        <AgentAvatar provider={agent.provider} />
        <span
          className={cx('absolute -right-0.5 -bottom-0.5 size-2.5 rounded-full ring-2 ring-surface', tones[tone].dot)}
        />
      </span>
      <div className="min-w-0 flex-1">
        <div className="-mr-1.5 flex h-4.5 items-center">
          <p className="flex-1 truncate font-semibold text-sm" title={t(`provider.${agent.provider}`)}>
            <Link href={agentPath(handle)} className="-outline-offset-2 rounded hover:underline">
              @{handle}
            </Link>
          </p>
          {may.post && <IconButton label={t('agent.mention', { handle })} icon={AtSign} onClick={onMention} />}
          {mine && <IconButton label={t('agent.settings', { handle })} icon={Settings2} onClick={onEdit} />}
          {!mine && may.manage && (
            <IconButton label={t('agent.removeNamed', { handle })} icon={Trash2} onClick={() => remove(agent)} />
          )}
        </div>
        <AgentState agent={agent} />
        {readOnly && <p className="text-faint text-xs">{t('peers.mark')}</p>}
        {home && <p className="truncate text-faint text-xs">{home}</p>}
        {tone === 'open' && may.post && (
          <Button
            size="sm"
            icon={RotateCcw}
            className="mt-2"
            title={t('agent.freshHint')}
            busy={fresh.busy}
            onClick={() => fresh.run()}
          >
            {t('agent.fresh')}
          </Button>
        )}
      </div>
    </li>
  )
}
