import { ArrowRight, GitBranch, Hand, Laptop } from 'lucide-react'
import { useRef, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { Link, Redirect, useLocation } from 'wouter'
import type { Channel } from '../../../protocol/model.ts'
import { channelPath } from '../../addresses.ts'
import { ProviderChoice, useProviders } from '../../agents/provider-choice.tsx'
import { channelNameFor } from '../../channels/channel-name.ts'
import { FolderField, useFolder } from '../../folders/folder-field.tsx'
import { ProposalFields, useProposal } from '../../folders/proposal-fields.tsx'
import { useLive, useWorkspace } from '../../state/context.ts'
import { Button } from '../../ui/button.tsx'
import { FieldGroup } from '../../ui/field.tsx'
import { Hamlet } from '../../ui/hamlet.tsx'
import { useAction } from '../../ui/hooks.ts'
import { ProblemNote } from '../../ui/problem.tsx'
import { DemoOffer } from './demo-offer.tsx'

const PROMISES = [
  ['own', Laptop],
  ['asks', Hand],
  ['branch', GitBranch],
] as const

/** The first run: from nothing to a composer that holds the first mention. */
export function Welcome() {
  const { t } = useTranslation()
  const { api, mirror, drafts } = useWorkspace()
  const [, navigate] = useLocation()
  const providers = useProviders()
  const folder = useFolder(null)
  const proposal = useProposal(folder)
  const provider = providers.chosen?.id
  const noneReady = providers.all?.every(({ state }) => state !== 'ready')
  const name = folder.path && channelNameFor(folder.path)
  // Kept for a second try, should adding the agent fail.
  const made = useRef<Channel>(undefined)
  const [started, setStarted] = useState(false)
  const settledIn = useLive(({ channels }) => channels.length > 0)

  const start = useAction(async () => {
    if (!name || !provider) return
    setStarted(true)
    await proposal.save()
    const settings = { repo: folder.path, ...proposal.values }
    const channel = await (made.current
      ? api.channels.update({ channel: made.current.id, ...settings })
      : api.channels.create({ name, ...settings }))
    made.current = channel
    const agent = await api.agents.add({ channel: channel.id, provider })
    await mirror.until(({ agents }) => agents.some(({ id }) => id === agent.id))
    drafts.append({ channelId: channel.id, threadId: null }, `@${agent.handle} `)
    navigate(channelPath(channel.name), { replace: true })
  })

  if (settledIn && !started) return <Redirect replace to="/" />
  return (
    <main className="flex h-full overflow-y-auto px-4 py-6">
      <div className="m-auto grid w-full max-w-135 animate-rise items-center gap-x-16 gap-y-6 lg:max-w-245 lg:grid-cols-[1fr_33.75rem]">
        <div className="max-lg:text-center">
          <Hamlet className="w-56 max-lg:mx-auto lg:-ml-2 lg:w-88" />
          <h1 className="mt-4 font-semibold text-2xl lg:mt-7">{t('welcome.title')}</h1>
          <p className="mt-1.5 text-balance text-soft lg:text-lg">{t('welcome.text')}</p>
          <ul className="mt-6 space-y-2.5 text-sm text-soft max-lg:hidden">
            {PROMISES.map(([key, Icon]) => (
              <li key={key} className="flex items-center gap-2.5">
                <Icon className="text-accent" />
                {t(`welcome.promise.${key}`)}
              </li>
            ))}
          </ul>
        </div>
        <form
          className="space-y-5 rounded-2xl border bg-surface p-4 shadow-card sm:p-6"
          onSubmit={(event) => {
            event.preventDefault()
            start.run()
          }}
        >
          {noneReady && <DemoOffer prominent />}
          <FieldGroup label={t('welcome.agent')}>
            <ProviderChoice providers={providers} />
          </FieldGroup>
          {providers.host && <FolderField folder={folder} hint={t('welcome.folderHint')} />}
          <ProposalFields proposal={proposal} />
          {start.problem && <ProblemNote problem={start.problem} />}
          <Button
            type="submit"
            variant="primary"
            className="min-h-10 w-full"
            disabled={!name || !provider}
            busy={start.busy}
          >
            <span className="truncate">
              {name && provider ? t('welcome.startNamed', { name, handle: provider }) : t('welcome.start')}
            </span>
            <ArrowRight />
          </Button>
          <p className="-mt-2 -mb-2 flex items-center justify-center gap-2 text-faint text-sm">
            {!noneReady && <DemoOffer />}
            <Link href="/village" className="rounded-md px-2.5 py-1 font-medium hover:bg-press hover:text-ink">
              {t('welcome.skip')}
            </Link>
          </p>
        </form>
      </div>
    </main>
  )
}
