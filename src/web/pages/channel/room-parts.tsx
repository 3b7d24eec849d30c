import type { Channel } from '../../../protocol/model.ts'
import { RequestBox } from '../../requests/request-form.tsx'
import { useLive } from '../../state/context.ts'
import { lazily } from '../../ui/boundary.tsx'
import { StopSwitch } from './stop-switch.tsx'

const RoomTotal = lazily(async () => (await import('../../rooms/room-total.tsx')).RoomTotal)
const HaltBar = lazily(async () => (await import('./halt-bar.tsx')).HaltBar)

interface Props {
  channel: Channel
}

/** For the bar above a channel, or above a thread that covers it. */
export const RoomControls = ({ channel }: Props) =>
  channel.room && (
    <>
      <RoomTotal channelId={channel.id} />
      <StopSwitch room={channel} />
    </>
  )

export const HaltNotice = ({ channel }: Props) => channel.halt && <HaltBar room={channel} halt={channel.halt} />

/** A pause belongs to no run, so no run card shows it. */
export function PausedExchange({ channel }: Props) {
  const pause = useLive(({ requests }) =>
    requests.find(({ kind, channelId }) => kind === 'pause' && channelId === channel.id),
  )
  return (
    pause && (
      <div className="mx-3 mb-3 shrink-0 animate-rise md:mx-5">
        <RequestBox key={pause.id} request={pause} />
      </div>
    )
  )
}
