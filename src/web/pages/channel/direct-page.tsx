import { Search } from 'lucide-react'
import { useMemo } from 'react'
import { useTranslation } from 'react-i18next'
import { useLocation, useSearchParams } from 'wouter'
import type { Channel, Person } from '../../../protocol/model.ts'
import { useSignedInAgain } from '../../account/use-signed-in-again.ts'
import { searchPath } from '../../addresses.ts'
import { useMuting } from '../../channels/use-muting.ts'
import { Composer } from '../../composer/composer.tsx'
import { usePartner } from '../../layout/channel-title.ts'
import { PageHeader } from '../../layout/page.tsx'
import { MessageList } from '../../messages/message-list.tsx'
import { useRights, useWorkspace } from '../../state/context.ts'
import { PersonAvatar } from '../../ui/avatar.tsx'
import { Button, IconButton } from '../../ui/button.tsx'
import { cx } from '../../ui/cx.ts'
import { Empty } from '../../ui/empty.tsx'
import { Note } from '../../ui/problem.tsx'
import { useConfirm } from '../../ui/use-confirm.tsx'
import { ReadOnlyBar } from './read-only-bar.tsx'
import { ThreadPanel } from './thread-panel.tsx'
import { UnreadThreads } from './unread-threads.tsx'

/** For while the other person has been signed in again, and waits to be let back in. */
function LockedOut({ channel, person }: { channel: Channel; person: Person }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const [confirm, again] = [useConfirm(), useSignedInAgain(person)]
  const { id, name } = person
  if (!again) return null
  const ask = () =>
    confirm({
      title: t('recovery.letInNamed', { name }),
      text: t('recovery.letInText', { name, ...again }),
      submit: t('recovery.letIn'),
      act: () => api.channels.addMember({ channel: channel.id, person: id }),
    })
  return (
    <div className="mx-3 mb-2 md:mx-5">
      <Note tone="wait">
        <p className="mb-2">{t('direct.lockedOut', { name })}</p>
        <Button size="sm" onClick={ask}>
          {t('recovery.letIn')}
        </Button>
      </Note>
    </div>
  )
}

export function DirectPage({ channel, threadId }: { channel: Channel; threadId: string | null }) {
  const { t } = useTranslation()
  const place = useMemo(() => ({ channelId: channel.id, threadId: null }), [channel.id])
  const [, navigate] = useLocation()
  const linked = Number(useSearchParams()[0].get('at')) || undefined
  const [may, muting, partner] = [useRights(channel.id), useMuting(place), usePartner(channel)]
  if (!partner) return null
  const { name } = partner
  const privacy = t('direct.private', { name })
  const start = (
    <div className="px-3 pt-8 pb-1 md:px-5">
      <PersonAvatar name={name} size="lg" />
      <h2 className="wrap-anywhere mt-3 font-semibold text-xl">{name}</h2>
      <p className="wrap-anywhere text-faint">{privacy}</p>
    </div>
  )
  return (
    <>
      <section aria-label={name} className={cx('relative flex min-w-0 flex-1 flex-col', threadId && 'max-lg:hidden')}>
        <PageHeader title={name}>
          <h1 className="mr-auto flex min-w-0 items-center gap-2 font-semibold">
            <PersonAvatar name={name} size="sm" />
            <span className="truncate">{name}</span>
          </h1>
          <UnreadThreads channel={channel} openThreadId={threadId} />
          <IconButton label={muting.label} icon={muting.icon} onClick={muting.toggle} />
          <IconButton
            label={t('direct.search')}
            icon={Search}
            onClick={() => navigate(searchPath({ channel: channel.name }))}
          />
        </PageHeader>
        <MessageList
          place={place}
          channel={channel}
          linked={threadId ? undefined : linked}
          start={start}
          empty={<Empty title={t('channel.noMessages')} text={privacy} />}
        />
        {channel.lockedOutIds.includes(partner.id) && <LockedOut channel={channel} person={partner} />}
        {may.post ? (
          <Composer place={place} label={t('direct.composer', { name })} autoFocus={!threadId} />
        ) : (
          <ReadOnlyBar channel={channel} />
        )}
      </section>
      {threadId && <ThreadPanel key={threadId} channel={channel} threadId={threadId} linked={linked} />}
    </>
  )
}
