import { HEARTBEAT_MS, LIVE_PATH, type LiveFrame } from '../../protocol/live.ts'

const WATCH_MS = 2000
const LONGEST_PAUSE_MS = 4000

interface Listener {
  onFrame(frame: LiveFrame): void
  /** `silent`: the socket looked open but was dead, as after a sleep. */
  onDown(cause: 'closed' | 'silent'): void
}

/** Keeps one socket to the hub open, resuming from the last frame. Returns the function that closes it. */
export function openLiveSocket(token: string, { onFrame, onDown }: Listener) {
  let socket: WebSocket
  let position: { epoch: string; seq: number } | undefined
  let heardAt = 0
  let failures = 0
  let pause: ReturnType<typeof setTimeout> | undefined

  function connect() {
    const query = position ? `?${new URLSearchParams({ epoch: position.epoch, after: String(position.seq) })}` : ''
    socket = new WebSocket(location.origin.replace('http', 'ws') + LIVE_PATH + query, ['thorp', `bearer.${token}`])
    heardAt = Date.now()
    socket.onclose = () => reconnect('closed')
    socket.onmessage = ({ data }) => {
      const frame: LiveFrame = JSON.parse(data)
      heardAt = Date.now()
      failures = 0
      if (frame.type === 'snapshot') position = { epoch: frame.epoch, seq: frame.seq }
      else if (position) position.seq = frame.seq
      onFrame(frame)
    }
  }

  function drop() {
    clearTimeout(pause)
    socket.onclose = socket.onmessage = null
    socket.close()
  }

  function reconnect(cause: 'closed' | 'silent') {
    drop()
    heardAt = Date.now()
    pause = setTimeout(connect, Math.min(200 * 2 ** failures++, LONGEST_PAUSE_MS) * (0.5 + Math.random() / 2))
    onDown(cause)
  }

  // Timers stand still while a laptop sleeps, so silence is measured by the wall clock.
  const watchdog = setInterval(() => Date.now() - heardAt > 2 * HEARTBEAT_MS && reconnect('silent'), WATCH_MS)
  connect()
  return () => {
    clearInterval(watchdog)
    drop()
  }
}
