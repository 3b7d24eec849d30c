import { Box, CircleCheck, Laptop, type LucideIcon, Plus, Server, Shield, SquareTerminal, Trees } from 'lucide-react'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Host } from '../../../protocol/model.ts'
import { joinedThrough } from '../../../protocol/team.ts'
import { JoinSteps } from '../../account/join-steps.tsx'
import { Group, Item, Nothing, OnceSheet, oversees, RevokeButton } from '../../layout/settings-rows.tsx'
import { useLive, useMyHosts, useOthers, useWorkspace } from '../../state/context.ts'
import { Button } from '../../ui/button.tsx'
import { useFormat } from '../../ui/format.ts'
import { useOverlay } from '../../ui/overlay.tsx'
import { StandingProblem } from '../../ui/problem.tsx'
import { Badge } from '../../ui/status.tsx'

function Grant({ icon: Icon, text }: { icon: LucideIcon; text: string }) {
  return (
    <p className="wrap-anywhere flex gap-2 text-soft text-xs not-last:mb-1">
      <Icon className="mt-0.5 size-3.5 text-faint" />
      {text}
    </p>
  )
}

function Machine({ host }: { host: Host }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const format = useFormat()
  const { id, name, local, connected, problem, version } = host
  const alone = useOthers().length === 0
  const { me, owner } = useLive(({ me, people }) => ({ me, owner: people.find(({ id }) => id === host.ownerId) }))
  const trusted = useLive(({ people }) =>
    people.filter(({ id, revoked }) => !revoked && host.trusted.includes(id)).map(({ name }) => name),
  )
  const joined = useLive(({ hosts }) => joinedThrough(hosts, id).map(({ name }) => name))
  const revocable = !local && owner && (owner.id === me.id || oversees(me.role, owner.role))
  return (
    <Item
      art={local ? <Server /> : <Laptop />}
      title={name}
      badge={
        <Badge tone={connected ? 'good' : 'quiet'}>{t(connected ? 'machines.connected' : 'machines.offline')}</Badge>
      }
      hint={[!alone && owner?.name, version && t('machines.version', { version }), local && t('machines.hub')]
        .filter(Boolean)
        .join(' · ')}
      more={
        !(alone && local) && (
          <>
            {problem && <StandingProblem tone="danger" problem={problem} />}
            <Grant
              icon={Shield}
              text={
                trusted.length > 0 ? t('machines.trusts', { names: format.list(trusted) }) : t('machines.trustsNobody')
              }
            />
            {!local && (
              <Grant
                icon={Box}
                text={
                  host.trustedWith.length > 0
                    ? t('confirmation.trusted', {
                        powers: format.list(host.trustedWith.map((power) => t(`confirmation.power.${power}`))),
                      })
                    : t('confirmation.confined')
                }
              />
            )}
            <Grant icon={Trees} text={t(host.summaries ? 'machines.summariesOn' : 'machines.summariesOff')} />
            {host.summaries && (
              <Grant
                icon={SquareTerminal}
                text={t(host.terminals ? 'machines.terminalsOn' : 'machines.terminalsOff')}
              />
            )}
          </>
        )
      }
    >
      {revocable && (
        <RevokeButton
          name={name}
          text={[
            t('machines.revokeText'),
            joined.length > 0 && t('machines.revokeAlso', { names: format.list(joined) }),
          ]
            .filter(Boolean)
            .join(' ')}
          act={(stopRuns) => api.hosts.revoke({ host: id, stopRuns })}
        />
      )}
    </Item>
  )
}

function ConnectSheet({ onClose }: { onClose(): void }) {
  const { t } = useTranslation()
  const hosts = useMyHosts()
  const [before] = useState(hosts)
  const joined = hosts.find(({ id }) => !before.some((host) => host.id === id))
  return (
    <OnceSheet title={t('machines.connect')} onClose={onClose}>
      <JoinSteps />
      <p role="status" className="flex items-center gap-2 font-medium text-accent empty:hidden">
        {joined && <CircleCheck />}
        {joined && t('machines.joined', { name: joined.name })}
      </p>
    </OnceSheet>
  )
}

export function Machines() {
  const { t } = useTranslation()
  const show = useOverlay()
  const hosts = useLive(({ hosts, me }) =>
    hosts.toSorted((a, b) => Number(b.ownerId === me.id) - Number(a.ownerId === me.id) || a.name.localeCompare(b.name)),
  )
  const simple = useOthers().length === 0 && hosts.every(({ local }) => local)
  return (
    <div className="space-y-3">
      <Group
        title={t('machines.title')}
        text={t('machines.text')}
        action={
          <Button size="sm" icon={Plus} onClick={() => show((close) => <ConnectSheet onClose={close} />)}>
            {t('machines.connect')}
          </Button>
        }
      >
        {hosts.length === 0 && <Nothing text={t('machines.none')} />}
        {hosts.map((host) => (
          <Machine key={host.id} host={host} />
        ))}
      </Group>
      {!simple && hosts.length > 0 && <p className="text-faint text-xs">{t('machines.change')}</p>}
    </div>
  )
}
