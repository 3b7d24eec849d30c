import { Archive, Hash, Lock, Waypoints } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { Channel } from '../../protocol/model.ts'
import { PersonAvatar } from '../ui/avatar.tsx'
import { usePartner } from './channel-title.ts'

export function ChannelIcon({ channel, className = 'text-faint' }: { channel: Channel; className?: string }) {
  const { t } = useTranslation()
  const partner = usePartner(channel)
  if (partner)
    return (
      <span className="-mx-px">
        <PersonAvatar name={partner.name} size="xs" />
      </span>
    )
  if (channel.room && !channel.archived) {
    return (
      <span className="relative flex">
        <Waypoints role="img" aria-label={t('room.label')} className={className} />
        {channel.private && (
          <Lock
            role="img"
            aria-label={t('channel.private')}
            className="absolute -right-1.5 -bottom-1 size-2.5! text-faint"
          />
        )}
      </span>
    )
  }
  if (channel.private) return <Lock role="img" aria-label={t('channel.private')} className={className} />
  return channel.archived ? <Archive className={className} /> : <Hash className={className} />
}
