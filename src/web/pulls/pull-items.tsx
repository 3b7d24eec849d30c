import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Handing, PullReport } from '../../protocol/pulls.ts'
import type { Task } from '../../protocol/task.ts'
import { useRights, useWorkspace } from '../state/context.ts'
import { Button } from '../ui/button.tsx'
import { ExternalLink } from '../ui/external-link.tsx'
import { useAction } from '../ui/hooks.ts'
import { ProblemText } from '../ui/problem.tsx'
import { useFollowing } from '../ui/query.ts'
import { Badge, Spinner } from '../ui/status.tsx'
import { useProblemToast } from '../ui/toast.tsx'
import { visible } from '../ui/visible.ts'
import { Sign, type SignKind } from './signs.tsx'

const ORDER = ['failed', 'pending', 'passed', 'skipped']
const words = 'wrap-anywhere whitespace-pre-wrap text-soft'

interface ItemProps {
  task: Task
  item: { id: string; url: string | null; text: string; handing: Handing }
  kind: SignKind
  name: string
  state: string
  badge?: ReactNode
  children?: ReactNode
}

/** A forge's text is shown as it is, so that nothing in it is hidden from whoever hands it to an agent. */
function Item({ task, item: { id, url, text, handing }, kind, name, state, badge, children }: ItemProps) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const { post } = useRights(task.channelId)
  const hand = useAction(() => api.pulls.handOver({ id: task.id, items: [id] }), useProblemToast())
  return (
    <li className="px-3 py-1.5">
      <div className="flex min-h-7 items-center gap-2">
        <Sign kind={kind} />
        <p className="flex min-w-0 flex-1 flex-wrap items-center gap-x-2">
          <ExternalLink href={url ?? ''} className="wrap-anywhere rounded font-medium [[href]]:hover:underline">
            {visible(name)}
          </ExternalLink>
          <span className="text-faint text-xs">{state}</span>
          {badge}
        </p>
        {handing === 'handed' && <Badge>{t('pull.handed')}</Badge>}
        {handing === 'waiting' && post && (
          <Button size="sm" busy={hand.busy} onClick={() => hand.run()}>
            {t('pull.handOne')}
          </Button>
        )}
      </div>
      <div className="space-y-1.5 pb-1 pl-5.5 empty:hidden">
        {text && kind !== 'passed' && <p className={words}>{visible(text)}</p>}
        {children}
      </div>
    </li>
  )
}

export function PullItems({ task, pull }: { task: Task; pull: PullReport }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const { value, problem } = useFollowing(() => api.pulls.get({ id: task.id }), [task.id], pull.changedAt)
  if (!value) {
    return (
      <div className="border-t bg-sunken px-3 py-2.5 text-faint text-sm">
        {problem ? <ProblemText problem={problem} /> : <Spinner />}
      </div>
    )
  }
  const checks = value.checks.toSorted((a, b) => ORDER.indexOf(a.state) - ORDER.indexOf(b.state))
  return (
    <ul aria-label={t('pull.details')} className="max-h-96 divide-y overflow-y-auto border-t bg-sunken text-sm">
      {value.reviews.map((review) => (
        <Item
          key={review.id}
          task={task}
          item={review}
          kind={review.verdict}
          name={review.author}
          state={t(`pull.verdict.${review.verdict}`)}
          badge={review.standing === 'other' && <Badge tone="wait">{t('pull.noWriteAccess')}</Badge>}
        >
          {review.comments.map(({ path, line, text }) => (
            <div key={`${path} ${line} ${text}`} className="border-line-strong border-l-2 pl-2.5">
              <p className="wrap-anywhere font-mono text-faint text-xs">{visible(line ? `${path}:${line}` : path)}</p>
              <p className={words}>{visible(text)}</p>
            </div>
          ))}
        </Item>
      ))}
      {checks.map((check) => (
        <Item
          key={check.id}
          task={task}
          item={check}
          kind={check.state}
          name={check.name}
          state={t(`pull.check.${check.state}`)}
        >
          {check.log && (
            // The reversed column starts at the log's end, where the failure is.
            <div className="mt-1 flex max-h-44 flex-col-reverse overflow-y-auto rounded-lg border bg-surface px-2.5 py-2">
              <pre className={`${words} font-mono text-xs`}>{visible(check.log)}</pre>
            </div>
          )}
        </Item>
      ))}
    </ul>
  )
}
