import { Folder, GitBranch, Laptop, type LucideIcon, MessagesSquare, ScrollText, Shield, Users } from 'lucide-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { Link } from 'wouter'
import type { Buddy } from '../../protocol/village.ts'
import { messagePath, runPath } from '../addresses.ts'
import { useHostName, useOtherName, useOthers, useProject } from '../state/context.ts'
import { useFormat } from '../ui/format.ts'
import { useNow } from '../ui/hooks.ts'
import { Badge } from '../ui/status.tsx'
import { BuddyState } from './buddy-state.tsx'
import { Controls } from './controls.tsx'

export function Fact({ icon: Icon, name, children }: { icon: LucideIcon; name?: string; children: ReactNode }) {
  return (
    <span title={name} className="flex min-w-0 items-center gap-1">
      <Icon aria-label={name} className="size-3.5" />
      <span className="truncate">{children}</span>
    </span>
  )
}

const linkLook = 'rounded font-medium text-accent hover:underline'

/** A session's task and place, and its state with the evidence for it. */
export function SessionHeading({ buddy }: { buddy: Buddy }) {
  const { t } = useTranslation()
  const format = useFormat()
  const project = useProject(buddy.projectId)
  const [machine, owner] = [useHostName(buddy.hostId), useOtherName(buddy.ownerId)]
  const viewers = useOthers().flatMap(({ id, name }) => (buddy.sharedWith.includes(id) ? name : []))
  const sharing =
    owner === null
      ? viewers.length > 0 && t('sharing.with', { names: format.list(viewers) })
      : t('sharing.by', { name: owner })
  const { state, run, branch, mode } = buddy
  const now = useNow(state.lastKnown ? 1000 : null)
  return (
    <div className="shrink-0 px-4 pt-3.5 pb-1 md:px-5">
      <p className="wrap-anywhere line-clamp-2 font-semibold text-lg">{buddy.task || t('session.noTask')}</p>
      <p className="mt-1 flex flex-wrap gap-x-3.5 gap-y-1 text-faint text-xs">
        <Fact icon={Folder} name={buddy.cwd}>
          {project?.name}
        </Fact>
        {machine && (
          <Fact icon={Laptop} name={t('machines.one')}>
            {machine}
          </Fact>
        )}
        {sharing && <Fact icon={Users}>{sharing}</Fact>}
        {branch && (
          <Fact icon={GitBranch} name={t('facts.branch')}>
            {branch}
          </Fact>
        )}
        {mode && (
          <Fact icon={Shield} name={t('session.mode.label')}>
            {t(`session.mode.${mode}.title`)}
          </Fact>
        )}
        {run && (
          <>
            <Link href={messagePath(run.mentionId)} className={linkLook}>
              <Fact icon={MessagesSquare}>{t('session.thread')}</Fact>
            </Link>
            <Link href={runPath(run.id)} className={linkLook}>
              <Fact icon={ScrollText}>{t('run.open')}</Fact>
            </Link>
          </>
        )}
      </p>
      <div className="@container mt-3 flex items-center gap-1.5 rounded-[10px] border bg-sunken py-1.5 pr-1.5 pl-3">
        <div className="flex min-w-0 flex-1 flex-wrap items-center gap-x-2 text-faint text-xs">
          <span role="status" className="flex text-sm">
            <BuddyState status={state.status} />
          </span>
          <span>
            {t('session.since', { time: format.recent(state.since) })} · {t(`session.source.${buddy.source}`)}
          </span>
          {state.status === 'unknown' && state.lastKnown && (
            <span className="w-full">
              {t('session.lastKnown', {
                status: t(`session.status.${state.lastKnown}`),
                age: format.duration(now - state.since),
              })}
            </span>
          )}
        </div>
        {owner === null ? (
          <Controls buddy={buddy} />
        ) : (
          <span className="flex h-7 items-center pr-1.5">
            <Badge>{t('sharing.viewOnly')}</Badge>
          </span>
        )}
      </div>
    </div>
  )
}
