import { FitAddon } from '@xterm/addon-fit'
import { Unicode11Addon } from '@xterm/addon-unicode11'
import { Terminal } from '@xterm/xterm'
import { inputMessages, SCROLLBACK_LINES, sizeOf } from '../../protocol/terminal.ts'
import { connectTerminal, type Status } from './connection.ts'
import { followTheme } from './theme.ts'

export const FONT_SIZE = 13
/** A program redraws itself at each new size, so a new size is sent only when a drag pauses. */
const RESIZE_PAUSE_MS = 80

interface Options {
  sessionId: string
  token: string
  watchOnly: boolean
  onStatus(status: Status): void
}

/** Ctrl+Shift+C copies, as in desktop terminals; Ctrl+V and Ctrl+Shift+V are left to the browser, to paste. */
function isForProgram(terminal: Terminal, event: KeyboardEvent): boolean {
  if (event.key === 'F6') return false
  if (event.type !== 'keydown' || !event.ctrlKey || event.altKey) return true
  if (event.code === 'KeyV') return false
  if (event.code !== 'KeyC' || !event.shiftKey) return true
  event.preventDefault()
  if (terminal.hasSelection()) void navigator.clipboard.writeText(terminal.getSelection())
  return false
}

/** Shows a session's terminal in `element`. `press` types a key, and `unmount` takes it away. */
export function mountTerminal(element: HTMLElement, options: Options) {
  const terminal = new Terminal({
    allowProposedApi: true,
    scrollback: SCROLLBACK_LINES,
    fontFamily: getComputedStyle(element).fontFamily,
    fontSize: FONT_SIZE,
    // A CLI chooses its colours for a dark ground unless it is told otherwise.
    minimumContrastRatio: 4.5,
    disableStdin: options.watchOnly,
    logLevel: 'off',
  })
  const fit = new FitAddon()
  terminal.loadAddon(fit)
  terminal.loadAddon(new Unicode11Addon())
  terminal.unicode.activeVersion = '11'
  const stopTheme = followTheme(terminal, element)
  terminal.open(element)

  function room() {
    const size = element.clientWidth > 0 ? fit.proposeDimensions() : undefined
    return sizeOf(size?.cols, size?.rows)
  }
  const { tell, close } = connectTerminal({ ...options, terminal, room })
  const claim = () => tell({ type: 'resize', ...room(), claim: true })

  // Pasted text could otherwise end the bracketed paste early, and the rest would act as keys.
  function onPaste(event: ClipboardEvent) {
    event.preventDefault()
    event.stopPropagation()
    terminal.paste(event.clipboardData?.getData('text/plain').replace(/[^\P{Cc}\t\r\n]/gu, '') ?? '')
  }
  element.addEventListener('paste', onPaste, { capture: true })
  terminal.textarea?.addEventListener('focus', claim)
  terminal.attachCustomKeyEventHandler((event) => isForProgram(terminal, event))
  terminal.onData((text) => {
    for (const message of inputMessages(text)) tell(message)
  })

  let pause: number | undefined
  const observer = new ResizeObserver(() => {
    clearTimeout(pause)
    if (element.clientWidth > 0) pause = window.setTimeout(() => tell({ type: 'resize', ...room() }), RESIZE_PAUSE_MS)
  })
  observer.observe(element)

  /** A program can ask for another form of the arrow keys. */
  const press = (key: string) =>
    terminal.input(terminal.modes.applicationCursorKeysMode ? key.replace(/\[(?=[A-D]$)/, 'O') : key)

  function unmount() {
    clearTimeout(pause)
    observer.disconnect()
    element.removeEventListener('paste', onPaste, { capture: true })
    stopTheme()
    close()
    terminal.dispose()
  }
  return { press, unmount }
}
