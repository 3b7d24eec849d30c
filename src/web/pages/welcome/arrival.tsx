import { Plus } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { Link, useLocation } from 'wouter'
import type { Channel } from '../../../protocol/model.ts'
import { RecoveryBanner } from '../../account/recovery-banner.tsx'
import { channelPath } from '../../addresses.ts'
import { useChannelSheets } from '../../channels/use-channel-sheets.tsx'
import { ChannelIcon } from '../../layout/channel-icon.tsx'
import { useSortedChannels } from '../../layout/channel-order.ts'
import { useLive, useRights, useWorkspace } from '../../state/context.ts'
import { Button } from '../../ui/button.tsx'
import { Hamlet } from '../../ui/hamlet.tsx'
import { useAction } from '../../ui/hooks.ts'
import { useProblemToast } from '../../ui/toast.tsx'

function ChannelRow({ channel }: { channel: Channel }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const [, navigate] = useLocation()
  const person = useLive(({ me }) => me.id)
  const may = useRights(channel.id)
  const { id, name, topic, memberIds } = channel
  const join = useAction(async () => {
    await api.channels.addMember({ channel: id, person })
    navigate(channelPath(name))
  }, useProblemToast())
  return (
    <li className="flex items-center gap-2 pr-3 hover:bg-hover">
      <Link
        href={channelPath(name)}
        className="flex min-w-0 flex-1 items-center gap-3 rounded-xl py-2.5 pl-4 -outline-offset-2"
      >
        <ChannelIcon channel={channel} />
        <span className="min-w-0">
          <span className="block truncate font-semibold text-sm">{name}</span>{' '}
          <span className="block truncate text-faint text-xs">
            {[t('signIn.members', { count: memberIds.length }), topic].filter(Boolean).join(' · ')}
          </span>
        </span>
      </Link>
      {!may.post && (
        <Button size="sm" aria-label={t('signIn.joinNamed', { name })} busy={join.busy} onClick={() => join.run()}>
          {t('signIn.join')}
        </Button>
      )}
    </li>
  )
}

/** An invited person's first screen. */
export function Arrival() {
  const { t } = useTranslation()
  const name = useLive(({ me }) => me.name)
  const channels = useSortedChannels().filter(({ archived, direct }) => !archived && !direct)
  const sheets = useChannelSheets()
  return (
    <main className="flex h-full flex-col overflow-y-auto">
      <RecoveryBanner />
      <div className="m-auto w-full max-w-120 animate-rise px-4 py-6">
        <Hamlet className="mx-auto w-56" />
        <h1 className="wrap-anywhere mt-4 text-center font-semibold text-2xl">{t('signIn.welcomeTitle', { name })}</h1>
        <p className="mt-1.5 text-balance text-center text-soft">
          {t(channels.length > 0 ? 'signIn.pick' : 'signIn.noChannels')}
        </p>
        <ul className="mt-6 divide-y overflow-hidden rounded-xl border bg-surface shadow-card empty:hidden">
          {channels.map((channel) => (
            <ChannelRow key={channel.id} channel={channel} />
          ))}
        </ul>
        <p className="mt-4 flex items-center justify-center gap-2 text-faint text-sm">
          <Button size="sm" variant="ghost" icon={Plus} onClick={sheets.create}>
            {t('channel.new')}
          </Button>
          <Link
            href={channels.length > 0 ? '/' : '/village'}
            className="rounded-md px-2.5 py-1 font-medium hover:bg-press hover:text-ink"
          >
            {t('welcome.skip')}
          </Link>
        </p>
      </div>
    </main>
  )
}
