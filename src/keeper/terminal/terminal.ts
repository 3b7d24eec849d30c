import { writeFileSync } from 'node:fs'
import { PORT_PLACEHOLDER, type TerminalSpec } from '../../protocol/keeper.ts'
import type { Child, Keeper } from '../child.ts'
import { openHooks } from './hooks.ts'
import { type Pty, startPty } from './pty.ts'
import { createScreen } from './screen.ts'
import { createViewers } from './viewers.ts'

/** A program on a PTY, with the screen that it draws, its viewers, its hooks and its server. */
export async function startTerminal(spec: TerminalSpec, { record }: Keeper): Promise<Child> {
  let pty: Pty | undefined
  const hooks = await openHooks(spec.token, record, async () => pty?.typed())
  const { relay } = hooks
  for (const [name, text] of Object.entries(spec.files)) {
    writeFileSync(name, text.replaceAll(PORT_PLACEHOLDER, String(relay.port)), { mode: 0o600 })
  }

  const server = spec.server && (await (await import('./server.ts')).startServer({ ...spec, ...spec.server }, record))
  if (server && !server.listens) return { ...server, relay, write() {} }

  let drew = false
  const screen = createScreen({ onInput: (data) => program.type(data), onOutput: (data) => viewers.show(data) })
  const program = startPty(spec, (output) => {
    if (!drew) record({ type: 'drew' })
    drew = true
    return screen.draw(output)
  })
  pty = program
  const viewers = createViewers(screen, program.resize)

  return {
    relay,
    pids: [program.pid, ...(server?.pids ?? [])],
    exited: Promise.race([program.exited, ...(server ? [server.exited] : [])]),
    closed: program.exited.then(screen.drawn),
    lastWords: screen.lastLines,
    write({ line, to }) {
      if (to === 'keyboard') program.type(line)
      else if (to === undefined) server?.send(line)
      else hooks.answer(to, line)
    },
    hangUp: spec.endsOnHangUp ? program.hangUp : undefined,
    untilQuiet: viewers.untilQuiet,
    view: viewers.add,
  }
}
