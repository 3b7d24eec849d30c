import { ChevronRight } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { Link, useSearchParams } from 'wouter'
import type { Run } from '../../../protocol/model.ts'
import { messagePath } from '../../addresses.ts'
import { RunDiff } from '../../diff/diff-view.tsx'
import { ChannelIcon } from '../../layout/channel-icon.tsx'
import { Missing } from '../../layout/missing.tsx'
import { Page, PageHeader } from '../../layout/page.tsx'
import { Narrowed } from '../../runs/narrowed.tsx'
import { useChannel, useLive, useWorkspace } from '../../state/context.ts'
import { applyWork, asksOf } from '../../state/state.ts'
import { Loading } from '../../ui/empty.tsx'
import { useMedia } from '../../ui/hooks.ts'
import { useQuery } from '../../ui/query.ts'
import { RunBadge } from '../../ui/run-badge.tsx'
import { Count } from '../../ui/status.tsx'
import { TabView } from '../../ui/tabs.tsx'
import { RunControls, TakeOverRun } from './run-controls.tsx'
import { RunDetails } from './run-details.tsx'
import { RunGiven } from './run-given.tsx'
import { RunSetup } from './run-setup.tsx'
import { RunTranscript, useEntries } from './run-transcript.tsx'

const TABS = ['transcript', 'changes', 'given', 'setup', 'details'] as const

function RunView({ run }: { run: Run }) {
  const { t } = useTranslation()
  const [params, setParams] = useSearchParams()
  const channel = useChannel(run.channelId)
  const entries = useEntries(run)
  const waiting = useLive(({ requests }) => asksOf(run, requests).length)
  const wide = useMedia('(min-width: 70rem)')
  const hasSetup = useLive(({ me }) => me.id === run.ownerId && run.provider !== 'acp')
  const tabs = TABS.filter((tab) => (tab !== 'details' || !wide) && (tab !== 'setup' || hasSetup))
  const tab = tabs.find((tab) => tab === params.get('tab')) ?? 'transcript'
  const title = t('run.label', { handle: run.handle })
  const files = run.publication?.stat?.files
  const panels = {
    transcript: <RunTranscript run={run} entries={entries} linked={Number(params.get('entry')) || undefined} />,
    changes: <RunDiff run={run} />,
    given: <RunGiven run={run} />,
    setup: <RunSetup run={run} />,
    details: <RunDetails run={run} />,
  }
  return (
    <Page>
      <PageHeader title={title}>
        {channel && (
          <Link
            href={messagePath(run.mentionId)}
            className="flex min-w-0 max-w-1/3 shrink-[3] items-center gap-1.5 rounded text-soft hover:text-ink"
          >
            <ChannelIcon channel={channel} />
            <span className="truncate">{channel.name}</span>
          </Link>
        )}
        <ChevronRight className="-mx-1 size-3.5 text-faint" />
        <h1 className="truncate font-semibold">
          <span className="max-sm:sr-only">{title}</span>
          <span aria-hidden className="sm:hidden">
            @{run.handle}
          </span>
        </h1>
        <span role="status" className="mr-auto flex">
          <RunBadge run={run} />
        </span>
        <TakeOverRun run={run} />
        <RunControls run={run} />
      </PageHeader>
      <Narrowed run={run} className="border-b bg-sunken px-4 py-2 md:px-5" />
      <div className="flex min-h-0 flex-1">
        <TabView
          tabs={tabs}
          value={tab}
          onChange={(tab) => setParams({ tab }, { replace: true })}
          label={(tab) => (
            <>
              {t(tab === 'setup' ? 'loaded.tab' : `run.tab.${tab}`)}
              {tab === 'transcript' && waiting > 0 && <Count>{waiting}</Count>}
              {tab === 'changes' && files && <Count quiet>{t('number', { value: files })}</Count>}
            </>
          )}
        >
          {panels[tab]}
        </TabView>
        {wide && tab !== 'changes' && (
          <aside aria-label={t('run.tab.details')} className="flex w-76 shrink-0 flex-col border-l">
            {panels.details}
          </aside>
        )}
      </div>
    </Page>
  )
}

export function RunPage({ id }: { id: string }) {
  const { t } = useTranslation()
  const { api, mirror } = useWorkspace()
  const run = useLive(({ runs }) => runs.find((run) => run.id === id))
  const load = () =>
    mirror.fetch(async () => {
      const run = await api.runs.get({ id })
      return { runs: [run], tasks: [await api.tasks.get({ id: run.taskId })] }
    }, applyWork)
  const { problem } = useQuery(run ? null : load, [id])
  if (run) return <RunView key={id} run={run} />
  return problem ? <Missing title={t('missing.run')} problem={problem} /> : <Loading />
}
