import { Link } from 'wouter'
import type { Channel } from '../../protocol/model.ts'
import { ChannelIcon } from './channel-icon.tsx'

/** A channel's name, as a link to it or to something in it. */
export function ChannelLink({ channel, href }: { channel: Channel; href: string }) {
  return (
    <Link
      href={href}
      className="flex w-fit min-w-0 max-w-full items-center gap-1 rounded font-semibold hover:underline"
    >
      <ChannelIcon channel={channel} className="size-3.5 text-faint" />
      <span className="truncate">{channel.name}</span>
    </Link>
  )
}
