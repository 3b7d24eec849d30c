import { AppWindow, ArrowUpRight, Play, ScrollText, Square } from 'lucide-react'
import { useEffect, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { appUrl, type Task } from '../../protocol/task.ts'
import { useChannel, useHost, useLive, useWorkspace } from '../state/context.ts'
import { Button } from '../ui/button.tsx'
import { ExternalLink } from '../ui/external-link.tsx'
import { useAction } from '../ui/hooks.ts'
import { ProblemNote } from '../ui/problem.tsx'
import { useFollowing } from '../ui/query.ts'
import { Spinner } from '../ui/status.tsx'
import { visible } from '../ui/visible.ts'

const LOG_MS = 1000

function Log({ id }: { id: string }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const [round, setRound] = useState(0)
  const { value, problem } = useFollowing(() => api.tasks.appLog({ id }), [id], round)
  useEffect(() => {
    const timer = setInterval(() => setRound((before) => before + 1), LOG_MS)
    return () => clearInterval(timer)
  }, [])
  if (problem) return <ProblemNote problem={problem} />
  // A reversed column stays scrolled to its end as the log grows.
  return (
    <div
      role="log"
      aria-label={t('devApp.log')}
      className="flex max-h-64 min-h-9 flex-col-reverse overflow-y-auto rounded-lg border bg-sunken px-3 py-2"
    >
      <pre className="wrap-anywhere whitespace-pre-wrap text-xs leading-5">{visible(value?.log.trim() ?? '')}</pre>
    </div>
  )
}

/** Runs a task's app with its channel's dev command. It is on its owner's machine, so only they see this. */
export function TaskApp({ task: { id, app, channelId, worktree, ...task } }: { task: Task }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const { ownerId, hostId } = app ?? task
  const mine = useLive(({ me }) => me.id === ownerId)
  const host = useHost(hostId)
  const canRun = Boolean(useChannel(channelId)?.devCommand && worktree)
  const [wantsLog, setWantsLog] = useState<boolean | null>(null)
  const isUp = app && app.state !== 'exited'
  const toggle = useAction(() => (isUp ? api.tasks.stopApp({ id }) : api.tasks.runApp({ id })))
  if (!mine || !(isUp || canRun)) return null
  const showsLog = wantsLog ?? app?.state === 'exited'
  return (
    <section aria-label={t('devApp.label')} className="space-y-2 border-t py-2 pr-3 pl-2.5 text-sm">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1.5">
        <span className="grid w-9 shrink-0 place-items-center text-faint">
          {app?.state === 'starting' ? <Spinner /> : <AppWindow />}
        </span>
        <p role="status" className="min-w-0 flex-1 basis-32 text-soft">
          {app?.state === 'running' ? (
            <>
              <ExternalLink
                href={appUrl(app)}
                className="mr-2 inline-flex items-center gap-0.5 rounded font-medium text-accent hover:underline"
              >
                {new URL(appUrl(app)).host}
                <ArrowUpRight className="size-3.5" />
              </ExternalLink>
              <span className="text-faint text-xs">{t('devApp.on', { name: host?.name ?? '' })}</span>
            </>
          ) : (
            t(`devApp.${app?.state ?? 'idle'}`)
          )}
        </p>
        <div className="ml-auto flex gap-1.5">
          {app && (
            <Button
              size="sm"
              variant="ghost"
              icon={ScrollText}
              aria-expanded={showsLog}
              onClick={() => setWantsLog(!showsLog)}
            >
              {t('devApp.log')}
            </Button>
          )}
          <Button size="sm" icon={isUp ? Square : Play} busy={toggle.busy} onClick={() => toggle.run()}>
            {t(isUp ? 'devApp.stop' : 'devApp.run')}
          </Button>
        </div>
      </div>
      {toggle.problem && <ProblemNote problem={toggle.problem} />}
      {app && showsLog && <Log id={id} />}
    </section>
  )
}
