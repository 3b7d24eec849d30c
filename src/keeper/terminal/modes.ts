import type { Terminal } from '@xterm/headless'

/** Private modes that the serialize addon drops: the cursor's blink and visibility, and the mouse's encodings. */
const PRIVATE_MODES = new Set([12, 25, 1005, 1006, 1007, 1015, 1016])
const MAX_KEYBOARD_STACK = 16

/** Follows what a snapshot would lose. Returns the function that gives the sequences to restore it. */
export function followModes(terminal: Terminal): () => string {
  const { parser, buffer } = terminal
  /** The latest sequence for each setting, in the order given. */
  const settings = new Map<string, string>()
  /** Each screen has its own scroll region and its own stack of keyboard flags. */
  const fresh = () => ({ region: '', keyboard: [] as number[] })
  const screens = { normal: fresh(), alternate: fresh() }
  const screen = () => screens[buffer.active.type]

  function set(name: string, sequence: string) {
    settings.delete(name)
    settings.set(name, sequence)
  }

  function on(id: Parameters<typeof parser.registerCsiHandler>[0], note: (params: number[]) => unknown) {
    parser.registerCsiHandler(id, (params) => {
      note(params.filter((param) => typeof param === 'number'))
      return false
    })
  }

  for (const final of ['h', 'l']) {
    on({ prefix: '?', final }, (modes) => {
      for (const mode of modes) if (PRIVATE_MODES.has(mode)) set(`?${mode}`, `\x1b[?${mode}${final}`)
    })
  }
  on({ intermediates: ' ', final: 'q' }, ([style = 0]) => set('cursor', `\x1b[${style} q`))
  on({ prefix: '>', final: 'm' }, ([key, level = 0]) => key === 4 && set('keys', `\x1b[>4;${level}m`))
  on({ final: 'r' }, ([top, bottom]) => (screen().region = top || bottom ? `\x1b[${top || 1};${bottom || ''}r` : ''))
  on({ prefix: '>', final: 'u' }, ([flags = 0]) => {
    screen().keyboard = [...screen().keyboard, flags].slice(-MAX_KEYBOARD_STACK)
  })
  on({ prefix: '<', final: 'u' }, ([count]) => screen().keyboard.splice(-(count || 1)))
  on({ prefix: '=', final: 'u' }, ([flags = 0, how]) => {
    const old = screen().keyboard.pop() ?? 0
    screen().keyboard.push(how === 2 ? old | flags : how === 3 ? old & ~flags : flags)
  })
  on({ intermediates: '!', final: 'p' }, () => {
    screen().region = ''
    settings.delete('?25')
  })
  parser.registerEscHandler({ final: 'c' }, () => {
    settings.clear()
    Object.assign(screens, { normal: fresh(), alternate: fresh() })
    return false
  })
  terminal.onTitleChange((title) => set('title', `\x1b]2;${title.replace(/\p{Cc}/gu, '')}\x07`))
  terminal.onResize(() => (screens.normal.region = screens.alternate.region = ''))
  buffer.onBufferChange(() => (screens.alternate = fresh()))

  return () => {
    const { region, keyboard } = screen()
    const { cursorX, cursorY } = buffer.active
    const top = terminal.modes.originMode ? Number(/\d+/.exec(region)?.[0] ?? 1) : 1
    // Setting a region, or origin mode, sends the cursor home.
    const cursor = region || terminal.modes.originMode ? `\x1b[${cursorY + 2 - top};${cursorX + 1}H` : ''
    return [...settings.values(), ...keyboard.map((flags) => `\x1b[>${flags}u`), region, cursor].join('')
  }
}
