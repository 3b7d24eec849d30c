import type { Channel } from '../../protocol/model.ts'
import type { Hub } from '../core/hub.ts'
import { sourceOf } from '../records/channels.ts'

/** A machine's clone for a channel. It throws what would keep a run from starting there. */
export const checkSource = ({ hosts }: Hub, channel: Channel, hostId: string) =>
  hosts.commands(hostId).checkSource({ source: sourceOf(channel, hosts.get(hostId).ownerId) })
