import { HEARTBEAT_MS } from '../../protocol/live.ts'

const WATCH_MS = 2000
const LONGEST_PAUSE_MS = 4000

/** `silent`: the socket looked open but was dead, as after a sleep. */
export type DownCause = 'closed' | 'silent'

interface Options<Frame> {
  token: string
  /** Read anew for each connection. */
  path(): string
  onOpen?(): void
  onFrame(frame: Frame, from: WebSocket): void
  onDown(cause: DownCause): void
}

/** Keeps one socket to the hub open until it is closed. */
export function keepSocket<Frame>({ token, path, onOpen, onFrame, onDown }: Options<Frame>) {
  let socket: WebSocket
  let heardAt = 0
  let failures = 0
  let pause: ReturnType<typeof setTimeout> | undefined

  function connect() {
    socket = new WebSocket(location.origin.replace('http', 'ws') + path(), ['thorp', `bearer.${token}`])
    heardAt = Date.now()
    socket.onopen = onOpen ?? null
    socket.onclose = () => reconnect('closed')
    socket.onmessage = ({ data }) => {
      heardAt = Date.now()
      failures = 0
      onFrame(JSON.parse(data), socket)
    }
  }

  function drop() {
    clearTimeout(pause)
    socket.onclose = socket.onmessage = null
    socket.close()
  }

  function reconnect(cause: DownCause) {
    drop()
    heardAt = Date.now()
    pause = setTimeout(connect, Math.min(200 * 2 ** failures++, LONGEST_PAUSE_MS) * (0.5 + Math.random() / 2))
    onDown(cause)
  }

  // Timers stand still while a laptop sleeps, so silence is measured by the wall clock.
  const watchdog = setInterval(() => Date.now() - heardAt > 2 * HEARTBEAT_MS && reconnect('silent'), WATCH_MS)
  connect()
  return {
    /** With no connection, the message is dropped. */
    send(message: unknown, to = socket) {
      if (to.readyState === WebSocket.OPEN) to.send(JSON.stringify(message))
    },
    close() {
      clearInterval(watchdog)
      drop()
    },
  }
}
