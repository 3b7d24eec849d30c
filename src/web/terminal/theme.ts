import type { ITheme, Terminal } from '@xterm/xterm'

/** The app's colour for each of the terminal's. Programs take black and white to be dark and light in any theme. */
const COLORS = {
  background: 'var(--color-sunken)',
  foreground: 'var(--color-ink)',
  cursor: 'var(--color-accent)',
  cursorAccent: 'var(--color-sunken)',
  selectionBackground: 'var(--color-line-strong)',
  black: 'light-dark(#25221c, #3a3731)',
  red: 'var(--color-danger)',
  green: 'var(--color-accent)',
  yellow: 'var(--color-wait)',
  blue: 'var(--color-sky)',
  magenta: 'var(--color-plum)',
  cyan: 'light-dark(#1d6b73, #7fcbd1)',
  white: '#bbb5a8',
  brightBlack: 'var(--color-faint)',
  brightRed: 'var(--color-danger)',
  brightGreen: 'var(--color-accent)',
  brightYellow: 'var(--color-wait)',
  brightBlue: 'var(--color-sky)',
  brightMagenta: 'var(--color-plum)',
  brightCyan: 'light-dark(#1d6b73, #7fcbd1)',
  brightWhite: '#fffefc',
} satisfies ITheme

/** Gives the terminal the app's colours, now and whenever they change. Returns the function that stops it. */
export function followTheme(terminal: Terminal, element: HTMLElement): () => void {
  function apply() {
    // Only the browser can resolve a variable and `light-dark()`.
    const probe = element.appendChild(document.createElement('span'))
    const colors = Object.entries(COLORS).map(([name, color]) => {
      probe.style.color = color
      return [name, getComputedStyle(probe).color]
    })
    probe.remove()
    terminal.options.theme = Object.fromEntries(colors)
  }

  const system = matchMedia('(prefers-color-scheme: dark)')
  const choice = new MutationObserver(apply)
  system.addEventListener('change', apply)
  choice.observe(document.documentElement, { attributeFilter: ['data-theme'] })
  apply()
  return () => {
    system.removeEventListener('change', apply)
    choice.disconnect()
  }
}
