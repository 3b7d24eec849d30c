import { CircleOff, ShieldCheck, TriangleAlert } from 'lucide-react'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Run } from '../../../protocol/model.ts'
import type { SetupItem } from '../../../protocol/own-setup.ts'
import { useWorkspace } from '../../state/context.ts'
import { Button } from '../../ui/button.tsx'
import { Empty, Loading } from '../../ui/empty.tsx'
import { useAction } from '../../ui/hooks.ts'
import { ProblemNote } from '../../ui/problem.tsx'
import { useFollowing } from '../../ui/query.ts'

const cardLook = 'divide-y rounded-xl border bg-raised shadow-card'
const rowLook = 'grid gap-x-4 gap-y-1 px-3.5 py-2.5 sm:grid-cols-[8.5rem_1fr]'

function TrustQuestion({ run: { channelId, hostId: host } }: { run: Run }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const [trusted, setTrusted] = useState(false)
  const trust = useAction(async () => {
    const { folder: path } = await api.channels.folder({ channel: channelId, host })
    await api.setup.accept({ path, host, trusted: true })
    setTrusted(true)
  })
  return (
    <div className="space-y-2 rounded-xl bg-accent-wash px-3.5 py-3">
      <div className="flex flex-wrap items-center justify-between gap-3 text-sm">
        <p role="status" className="min-w-48 flex-1">
          {t(trusted ? 'loaded.trusted' : 'loaded.question')}
        </p>
        {!trusted && (
          <Button variant="primary" size="sm" icon={ShieldCheck} busy={trust.busy} onClick={() => trust.run()}>
            {t('proposed.trust')}
          </Button>
        )}
      </div>
      {trust.problem && <ProblemNote problem={trust.problem} />}
    </div>
  )
}

function LeftOutRow({ kind, name, leftOut = 'failed', detail, run }: SetupItem & { run: Run }) {
  const { t } = useTranslation()
  const Icon = leftOut === 'failed' ? TriangleAlert : CircleOff
  return (
    <li className={rowLook}>
      <span className="text-faint text-sm">{t(`loaded.kind.${kind}`)}</span>
      <div className="wrap-anywhere min-w-0">
        <p className="font-mono text-xs leading-5">{name === '*' ? t('loaded.all') : name}</p>
        <p className={`flex gap-1.5 text-xs ${leftOut === 'failed' ? 'text-danger' : 'text-faint'}`}>
          <Icon className="mt-0.5 size-3" />
          <span>
            {t(leftOut === 'closed' && run.policy?.ownSetup ? 'confirmation.setupLeftOut' : `loaded.why.${leftOut}`)}{' '}
            {detail}
          </span>
        </p>
      </div>
    </li>
  )
}

/** Which parts of its owner's set-up the run loaded. */
export function RunSetup({ run }: { run: Run }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const { id, step, session } = run
  const version = `${step}/${session?.activity}/${session?.toolCount}`
  const { value: items, problem } = useFollowing(() => api.setup.loaded({ id }), [id], version)
  if (!items && !problem) return <Loading />
  if (items?.length === 0) return <Empty title={t('loaded.emptyTitle')} text={t('loaded.emptyText')} />
  const loaded = items?.filter(({ leftOut }) => !leftOut) ?? []
  const leftOut = items?.filter((item) => item.leftOut) ?? []
  return (
    <div className="overflow-y-auto">
      <div className="mx-auto max-w-200 space-y-5 px-4 py-5 md:px-6">
        {problem && <ProblemNote problem={problem} />}
        {leftOut.some((item) => item.leftOut === 'untrusted') && <TrustQuestion run={run} />}
        {leftOut.length > 0 && (
          <section aria-label={t('loaded.leftOut')}>
            <h2 className="mb-2 font-semibold text-sm">{t('loaded.leftOut')}</h2>
            <ul className={cardLook}>
              {leftOut.map((item) => (
                <LeftOutRow key={`${item.kind} ${item.name}`} {...item} run={run} />
              ))}
            </ul>
          </section>
        )}
        {loaded.length > 0 && (
          <section aria-label={t('loaded.loaded')}>
            <h2 className="mb-2 font-semibold text-sm">{t('loaded.loaded')}</h2>
            <dl className={cardLook}>
              {[...new Set(loaded.map(({ kind }) => kind))].map((kind) => (
                <div key={kind} className={rowLook}>
                  <dt className="text-faint text-sm">{t(`loaded.kind.${kind}`)}</dt>
                  <dd className="flex min-w-0 flex-wrap gap-1.5">
                    {loaded
                      .filter((item) => item.kind === kind)
                      .map(({ name }) => (
                        <code key={name} className="wrap-anywhere rounded-md bg-press px-1.5 py-0.5 text-xs">
                          {name}
                        </code>
                      ))}
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        )}
      </div>
    </div>
  )
}
