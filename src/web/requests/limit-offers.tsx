import { AlarmClock, Forward, Hourglass } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { goesOnFrom, isAtLimit } from '../../protocol/allowance.ts'
import type { Run } from '../../protocol/model.ts'
import { useAgents, useLive, useRights, useWorkspace } from '../state/context.ts'
import { Button } from '../ui/button.tsx'
import { firstClick } from '../ui/first-click.ts'
import { useFormat } from '../ui/format.ts'
import { useAction } from '../ui/hooks.ts'
import { useProblemToast } from '../ui/toast.tsx'

function Offers({ run: { id, handle, channelId, resetsAt, resumesFor, provider, hostId } }: { run: Run }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const format = useFormat()
  const may = useRights(channelId)
  // The same CLI on the same machine would meet the same limit, unless a key pays for it.
  const others = useAgents(channelId).filter(
    (it) => it.handle !== handle && (it.provider !== provider || it.hostId !== hostId || it.billing === 'key'),
  )
  const isAtDesk = useLive(({ requests }) => requests.some(({ kind, runId }) => kind === 'failure' && runId === id))
  const waits = Boolean(resumesFor) && isAtDesk
  const wait = useAction(() => api.runs.waitForReset({ id, wait: !waits }), useProblemToast())
  const handOver = useAction((handle: string) => api.runs.handOver({ id, handle }), useProblemToast())
  const time = resetsAt ? format.dayAndTime(resetsAt) : ''
  return (
    <section
      aria-label={t('limit.label')}
      className="mt-2 mb-1 max-w-160 space-y-2.5 rounded-xl border border-wait-fill/40 bg-wait-wash p-3 text-sm"
    >
      <p role="status" className="flex gap-2 font-medium">
        <Hourglass className="mt-0.5 text-wait" />
        {waits ? t('limit.waits', { handle, time }) : time ? t('limit.resets', { time }) : t('limit.paused')}
      </p>
      <div className="flex flex-wrap gap-2 empty:hidden">
        {may.post && time && (
          <Button
            size="sm"
            icon={waits ? undefined : AlarmClock}
            busy={wait.busy}
            onClick={firstClick(() => wait.run())}
          >
            {t(waits ? 'limit.unwait' : 'limit.wait')}
          </Button>
        )}
        {may.post &&
          others.map(({ handle }) => (
            <Button
              key={handle}
              size="sm"
              icon={Forward}
              busy={handOver.busy}
              onClick={firstClick(() => handOver.run(handle))}
            >
              {t('limit.other', { handle })}
            </Button>
          ))}
      </div>
    </section>
  )
}

/** The options for continuing after a usage limit, shown until the task has continued. */
export function LimitOffers({ run }: { run: Run }) {
  const wentOn = useLive(({ runs }) => runs.some((other) => goesOnFrom(run, other)))
  return isAtLimit(run) && !wentOn ? <Offers run={run} /> : null
}
