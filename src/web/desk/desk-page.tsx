import { ConciergeBell } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { Link } from 'wouter'
import type { DeskRequest } from '../../protocol/model.ts'
import { channelPath } from '../addresses.ts'
import { RequestForm } from '../runs/request-form.tsx'
import { Page, PageHeader } from '../shell/page.tsx'
import { useLive, useMyRequests } from '../state/context.ts'
import { AgentAvatar } from '../ui/avatar.tsx'
import { Empty } from '../ui/empty.tsx'
import { Count } from '../ui/status.tsx'
import { Elapsed } from '../ui/time.tsx'

function DeskItem({ request }: { request: DeskRequest }) {
  const run = useLive(({ runs }) => runs.find(({ id }) => id === request.runId))
  const channel = useLive(({ channels }) => channels.find(({ id }) => id === request.channelId))
  return (
    <li className="animate-rise overflow-hidden rounded-xl border border-line-strong bg-raised shadow-card">
      <header className="flex items-center gap-3 border-b bg-sunken px-4 py-2.5">
        {run && <AgentAvatar provider={run.provider} />}
        <div className="min-w-0 flex-1">
          <h3 className="truncate font-semibold text-sm leading-4.5">@{request.handle}</h3>
          {channel && (
            <Link
              href={channelPath(channel.name, run?.threadId ?? run?.mentionId)}
              className="block truncate rounded text-faint text-xs hover:text-ink"
            >
              <span className="mr-1.5 font-medium text-accent">#{channel.name}</span> {run?.excerpt}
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
  return (
    <Page>
      <PageHeader title={t('desk.title')}>
        <h1 className="flex items-center gap-2 font-semibold">
          <ConciergeBell className="text-faint" />
          {t('desk.title')}
        </h1>
      </PageHeader>
      {requests.length === 0 ? (
        <Empty title={t('desk.emptyTitle')} text={t('desk.emptyText')} />
      ) : (
        <div className="relative overflow-y-auto px-3 py-5 md:px-5 md:py-8">
          <div className="mx-auto max-w-170">
            <h2 className="flex items-center gap-2 font-semibold text-lg">
              {t('desk.required')} <Count>{requests.length}</Count>
            </h2>
            <p className="text-faint text-sm">{t('desk.order')}</p>
            <ol className="mt-4 space-y-4">
              {requests.map((request) => (
                <DeskItem key={request.id} request={request} />
              ))}
            </ol>
          </div>
        </div>
      )}
    </Page>
  )
}
