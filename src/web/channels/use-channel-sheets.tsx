import type { Agent, Channel } from '../../protocol/model.ts'
import { lazily } from '../ui/boundary.tsx'
import { useOverlay } from '../ui/overlay.tsx'

const AgentSheet = lazily(async () => (await import('../agents/agent-sheet.tsx')).AgentSheet)
const NewChannelSheet = lazily(async () => (await import('./new-channel-sheet.tsx')).NewChannelSheet)
const ChannelSettingsSheet = lazily(async () => (await import('./channel-settings-sheet.tsx')).ChannelSettingsSheet)
const BudgetSheet = lazily(async () => (await import('../rooms/budget-sheet.tsx')).BudgetSheet)
const DirectSheet = lazily(async () => (await import('./direct-sheet.tsx')).DirectSheet)
const MemberSheet = lazily(async () => (await import('./member-sheet.tsx')).MemberSheet)

export function useChannelSheets() {
  const show = useOverlay()
  return {
    create: () => show((close) => <NewChannelSheet onClose={close} />),
    direct: () => show((close) => <DirectSheet onClose={close} />),
    settings: (channel: Channel) => show((close) => <ChannelSettingsSheet channel={channel} onClose={close} />),
    budget: (room: Channel) => show((close) => <BudgetSheet room={room} onClose={close} />),
    members: (channel: Channel) => show((close) => <MemberSheet channelId={channel.id} onClose={close} />),
    /** Without an agent, adds one. */
    agent: (channel: Channel, agent?: Agent) =>
      show((close) => <AgentSheet channel={channel} agent={agent} onClose={close} />),
  }
}
