import type { Channel } from '../../protocol/model.ts'
import { lazily } from '../ui/boundary.tsx'

const Body = lazily(async () => (await import('./room-spend-body.tsx')).RoomSpendBody)

/** A channel's live spending, as a section of its rail. */
export const RoomSpend = ({ channel }: { channel: Channel }) => <Body key={channel.id} channel={channel} />
