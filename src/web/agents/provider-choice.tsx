import { RefreshCw } from 'lucide-react'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { ProviderId, ProviderStatus } from '../../protocol/provider.ts'
import { useMyHost, useWorkspace } from '../state/context.ts'
import { AgentAvatar } from '../ui/avatar.tsx'
import { Button } from '../ui/button.tsx'
import { Choice } from '../ui/choice.tsx'
import { CommandLine } from '../ui/copy.tsx'
import { useAction } from '../ui/hooks.ts'
import { ProblemNote, ProblemText } from '../ui/problem.tsx'
import { useQuery } from '../ui/query.ts'
import { Badge, Spinner } from '../ui/status.tsx'
import { NoMachine } from './no-machine.tsx'

const isInstalled = ({ state }: ProviderStatus) => state === 'ready' || state === 'signed-out'

/** An ACP agent brings its own command, so the host's status says nothing of it. */
const isCli = ({ id }: ProviderStatus) => id !== 'acp'

/** The CLIs on the person's machine, looked for afresh, and the one that is picked: by default the first that works. */
export function useProviders({ fixed, acp, hostId }: { fixed?: ProviderId; acp?: boolean; hostId?: string } = {}) {
  const { api } = useWorkspace()
  const host = useMyHost(hostId)
  const [picked, pick] = useState(fixed)
  const detect = () => api.hosts.detect({ host: hostId })
  const first = useQuery(host ? detect : null, [hostId])
  const again = useAction(detect)
  const all = host?.providers?.filter((status) => acp || isCli(status)) ?? null
  const chosen = picked
    ? all?.find(({ id }) => id === picked)
    : (all?.find(({ state }) => state === 'ready') ?? all?.find(isInstalled))
  return { host, all, chosen, pick, again, problem: again.problem ?? (all ? undefined : first.problem) }
}

const badgeTones = {
  ready: 'good',
  'signed-out': 'wait',
  missing: 'quiet',
  broken: 'danger',
  outdated: 'danger',
} as const

function Remedy({ status }: { status: ProviderStatus }) {
  const { t } = useTranslation()
  const { state, problem } = status
  const update = state === 'outdated' && problem?.params?.command
  const command = state === 'signed-out' ? status.signInCommand : String(update || status.installCommand)
  return (
    <div className="space-y-1.5 text-soft text-xs">
      {state === 'broken' && problem && <ProblemText problem={problem} />}
      <CommandLine command={command} />
      {state === 'missing' && problem?.detail && (
        <details className="text-faint">
          <summary className="w-fit cursor-pointer rounded">{t('providers.looked')}</summary>
          <pre className="wrap-anywhere mt-1 whitespace-pre-wrap">{problem.detail}</pre>
        </details>
      )}
    </div>
  )
}

export function ProviderChoice({ providers }: { providers: ReturnType<typeof useProviders> }) {
  const { t } = useTranslation()
  const { host, all, chosen, pick, again, problem } = providers
  if (!host) return <NoMachine />
  const acp = all?.find((status) => !isCli(status))
  const allReady = all?.filter(isCli).every(({ state }) => state === 'ready')
  const describe = ({ state, version, billing: [billing] }: ProviderStatus) =>
    state === 'ready'
      ? [version, billing && t(`billing.${billing}`)].filter(Boolean).join(' · ')
      : t(`providers.next.${state}`)
  return (
    <div className="space-y-2">
      {!all && !problem && (
        <p
          role="status"
          className="flex h-15 items-center gap-2 rounded-[10px] border border-dashed px-4 text-faint text-sm"
        >
          <Spinner />
          {t('providers.looking')}
        </p>
      )}
      <div className={allReady ? 'grid gap-2 sm:grid-cols-2' : 'grid gap-2'}>
        {all?.filter(isCli).map((status) => (
          <Choice
            key={status.id}
            name="provider"
            title={status.name}
            hint={describe(status)}
            badge={!allReady && <Badge tone={badgeTones[status.state]}>{t(`providers.state.${status.state}`)}</Badge>}
            art={<AgentAvatar provider={status.id} />}
            disabled={!isInstalled(status)}
            checked={status === chosen}
            onChange={() => pick(status.id)}
          >
            {status.state !== 'ready' && <Remedy status={status} />}
          </Choice>
        ))}
      </div>
      {acp && (
        <Choice
          name="provider"
          title={t('provider.acp')}
          hint={t('providers.acp')}
          art={<AgentAvatar provider="acp" />}
          checked={acp === chosen}
          onChange={() => pick('acp')}
        />
      )}
      {problem && <ProblemNote problem={problem} />}
      {(problem || allReady === false) && (
        <Button size="sm" icon={RefreshCw} busy={again.busy} onClick={() => again.run()}>
          {t('providers.again')}
        </Button>
      )}
    </div>
  )
}
