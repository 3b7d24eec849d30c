import { CircleAlert, CircleCheck, RefreshCw } from 'lucide-react'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { useLocation } from 'wouter'
import type { Message } from '../../protocol/model.ts'
import { oneLine } from '../../protocol/text.ts'
import { runPath } from '../addresses.ts'
import { useWorkspace } from '../state/context.ts'
import { Button } from '../ui/button.tsx'
import { cx } from '../ui/cx.ts'
import { Loading } from '../ui/empty.tsx'
import { ProblemNote, ProblemText } from '../ui/problem.tsx'
import { useFollowing } from '../ui/query.ts'
import { Sheet } from '../ui/sheet.tsx'

/** "Why no reply?": the first cause with its fix, then every check in order. */
export function DoctorSheet({ message, onClose }: { message: Message; onClose(): void }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const [, navigate] = useLocation()
  const [round, setRound] = useState(0)
  const check = () => api.doctor.check({ message: message.id })
  const { value: checks, problem, behind } = useFollowing(check, [message.id], round)
  const cause = checks?.find(({ ok }) => !ok)
  const verdict = cause ?? checks?.at(-1)
  const runId = verdict?.runId
  return (
    <Sheet title={t('doctor.title')} subtitle={oneLine(message.text, 200)} onClose={onClose}>
      {!checks && !problem && <Loading />}
      <div className="space-y-6 overflow-y-auto p-5">
        {problem && <ProblemNote problem={problem} />}
        {verdict && (
          <section
            aria-label={t('doctor.verdict')}
            className={cx('rounded-xl border p-4', cause ? 'border-wait-fill/50 bg-wait-wash' : 'bg-accent-wash')}
          >
            <h3 className={cx('mb-1 font-semibold text-sm', cause ? 'text-wait' : 'text-accent')}>
              {t(cause ? 'doctor.cause' : 'doctor.fine')}
            </h3>
            <ProblemText problem={verdict.finding} />
            <div className="mt-3 flex gap-2">
              {runId && (
                <Button
                  size="sm"
                  onClick={() => {
                    onClose()
                    navigate(runPath(runId))
                  }}
                >
                  {t('run.open')}
                </Button>
              )}
              <Button size="sm" icon={RefreshCw} busy={behind} onClick={() => setRound(round + 1)}>
                {t('providers.again')}
              </Button>
            </div>
          </section>
        )}
        <ol aria-label={t('doctor.checks')}>
          {[...new Set(checks?.map(({ check }) => check))].map((check) => {
            const found = checks?.filter((other) => other.check === check) ?? []
            const ok = found.every(({ ok }) => ok)
            const Icon = ok ? CircleCheck : CircleAlert
            return (
              <li
                key={check}
                className="relative flex gap-3 pb-5 text-sm before:absolute before:top-6 before:bottom-1 before:left-2.25 before:border-l last:before:hidden"
              >
                <Icon
                  role="img"
                  aria-label={t(ok ? 'doctor.passed' : 'doctor.failed')}
                  className={cx('mt-px size-4.5', ok ? 'text-accent' : 'text-wait')}
                />
                <div className="min-w-0 text-soft">
                  <h3 className="font-semibold text-ink">{t(`doctor.check.${check}`)}</h3>
                  {found.map(({ finding, runId, detail }) => (
                    <ProblemText key={`${runId}/${detail}`} problem={finding} />
                  ))}
                </div>
              </li>
            )
          })}
        </ol>
      </div>
    </Sheet>
  )
}
