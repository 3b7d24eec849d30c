import { SerializeAddon } from '@xterm/addon-serialize'
import { Unicode11Addon } from '@xterm/addon-unicode11'
import headless, { type Terminal } from '@xterm/headless'
import { DEFAULT_SIZE, SCROLLBACK_LINES, type Size } from '../../protocol/terminal.ts'
import { followModes } from './modes.ts'
import { wholeSequences, withoutQueries } from './sequences.ts'

const LAST_LINES = 12

interface Options {
  /** For the program: what viewers type, and the answers to its queries. */
  onInput(data: string): void
  /** For viewers. A snapshot holds exactly what has been given here before it. */
  onOutput(data: string): void
}

interface Insides {
  lines: { length: number; get(row: number): { resize(cols: number, fill: unknown): void } }
  getNullCell(): unknown
}

/** xterm keeps the cells that a narrower alternate screen hides, and a snapshot would print them. */
function trimAlternateScreen(terminal: Terminal) {
  const buffer = (terminal as unknown as { _core: { buffers: { alt: Insides } } })._core.buffers.alt
  for (let row = 0; row < buffer.lines.length; row++) buffer.lines.get(row).resize(terminal.cols, buffer.getNullCell())
}

export type Screen = ReturnType<typeof createScreen>

/** The authoritative copy of the terminal's screen. */
export function createScreen({ onInput, onOutput }: Options) {
  const terminal = new headless.Terminal({
    ...DEFAULT_SIZE,
    scrollback: SCROLLBACK_LINES,
    allowProposedApi: true,
    windowOptions: { getWinSizeChars: true },
    logLevel: 'off',
  })
  const serializer = new SerializeAddon()
  terminal.loadAddon(serializer)
  terminal.loadAddon(new Unicode11Addon())
  terminal.unicode.activeVersion = '11'
  terminal.onData(onInput)
  const modes = followModes(terminal)
  const whole = wholeSequences()
  const size = (): Size => ({ cols: terminal.cols, rows: terminal.rows })

  function draw(output: string) {
    const text = whole(output)
    return new Promise<void>((resolve) =>
      terminal.write(text, () => {
        onOutput(withoutQueries(text))
        resolve()
      }),
    )
  }

  return {
    draw,
    size,
    drawn: () => draw(''),
    /** Input that goes this way has its echo drawn at once, without waiting for a timer. */
    type: (data: string) => terminal.input(data),
    resize({ cols, rows }: Size) {
      terminal.resize(cols, rows)
      trimAlternateScreen(terminal)
    },
    snapshot: () => ({ ...size(), data: serializer.serialize() + modes() }),
    lastLines() {
      const { active } = terminal.buffer
      const rows = Array.from({ length: terminal.rows }, (_, row) => active.getLine(active.baseY + row))
      const text = rows.map((row) => (row?.isWrapped ? '' : '\n') + (row?.translateToString(true) ?? '')).join('')
      return text.trim().split(/\s*\n/).slice(-LAST_LINES).join('\n')
    },
  }
}
