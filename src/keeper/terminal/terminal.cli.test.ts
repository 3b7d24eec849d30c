import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { bundleKeeper, readJournal } from '../../../test/support/keeper.ts'
import { streamWorld } from '../../../test/support/terminal-stream.ts'

const DROPPED_BY_SERIALIZE = [
  '\x1b[?1006h',
  '\x1b[?25l',
  '\x1b[3;9r',
  '\x1b[>1u',
  '\x1b[>4;2m',
  '\x1b[5 q',
  '\x1b]2;Title\x07',
]

test('reattaching to a full-screen program gives the same screen and modes, and types nothing', async () => {
  const world = await streamWorld()
  const drawing = `\x1b[?1049h\x1b[?1;1002;1004;2004h${DROPPED_BY_SERIALIZE.join('')}\x1b[2;3H\x1b[31m日本語😀|\x1b[5;7H`
  const program = await world.program(`onKeys = () => print(${JSON.stringify(drawing)}); print('ready')`)
  const first = await program.view({ cols: 90, rows: 30 })
  await expect.poll(first.text).toBe('ready')
  first.type('g')
  await expect.poll(first.text).toContain('日本語😀|')

  for (let round = 0; round < 3; round++) {
    const again = await program.view({ cols: 40, rows: 10 })
    again.type('\x1b[I')
    expect(again.text()).toBe(first.text())
    expect(again.terminal.modes).toEqual(first.terminal.modes)
    expect(again.terminal).toMatchObject({ cols: 90, rows: 30 })
    expect(again.terminal.buffer.active).toMatchObject({ type: 'alternate', cursorX: 6, cursorY: 4 })
    expect(again.terminal.buffer.active.getLine(1).getCell(10).getChars()).toBe('|')
    for (const sequence of DROPPED_BY_SERIALIZE) expect(again.snapshots[0]).toContain(sequence)
    await again.close()
  }
  first.type('h')
  await expect.poll(program.typed).toBe('gh')
})

test('a full screen that was drawn wider is the same for a viewer that comes after it has shrunk', async () => {
  const world = await streamWorld()
  const program = await world.program(
    `onKeys = () => print('\\x1b[?1049h\\x1b[H' + '-'.repeat(90) + '\\r\\nBelow'); print('ready')`,
  )
  const wide = await program.view({ cols: 100, rows: 10 })
  await expect.poll(wide.text).toBe('ready')
  wide.type('g')
  await expect.poll(wide.text).toContain('Below')
  await wide.close()
  const narrow = await program.view({ cols: 40, rows: 10 })
  await expect.poll(() => narrow.terminal.cols).toBe(40)
  expect((await program.view()).text()).toBe(`${'-'.repeat(40)}\nBelow`)
})

test('the viewer that typed last sets the size, and the next one when it leaves', async () => {
  const world = await streamWorld()
  const program = await world.program(`print('ready')`)
  const large = await program.view({ cols: 100, rows: 40 })
  await expect.poll(large.text).toBe('ready')
  const small = await program.view({ cols: 50, rows: 12 })
  small.type('x')
  await expect.poll(program.size).toBe('50x12')
  await expect.poll(() => large.terminal.cols).toBe(50)
  await small.close()
  await expect.poll(program.size).toBe('100x40')
  large.tell({ type: 'resize', cols: 1e9, rows: -4 })
  await expect.poll(program.size).toBe('500x3')
})

test('a query gets one answer, with no viewer or with two', async () => {
  const world = await streamWorld()
  const program = await world.program(`print('\\x1b[6n'); onKeys = (keys) => keys === 'q' && print('ab\\x1b[6ncd')`)
  await expect.poll(program.typed).toBe('\x1b[1;1R')
  const viewers = [await program.view(), await program.view()]
  viewers[0].type('q')
  for (const viewer of viewers) await expect.poll(viewer.text).toBe('abcd')
  for (const viewer of viewers) viewer.type('.')
  await expect.poll(program.typed).toBe('\x1b[1;1Rq\x1b[1;3R..')
})

test('a large paste arrives whole while the program prints it back', async () => {
  const world = await streamWorld()
  const program = await world.program(`onKeys = print; print('ready')`)
  const viewer = await program.view()
  await expect.poll(viewer.text).toBe('ready')
  const text = '貼り付け 😀 "pasted"\r\n'.repeat(10_000)
  viewer.type(text)
  await expect.poll(() => program.typed().length).toBe(text.length)
  expect(program.typed()).toBe(text)
})

test('a program prints 200 MB while one viewer stops reading: memory stays bounded and the viewer resyncs', async () => {
  const world = await streamWorld()
  const program = await world.program(`print('ready'); onKeys = () => {
    const piece = ('x'.repeat(99) + '\\r').repeat(10_000)
    for (let count = 0; count < 200; count++) print(piece)
    print('\\r\\nThe end.'); fs.writeFileSync('printed', '') }`)
  const slow = await program.view()
  await expect.poll(slow.text).toBe('ready')
  slow.type('g')
  slow.socket.pause()
  const [{ pid }] = readJournal(program.folder)[0].processes
  let peakKb = 0
  const hasPrinted = () => {
    peakKb = Math.max(peakKb, Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)])))
    return readFileSync(`${world.dir}/printed`, 'utf8') === ''
  }
  await expect.poll(hasPrinted, { interval: 250, timeout: 110_000 }).toBe(true)
  const other = await program.view()
  await expect.poll(other.text).toContain('The end.')
  slow.socket.resume()
  await expect.poll(slow.text).toBe(other.text())
  expect(slow.snapshots).toHaveLength(2)
  expect(slow.received).toBeLessThan(2_000_000)
  expect(peakKb).toBeLessThan(160_000)
})

test('the last output of a program that ends is not lost', async () => {
  const world = await streamWorld()
  const program = await world.program(
    `print('ready'); onKeys = () => { print('line\\r\\n'.repeat(20_000) + 'Last words.'); process.exit(3) }`,
  )
  const viewer = await program.view()
  await expect.poll(viewer.text).toBe('ready')
  viewer.type('g')
  await expect.poll(() => viewer.ended).toEqual({ type: 'ended' })
  expect(viewer.text()).toMatch(/Last words\.$/)
  expect(readJournal(program.folder).at(-1)).toMatchObject({
    status: 3,
    stderr: expect.stringMatching(/Last words\.$/),
  })
})

test('hooks are answered with no host there, and need the token', async () => {
  const world = await streamWorld()
  const { folder } = await world.program('')
  const post = async (headers) => {
    const body = JSON.stringify({ output: 'x'.repeat(3_000_000) })
    const url = `http://127.0.0.1:${readJournal(folder)[0].port}/tell`
    return (await fetch(url, { method: 'POST', headers, body: headers.origin || !headers.authorization ? '{}' : body }))
      .status
  }
  expect(await post({})).toBe(401)
  expect(await post({ authorization: 'Bearer token', origin: 'http://example.test' })).toBe(401)
  expect(await post({ authorization: 'Bearer token' })).toBe(200)
  expect(readJournal(folder).slice(1)).toMatchObject([{ type: 'hook', body: `{"output":"${'x'.repeat(2000)}"}` }])
})

test('a viewer that sends something else is turned away, and the terminal lives on', async () => {
  const world = await streamWorld()
  const program = await world.program(`print('ready')`)
  const viewer = await program.view()
  viewer.tell({ type: 'stop' })
  expect((await once(viewer.socket, 'close'))[0]).toBe(1008)
  await expect.poll((await program.view()).text).toBe('ready')
})

test('the keeper of a program on pipes holds neither the PTY nor the emulator', async () => {
  const { dir } = await streamWorld()
  expect(readFileSync(await bundleKeeper(dir), 'utf8')).not.toMatch(/node-pty|xterm/)
})
