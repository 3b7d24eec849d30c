import type { Change } from '../../protocol/live.ts'
import type { Channel } from '../../protocol/model.ts'
import { may, type PersonPrincipal } from '../access.ts'
import { agentSeenBy } from '../records/agents.ts'
import { seenBy } from '../village/sharing.ts'

/** Who a change is for: those who may read a channel, one person, or with neither, everybody. */
function scopeOf(change: Exclude<Change, { type: 'collision' | 'collision-removed' }>): {
  channelId?: string | null
  ownerId?: string
} {
  switch (change.type) {
    case 'person':
    case 'host':
    case 'host-removed':
      return {}
    case 'channel':
      return { channelId: change.channel.id }
    case 'agent':
      return change.agent
    case 'message':
      return change.message
    case 'access':
      return { ownerId: change.personId }
    case 'unread':
      return change.unread
    case 'mention':
      return change.mention
    case 'mute':
      return change.place
    case 'run':
      return change.run
    case 'task':
      return change.task
    case 'schedule':
      return change.schedule
    case 'request':
      return change.request
    case 'buddy':
      return change.buddy
    case 'project':
      return change.project
    case 'space':
      return change.space
    case 'agent-removed':
    case 'schedule-removed':
    case 'request-closed':
    case 'buddy-removed':
    case 'project-removed':
    case 'space-removed':
      return change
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

    /** A change as this person gets it, if at all. */
    shown(change: Change): Change[] {
      // A person's own marks in a channel are theirs alone, and only while they can read it.
      if (change.type === 'access' || ('personId' in change && change.personId !== me.id)) return []
      if (change.type === 'buddy') {
        const { buddy } = change
        const sees = may(me, { to: 'view', buddy }) && (!buddy.run || readable.get(buddy.run.channelId))
        return sees ? [{ ...change, buddy: seenBy(me, buddy) }] : []
      }
      if (change.type === 'collision' || change.type === 'collision-removed') {
        const { channelIds } = change.type === 'collision' ? change.collision : change
        return channelIds.every((id) => readable.get(id)) ? [change] : []
      }
      const { channelId, ownerId } = scopeOf(change)
      const sees = channelId ? readable.get(channelId) : ownerId === undefined || may(me, { to: 'control', ownerId })
      if (!sees) return []
      return [change.type === 'agent' ? { ...change, agent: agentSeenBy(me, change.agent) } : change]
    },
  }
}
