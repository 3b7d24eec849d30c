import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { spawn } from '@lydell/node-pty'
import { execa } from 'execa'
import { build } from 'rolldown'
import { expect, onTestFinished, test } from 'vitest'
import { emulator, streamWorld, textOf } from '../../test/support/terminal-stream.ts'

const FULL_SCREEN = `print('\\x1b[?1049h\\x1b[?1;1002;2004h\\x1b[HA full screen'); onKeys = (keys) => keys === 'q' && process.exit()`

/** A program that calls `attach`, as a command does. */
async function bundleAttach({ dir, url }) {
  const [input, file, address] = ['entry.js', 'attach.mjs', 'address.json'].map((name) => join(dir, 'cli', name))
  mkdirSync(join(dir, 'cli'))
  writeFileSync(address, JSON.stringify({ url, token: 'token' }))
  writeFileSync(
    input,
    `import { attach } from ${JSON.stringify(fileURLToPath(new URL('attach.ts', import.meta.url)))}
     attach({ address: ${JSON.stringify(address)} }, process.argv[2]).catch(({ message }) => console.error(message))`,
  )
  await build({ input, platform: 'node', output: { file } })
  return file
}

const ENDINGS = {
  'the detach key': { end: ({ pty }) => pty.write('\x1c'), says: 'Detached' },
  'the detach key of an extended keyboard': { end: ({ pty }) => pty.write('\x1b[92;5u'), says: 'Detached' },
  'a signal': { end: ({ pty }) => pty.kill('SIGTERM'), says: 'Detached' },
  'the end of the session': { end: ({ pty }) => pty.write('q'), says: 'The session has ended.' },
  'the loss of Thorp': { end: ({ world }) => world.dropViewers(), says: 'Thorp' },
}

test.for(Object.keys(ENDINGS))('passes keys and sizes on, and restores the terminal after %s', async (ending) => {
  const world = await streamWorld()
  const program = await world.program(FULL_SCREEN)
  const size = { cols: 100, rows: 20 }
  const screen = emulator(size)
  const plainModes = { ...screen.modes }
  const pty = spawn('node', [await bundleAttach(world), program.id], { ...size, env: world.env })
  let exited = false
  pty.onData((data) => screen.write(data))
  pty.onExit(() => (exited = true))
  onTestFinished(() => void (exited || pty.kill()))

  await expect.poll(() => textOf(screen)).toBe('A full screen')
  expect(screen.buffer.normal.getLine(0).translateToString()).toContain('Ctrl+\\ detaches')
  expect(screen.modes).toMatchObject({ bracketedPasteMode: true, mouseTrackingMode: 'drag' })
  pty.write('é日\x03')
  await expect.poll(program.typed).toBe('é日\x03')
  pty.resize(70, 15)
  await expect.poll(program.size).toBe('70x15')

  ENDINGS[ending].end({ pty, world })
  await expect.poll(() => exited).toBe(true)
  await expect.poll(() => textOf(screen)).toContain(ENDINGS[ending].says)
  expect(screen.buffer.active.type).toBe('normal')
  expect(screen.modes).toEqual(plainModes)
  expect(program.typed()).toMatch(/^é日.q?$/)
})

test('says so when it has no terminal', async () => {
  const world = await streamWorld()
  const { stderr } = await execa('node', [await bundleAttach(world), '0'], { env: world.env, extendEnv: false })
  expect(stderr).toContain('needs a terminal')
})
