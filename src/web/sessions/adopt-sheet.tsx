import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { useLocation } from 'wouter'
import { limits } from '../../protocol/limits.ts'
import type { Adoption } from '../../protocol/takeover.ts'
import type { Buddy } from '../../protocol/village.ts'
import { channelPath } from '../addresses.ts'
import { LineCounts } from '../diff/line-counts.tsx'
import { useLive, useWorkspace } from '../state/context.ts'
import { Choice } from '../ui/choice.tsx'
import { FieldGroup, TextField } from '../ui/field.tsx'
import { useAction } from '../ui/hooks.ts'
import { Note, ProblemNote } from '../ui/problem.tsx'
import { useQuery } from '../ui/query.ts'
import { FormSheet } from '../ui/sheet.tsx'
import { Badge, Spinner } from '../ui/status.tsx'

const listLook = 'divide-y rounded-lg border bg-sunken text-sm [&>li]:flex [&>li]:gap-2 [&>li]:px-3 [&>li]:py-1.5'

function Copied({ adoption }: { adoption: Adoption }) {
  const { t } = useTranslation()
  const { baseBranch: base, commits, commitCount, files, fileCount, stat } = adoption
  if (commitCount + fileCount === 0) return <p className="text-sm text-soft">{t('adopt.nothing', { base })}</p>
  const more = (total: number) => total > 0 && <li className="text-faint">{t('adopt.more', { total })}</li>
  return (
    <>
      {commitCount > 0 && (
        <FieldGroup label={t('adopt.commits', { count: commitCount, base })}>
          <ul className={listLook}>
            {commits.map(({ id, subject, pushed }) => (
              <li key={id} className="items-center">
                <code className="text-faint text-xs">{id.slice(0, 7)}</code>
                <span className="mr-auto truncate">{subject}</span>
                {!pushed && <Badge tone="wait">{t('adopt.unpushed')}</Badge>}
              </li>
            ))}
            {more(commitCount - commits.length)}
          </ul>
        </FieldGroup>
      )}
      {fileCount > 0 && (
        <FieldGroup label={t('adopt.files', { count: fileCount })}>
          <ul className={listLook}>
            {files.map((path) => (
              <li key={path}>
                <code className="wrap-anywhere text-xs">{path}</code>
              </li>
            ))}
            {more(fileCount - files.length)}
          </ul>
        </FieldGroup>
      )}
      <p className="-mt-3 flex gap-2 text-faint text-xs">
        {t('diff.files', { count: stat.files })}
        <LineCounts {...stat} />
      </p>
    </>
  )
}

/** Shows what a task would get of a session, and makes that task. */
export function AdoptSheet({ buddy, onClose }: { buddy: Buddy; onClose(): void }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const [, navigate] = useLocation()
  const { id: session, hostId, provider, projectPath } = buddy
  const agents = useLive(({ agents }) => agents.filter((it) => it.hostId === hostId && it.provider === provider))
  const channels = useLive(({ channels, me }) =>
    channels.filter((it) => !it.archived && !it.direct && it.memberIds.includes(me.id)),
  )
  const seats = channels.flatMap(({ id, name, repo }) =>
    agents.flatMap(({ channelId, handle }) => (channelId === id ? { channel: name, agent: handle, repo } : [])),
  )
  const [chosen, setChosen] = useState(
    () => seats.find(({ repo }) => `${repo}/`.startsWith(`${projectPath}/`)) ?? seats[0],
  )
  const [title, setTitle] = useState('')
  const [looks, setLooks] = useState(0)
  const wish = chosen && { session, channel: chosen.channel, agent: chosen.agent }
  const { value: adoption, problem } = useQuery(wish ? () => api.tasks.adoption(wish) : null, [wish, looks])
  const action = useAction(async () => {
    if (!wish) return
    const task = await api.tasks
      .adopt({ ...wish, state: adoption?.state, title: title.trim() || undefined })
      .catch((error) => {
        // The folder may have changed.
        setLooks(looks + 1)
        throw error
      })
    onClose()
    navigate(channelPath(wish.channel, task.threadId))
  })
  return (
    <FormSheet
      ready={adoption !== undefined}
      title={t('adopt.title', { name: buddy.name })}
      submit={t('adopt.submit')}
      action={action}
      onClose={onClose}
    >
      <p className="text-sm text-soft">{t('adopt.text')}</p>
      {chosen ? (
        <FieldGroup label={t('adopt.agent')}>
          {seats.map((seat) => (
            <Choice
              key={`${seat.channel} ${seat.agent}`}
              name="seat"
              title={`#${seat.channel}`}
              hint={`@${seat.agent}`}
              checked={seat.channel === chosen.channel && seat.agent === chosen.agent}
              onChange={() => setChosen(seat)}
            />
          ))}
        </FieldGroup>
      ) : (
        <Note tone="wait">{t('adopt.noAgent', { provider: t(`provider.${provider}`) })}</Note>
      )}
      {problem && <ProblemNote problem={problem} />}
      {chosen && !problem && !adoption && <Spinner className="mx-auto text-faint" />}
      {adoption && (
        <>
          <Copied adoption={adoption} />
          <TextField
            label={t('adopt.taskTitle')}
            most={limits.titleLength}
            placeholder={adoption.title}
            value={title}
            onChange={({ target }) => setTitle(target.value)}
          />
        </>
      )}
    </FormSheet>
  )
}
