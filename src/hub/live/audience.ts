import type { Change } from '../../protocol/live.ts'
import type { Channel } from '../../protocol/model.ts'
import { may, type PersonPrincipal } from '../access.ts'

function channelOf(change: Change): string | undefined {
  switch (change.type) {
    case 'person':
    case 'host':
      return undefined
    case 'channel':
      return change.channel.id
    case 'agent':
      return change.agent.channelId
    case 'message':
      return change.message.channelId
    case 'unread':
      return change.unread.channelId
    case 'run':
      return change.run.channelId
    case 'request':
      return change.request.channelId
    case 'agent-removed':
    case 'request-closed':
      return change.channelId
  }
}

/** What one person is told, given all channels as they were when that person connected. */
export function createAudience(me: PersonPrincipal, channels: Channel[]) {
  const readable = new Map(channels.map((channel) => [channel.id, may(me, { to: 'read', channel })]))

  return {
    /** Takes note of changed channels, and says whether the person has gained or lost sight of an existing one. */
    shifts(changes: Change[]): boolean {
      let shifted = false
      for (const change of changes) {
        if (change.type !== 'channel') continue
        const now = may(me, { to: 'read', channel: change.channel })
        shifted ||= readable.get(change.channel.id) === !now
        readable.set(change.channel.id, now)
      }
      return shifted
    },

    sees(change: Change): boolean {
      if (change.type === 'unread' && change.personId !== me.id) return false
      const channelId = channelOf(change)
      return channelId === undefined || readable.get(channelId) === true
    },
  }
}
