// biome-ignore-all lint/suspicious/noControlCharactersInRegex: these patterns describe keys and escape sequences
import { once } from 'node:events'
import { WebSocket } from 'ws'
import { errorOf, ProblemError } from '../protocol/problem.ts'
import { inputMessages, TERMINAL_PATH, type TerminalFrame, type ViewerMessage } from '../protocol/terminal.ts'
import { addressOf, type Target } from './connect.ts'

/** Ctrl+\, which neither CLI uses: plain, and as the two extended keyboard protocols report it. */
const DETACH_KEY = /\x1c|\x1b\[92(?::\d*)*;(?:5|69|133|197)(?::1)?u|\x1b\[27;5;92~/
const DETACH_HINT = 'Ctrl+\\ detaches and leaves the session running.'
const ENDING_SIGNALS = ['SIGTERM', 'SIGINT', 'SIGHUP', 'SIGQUIT'] as const

const POP_KEYBOARD = '\x1b[<99u'
/** Undoes every mode that a program may have set, and leaves the cursor where it is. */
const PLAIN_MODES = [
  ...[1, 9, 45, 66, 1000, 1002, 1003, 1004, 1005, 1006, 1015, 1016, 2004, 2026, 2031].map((mode) => `\x1b[?${mode}l`),
  `\x1b7\x1b[?6l\x1b[r\x1b8\x1b[?7h\x1b[?25h\x1b[4l\x1b>\x1b(B\x1b[0m\x1b[0 q\x1b[>4;0m${POP_KEYBOARD}`,
].join('')
const [SAVE_TITLE, RESTORE_TITLE] = ['\x1b[22;0t', '\x1b[23;0t']

async function dial(hub: Target, sessionId: string): Promise<WebSocket> {
  try {
    const { url, token } = addressOf(hub)
    const { columns, rows } = process.stdout
    const path = `${TERMINAL_PATH}/${encodeURIComponent(sessionId)}?cols=${columns}&rows=${rows}`
    const socket = new WebSocket(url + path, ['thorp'], { headers: { authorization: `Bearer ${token}` } })
    // The first frame may come with the handshake, before anyone listens.
    await once(
      socket.once('open', () => socket.pause()),
      'open',
    )
    return socket
  } catch (error) {
    throw /response: 40[34]/.test(String(error))
      ? new ProblemError('terminalUnknown', { id: sessionId })
      : new ProblemError('unreachable')
  }
}

/** Shows a session's terminal in this one, until the person detaches or the session ends. */
export async function attach(hub: Target, sessionId: string): Promise<void> {
  const { stdin, stdout, stderr } = process
  if (!stdin.isTTY || !stdout.isTTY) throw new ProblemError('terminalNeedsTty')
  const socket = await dial(hub, sessionId)
  const tell = (message: ViewerMessage) => socket.send(JSON.stringify(message))
  let [shown, alternate] = [false, false]
  let finish: (outcome: string | Error) => void = () => {}
  const finished = new Promise<string | Error>((resolve) => (finish = resolve))

  // Leaving the alternate screen moves the cursor, so it is done only from there.
  const plain = () => (alternate ? `${POP_KEYBOARD}\x1b[?1049l` : '') + PLAIN_MODES

  function onFrame(frame: TerminalFrame) {
    if (frame.type === 'ended') return finish(frame.problem ? errorOf(frame.problem) : 'The session has ended.')
    if (!('data' in frame)) return
    if (frame.type === 'snapshot') {
      // What was on the screen scrolls away and so is kept.
      stdout.write(`${shown ? `${plain()}\x1b[2J` : SAVE_TITLE + '\n'.repeat(stdout.rows)}\x1b[H`)
      ;[shown, alternate] = [true, false]
    }
    const change = frame.data.match(/\x1b\[\?(?:1049|1047|47)[hl]/g)?.at(-1)
    if (change) alternate = change.endsWith('h')
    stdout.write(frame.data, () => tell({ type: 'drawn', length: frame.data.length }))
  }

  const detach = () => finish(`Detached. Return with "thorp attach ${sessionId}".`)
  function onKeys(keys: string) {
    const at = keys.search(DETACH_KEY)
    for (const message of inputMessages(at < 0 ? keys : keys.slice(0, at))) tell(message)
    if (at >= 0) detach()
  }
  const onResize = () => tell({ type: 'resize', cols: stdout.columns, rows: stdout.rows, claim: true })

  function restore() {
    if (shown) stdout.write(`${plain()}${RESTORE_TITLE}\x1b[${stdout.rows}B\r\n`)
    stdin.setRawMode(false).pause()
  }

  stderr.write(`${DETACH_HINT}\n`)
  // After a hang-up there is no terminal left to restore.
  for (const stream of [stdin, stdout, stderr]) stream.on('error', detach)
  for (const name of ENDING_SIGNALS) process.on(name, detach)
  process.on('exit', restore)
  stdin.setRawMode(true).setEncoding('utf8').on('data', onKeys).on('end', detach)
  stdout.on('resize', onResize)
  socket.on('message', (text) => onFrame(JSON.parse(String(text))))
  socket.on('error', () => {}).on('close', () => finish(new ProblemError('unreachable')))
  socket.resume()

  const outcome = await finished
  socket.removeAllListeners('message').close()
  stdin.off('data', onKeys)
  stdout.off('resize', onResize)
  for (const name of ENDING_SIGNALS) process.off(name, detach)
  process.off('exit', restore)
  restore()
  if (outcome instanceof Error) throw outcome
  stderr.write(`${outcome}\n`)
}
