import type { Socket } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Size, TerminalFrame, ViewerMessage } from '../../protocol/terminal.ts'
import type { Screen } from './screen.ts'
import { isPassive } from './sequences.ts'

/**
 * How much output may be sent to a viewer and not yet acknowledged. This bounds every buffer between the keeper and its
 * screen.
 */
const WINDOW_LENGTH = 1_000_000
/** Longer than a CLI takes to report a dialog that a key has opened. */
const QUIET_MS = 1000

interface Viewer {
  socket: Socket
  size: Size
  /** Sent and not yet drawn. */
  owed: number
  behind: boolean
  hasTyped: boolean
}

/** Those who watch a screen. None can slow the program or another viewer. */
export function createViewers(screen: Screen, resizeProgram: (size: Size) => void) {
  /** The active one comes first. */
  let viewers: Viewer[] = []
  let typedAt = Number.NEGATIVE_INFINITY
  let unsent = ''

  function send(viewer: Viewer, frame: TerminalFrame) {
    if (viewer.behind) return
    viewer.socket.write(`${JSON.stringify(frame)}\n`)
    if ('data' in frame) viewer.owed += frame.data.length
  }

  function flush() {
    for (const viewer of unsent ? viewers : []) {
      viewer.behind ||= viewer.owed > WINDOW_LENGTH || viewer.socket.writableLength > 8 * WINDOW_LENGTH
      send(viewer, { type: 'output', data: unsent })
    }
    unsent = ''
  }

  function resync(viewer: Viewer) {
    flush()
    viewer.behind = false
    send(viewer, { type: 'snapshot', ...screen.snapshot() })
  }

  function fitToActive() {
    const [size, now] = [viewers.find(({ size }) => size.cols > 0)?.size, screen.size()]
    if (!size || (size.cols === now.cols && size.rows === now.rows)) return
    flush()
    screen.resize(size)
    resizeProgram(size)
    for (const viewer of viewers) send(viewer, { type: 'size', ...size })
  }

  function activate(viewer: Viewer) {
    viewers = [viewer, ...viewers.filter((other) => other !== viewer)]
    fitToActive()
  }

  function onMessage(viewer: Viewer, message: ViewerMessage) {
    if (message.type === 'drawn') {
      viewer.owed = Math.max(0, viewer.owed - message.length)
      if (viewer.behind && viewer.owed === 0) resync(viewer)
    } else if (message.type === 'resize') {
      viewer.size = { cols: message.cols, rows: message.rows }
      if (message.claim) activate(viewer)
      else fitToActive()
    } else if (!isPassive(message.data)) {
      viewer.hasTyped = true
      typedAt = performance.now()
      activate(viewer)
      screen.type(message.data)
    } else if (viewer.hasTyped && viewer === viewers[0]) screen.type(message.data)
  }

  return {
    /** Pieces that are drawn in one go leave as one frame. */
    show(data: string) {
      if (viewers.length === 0) return
      if (!unsent) queueMicrotask(flush)
      unsent += data
    },

    add(socket: Socket, { cols, rows }: Size) {
      const viewer = { socket, size: { cols, rows }, owed: 0, behind: true, hasTyped: false }
      viewers.push(viewer)
      fitToActive()
      resync(viewer)
      socket.on('close', () => {
        viewers = viewers.filter((other) => other !== viewer)
        fitToActive()
      })
      return (message: ViewerMessage) => onMessage(viewer, message)
    },

    async untilQuiet() {
      while (performance.now() - typedAt < QUIET_MS) await sleep(QUIET_MS - (performance.now() - typedAt))
    },
  }
}
