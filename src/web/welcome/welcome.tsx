import { ArrowRight } from 'lucide-react'
import { useRef, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { Link, Redirect, useLocation } from 'wouter'
import type { Channel } from '../../protocol/model.ts'
import { channelPath } from '../addresses.ts'
import { ProviderChoice, useProviders } from '../agents/provider-choice.tsx'
import { channelNameFor } from '../channels/channel-name.ts'
import { FolderField, useFolder } from '../folders/folder-field.tsx'
import { useLive, useWorkspace } from '../state/context.ts'
import { Button } from '../ui/button.tsx'
import { FieldGroup } from '../ui/field.tsx'
import { Hamlet } from '../ui/hamlet.tsx'
import { useAction } from '../ui/hooks.ts'
import { ProblemNote } from '../ui/problem.tsx'

/** The first run: from nothing to a composer that holds the first mention. */
export function Welcome() {
  const { t } = useTranslation()
  const { api, mirror, drafts } = useWorkspace()
  const [, navigate] = useLocation()
  const providers = useProviders()
  const folder = useFolder(null)
  const provider = providers.chosen?.id
  const name = folder.path && channelNameFor(folder.path)
  // Kept for a second try, should adding the agent fail.
  const made = useRef<Channel>(undefined)
  const [started, setStarted] = useState(false)
  const settledIn = useLive(({ channels }) => channels.length > 0)

  const start = useAction(async () => {
    if (!name || !provider) return
    setStarted(true)
    const repo = folder.path
    const channel = await (made.current
      ? api.channels.update({ channel: made.current.id, repo })
      : api.channels.create({ name, repo }))
    made.current = channel
    const agent = await api.agents.add({ channel: channel.id, provider })
    await mirror.until(({ agents }) => agents.some(({ id }) => id === agent.id))
    drafts.append({ channelId: channel.id, threadId: null }, `@${agent.handle} `)
    navigate(channelPath(channel.name), { replace: true })
  })

  if (settledIn && !started) return <Redirect replace to="/" />
  return (
    <main className="flex h-full overflow-y-auto px-4 py-6">
      <div className="m-auto w-full max-w-135 animate-rise">
        <Hamlet className="mx-auto w-60" />
        <h1 className="mt-4 text-center font-semibold text-2xl">{t('welcome.title')}</h1>
        <p className="mt-1 text-balance text-center text-soft">{t('welcome.text')}</p>
        <form
          className="mt-6 space-y-5 rounded-2xl border bg-surface p-4 shadow-card sm:p-6"
          onSubmit={(event) => {
            event.preventDefault()
            start.run()
          }}
        >
          <FieldGroup label={t('welcome.agent')}>
            <ProviderChoice providers={providers} />
          </FieldGroup>
          {providers.host && <FolderField folder={folder} hint={t('welcome.folderHint')} />}
          {start.problem && <ProblemNote problem={start.problem} />}
          <Button
            type="submit"
            variant="primary"
            className="h-10! w-full"
            disabled={!name || !provider}
            busy={start.busy}
          >
            <span className="truncate">
              {name && provider ? t('welcome.startNamed', { name, handle: provider }) : t('welcome.start')}
            </span>
            <ArrowRight />
          </Button>
        </form>
        <p className="mt-4 text-center text-faint text-sm">
          <Link href="/desk" className="rounded underline decoration-line-strong underline-offset-3 hover:text-ink">
            {t('welcome.skip')}
          </Link>
        </p>
      </div>
    </main>
  )
}
