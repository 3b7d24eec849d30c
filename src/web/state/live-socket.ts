import { LIVE_PATH, type LiveFrame } from '../../protocol/live.ts'
import { type DownCause, keepSocket } from './socket.ts'

interface Listener {
  onFrame(frame: LiveFrame): void
  onDown(cause: DownCause): void
}

/** Follows the hub's changes, resuming from the last frame. Returns the function that stops it. */
export function openLiveSocket(token: string, { onFrame, onDown }: Listener) {
  let position: { epoch: string; after: string } | undefined
  return keepSocket<LiveFrame>({
    token,
    path: () => (position ? `${LIVE_PATH}?${new URLSearchParams(position)}` : LIVE_PATH),
    onFrame(frame) {
      if (frame.type === 'snapshot') position = { epoch: frame.epoch, after: String(frame.seq) }
      else if (position) position.after = String(frame.seq)
      onFrame(frame)
    },
    onDown,
  }).close
}
