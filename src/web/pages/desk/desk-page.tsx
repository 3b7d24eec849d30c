import { ConciergeBell } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { Link } from 'wouter'
import type { DeskRequest } from '../../../protocol/model.ts'
import { pausedScheduleOf } from '../../../protocol/schedule.ts'
import { channelPath, schedulePath, sessionPath } from '../../addresses.ts'
import { canNotify } from '../../install/permission.ts'
import { ChannelIcon } from '../../layout/channel-icon.tsx'
import { Column, Page, TitledHeader } from '../../layout/page.tsx'
import { RequestForm } from '../../requests/request-form.tsx'
import { useBuddy, useChannel, useLive, useMyRequests, useProject } from '../../state/context.ts'
import { AgentAvatar } from '../../ui/avatar.tsx'
import { Empty } from '../../ui/empty.tsx'
import { Badge, Count } from '../../ui/status.tsx'
import { Elapsed } from '../../ui/time.tsx'
import { BuddyPortrait } from '../../village/portrait.tsx'
import { NotifyButton } from './notify-button.tsx'
import { RecentActivity, useRecent } from './recent-activity.tsx'

function DeskItem({ request }: { request: DeskRequest }) {
  const { t } = useTranslation()
  const run = useLive(({ runs }) => runs.find(({ id }) => id === request.runId))
  const channel = useChannel(request.channelId)
  const buddy = useBuddy(request.sessionId)
  const project = useProject(buddy?.projectId)
  const provider = (buddy ?? run)?.provider
  const scheduleId = request.kind === 'failure' && pausedScheduleOf(request.problem)
  const isPaused = request.kind === 'pause' || Boolean(scheduleId)
  const origin = scheduleId
    ? { href: schedulePath(scheduleId), place: t('schedule.open'), task: '' }
    : channel
      ? {
          href: channelPath(channel.name, run?.threadId ?? run?.mentionId),
          place: request.kind === 'pause' ? t('pause.open') : `#${channel.name}`,
          task: run?.excerpt,
        }
      : buddy && { href: sessionPath(buddy.id), place: project?.name, task: buddy.task }
  return (
    <li className="animate-rise overflow-hidden rounded-xl border border-line-strong bg-raised shadow-card">
      <header className="flex items-center gap-3 border-b bg-sunken px-4 py-2.5">
        {buddy ? <BuddyPortrait buddy={buddy} size={36} /> : provider && <AgentAvatar provider={provider} />}
        {!provider && channel && (
          <span className="grid size-9 shrink-0 place-items-center rounded-[10px] bg-press">
            <ChannelIcon channel={channel} />
          </span>
        )}
        <div className="min-w-0 flex-1">
          <div className="flex items-center gap-2">
            <h3 className="truncate font-semibold text-sm leading-4.5">{request.name}</h3>
            {provider && <Badge>{t(`provider.${provider}`)}</Badge>}
            {isPaused && <Badge tone="wait">{t('pause.badge')}</Badge>}
            {request.kind === 'failure' && !isPaused && <Badge tone="danger">{t('run.state.failed')}</Badge>}
          </div>
          {origin && (
            <Link href={origin.href} className="block truncate rounded text-faint text-xs hover:text-ink">
              <span className="mr-1.5 font-medium text-accent">{origin.place}</span> {origin.task}
            </Link>
          )}
        </div>
        <span className="text-faint text-xs">
          <Elapsed since={request.seenAt} />
        </span>
      </header>
      <div className="p-4">
        <RequestForm request={request} />
      </div>
    </li>
  )
}

export function DeskPage() {
  const { t } = useTranslation()
  const requests = useMyRequests()
  const recent = useRecent()
  return (
    <Page>
      <TitledHeader title={t('desk.title')} icon={ConciergeBell}>
        {canNotify() && <NotifyButton />}
      </TitledHeader>
      {requests.length + recent.length === 0 ? (
        <Empty title={t('desk.emptyTitle')} text={t('desk.emptyText')} />
      ) : (
        <Column>
          <section aria-label={t('desk.required')}>
            <h2 className="flex items-center gap-2 font-semibold text-lg">
              {t('desk.required')} {requests.length > 0 && <Count>{requests.length}</Count>}
            </h2>
            {requests.length > 0 ? (
              <>
                <p className="text-faint text-sm">{t('desk.order')}</p>
                <ol className="mt-4 space-y-4">
                  {requests.map((request) => (
                    <DeskItem key={request.id} request={request} />
                  ))}
                </ol>
              </>
            ) : (
              <div className="mt-3 rounded-xl border border-line-strong border-dashed px-4 py-6 text-center text-sm">
                <h3 className="font-medium">{t('desk.emptyTitle')}</h3>
                <p className="text-faint">{t('desk.emptyText')}</p>
              </div>
            )}
          </section>
          {recent.length > 0 && <RecentActivity buddies={recent} />}
        </Column>
      )}
    </Page>
  )
}
