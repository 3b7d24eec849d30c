import { Archive, Hash, Lock } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { Channel } from '../../protocol/model.ts'

export function ChannelIcon({ channel, className = 'text-faint' }: { channel: Channel; className?: string }) {
  const { t } = useTranslation()
  if (channel.private) return <Lock role="img" aria-label={t('channel.private')} className={className} />
  return channel.archived ? <Archive className={className} /> : <Hash className={className} />
}
