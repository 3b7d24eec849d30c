import { randomUUID } from 'node:crypto'
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { hold, isCommandRunning, isRunning, uniqueSleep } from '../../../test/support/keeper.ts'
import { guarded } from '../../../test/support/scenes.ts'
import { writeFiles } from '../../../test/support/scratch.ts'
import { DIALOG, enter, pressUntil, terminalWorld } from '../../../test/support/terminal.ts'

const deliveries = (session) => session.now().outbox.map(({ delivery }) => delivery)
const count = (text, part) => text.split(part).length - 1

/** Settings under which neither CLI asks before an edit. */
function permitAll(world) {
  const config = join(world.home, '.codex/config.toml')
  writeFileSync(config, `approval_policy = "never"\nsandbox_mode = "danger-full-access"\n${readFileSync(config)}`)
  writeFiles(world.home, { '.claude/settings.json': '{"permissions":{"defaultMode":"acceptEdits"}}' })
}

describe.each(['claude', 'codex'])('%s', (provider) => {
  const heard = (world) => world.models.requests(provider).at(-1)?.text ?? ''

  test('works on while Thorp is down, and has the same process, screen and request after a restart', async () => {
    const world = await terminalWorld({ data: 'a long way down/'.repeat(8) })
    const model = hold({ shell: 'ls' })
    const asking = hold(guarded('touch made'))
    const session = await world.start(provider, { prompt: world.models.script([model.step, asking.step]) })
    await model.reached
    await expect.poll(() => deliveries(session)).toEqual(['delivered'])
    const { processes } = session.journal()[0]
    await world.shut()
    model.release()
    await asking.reached
    asking.release()
    await world.open()
    const request = await session.request()
    const viewer = await session.view()
    await expect.poll(viewer.text).toMatch(DIALOG)
    expect(viewer.text()).not.toMatch(/hook.*error/i)
    expect(await session.send('While it asks', 'key')).toBe('held')
    const before = session.now()

    await world.shut()
    await world.open()
    expect(session.now()).toEqual(before)
    expect(processes.every(({ pid }) => isRunning(pid))).toBe(true)
    const dialogOf = (text) => text.slice(text.search(DIALOG))
    expect(dialogOf((await session.view()).text())).toBe(dialogOf(viewer.text()))
    expect(await session.send('While it asks', 'key')).toBe('held')
    expect(existsSync(join(world.repo, 'made'))).toBe(false)

    await world.terminals.answer(session.id, request.id, { type: 'approve' })
    await expect
      .poll(() => heard(world) + JSON.stringify(world.models.requests(provider).at(-1).body))
      .toContain('While it asks')
    await session.reach('resting')
    expect(deliveries(session)).toEqual(['delivered', 'delivered'])
    expect(existsSync(join(world.repo, 'made'))).toBe(true)
  })

  test('takes any message whole, once and as text, and keeps a draft', async () => {
    const world = await terminalWorld()
    const session = await world.ready(provider)
    const viewer = await session.view()
    const { providerSessionId } = session.now().state
    viewer.type('\x1b[200~half a thought\x1b[201~')
    await expect.poll(viewer.text).toContain('half a thought')
    const long = Array.from({ length: 500 }, (_, line) => `Line ${line} of the long one, 日本語 too.`).join('\n')
    const messages = [
      [long.replaceAll('\n', '\r\n'), long],
      ['!touch ran'],
      ['/clear'],
      ['a\x1b[201~\x03b\r!touch ran', 'a␛[201~␃b\n!touch ran'],
      ['zero\u200bwidth 👩🏽‍💻 ❤️ @READ', '👩🏽‍💻 ❤️ @READ'],
    ]
    for (const [key, [text, arrived = text]] of messages.entries()) {
      await Promise.all([session.send(text, `${key}`), session.send(text, `${key}`)])
      await expect.poll(() => count(heard(world), arrived)).toBe(1)
      await expect.poll(() => deliveries(session)[key]).toBe('delivered')
      await session.reach('resting')
    }
    expect(world.models.requests(provider)).toHaveLength(messages.length)
    expect(heard(world)).not.toContain('half a thought')
    await expect.poll(viewer.text).toContain('half a thought')
    expect(existsSync(join(world.repo, 'ran'))).toBe(false)
    expect(session.now().state.providerSessionId).toBe(providerSessionId)
    await expect(session.send(' \n')).rejects.toThrow('no text')
  })

  test('shows a folder-trust dialog as needing a look, and never answers it', async () => {
    const world = await terminalWorld({ trusted: false })
    const session = await world.start(provider, { prompt: 'The first task' })
    const viewer = await session.view()
    await expect.poll(viewer.text).toMatch(/trust/i)
    const { id, answerIn } = await session.request('attention')
    expect(answerIn.code).toBe('terminalNotReady')
    await expect(world.terminals.answer(session.id, id, { type: 'approve' })).rejects.toThrow('Look in its terminal')
    await expect(world.terminals.interrupt(session.id)).rejects.toThrow('Look in its terminal')
    expect(deliveries(session)).toEqual(['held'])
    expect(readFileSync(join(world.home, '.codex/config.toml'), 'utf8')).not.toContain('trust_level')

    if (provider === 'claude') {
      viewer.type('\x1b[B')
      await expect.poll(viewer.text).toMatch(/❯.*Yes/)
    }
    viewer.type('\r')
    await expect.poll(() => heard(world)).toContain('The first task')
    await session.reach('resting')
  })

  test('starts afresh, once, when the conversation to resume is unknown, and says so', async () => {
    const world = await terminalWorld()
    const resume = randomUUID()
    const session = await world.start(provider, { resume, prompt: 'Go on' })
    await expect.poll(() => deliveries(session)).toEqual(['delivered'])
    await session.reach('resting')
    expect(session.now().state.providerSessionId).not.toBe(resume)
    expect(session.now().can.history.note.code).toBe('terminalResumedFresh')
    expect(world.told.map(({ state }) => state.activity)).not.toContain('exited')
  })

  test('a resumed session is in the mode that was chosen, not the one it had, also after /clear', async () => {
    const world = await terminalWorld()
    permitAll(world)
    const write = (path) => [{ write: { path: join(world.repo, path), content: 'new\n' } }, { text: `Wrote ${path}` }]
    let session = await world.start(provider, { mode: 'own', prompt: world.models.script(write('free')) })
    await expect.poll(() => session.now().lastWords).toBe('Wrote free')
    await world.terminals.stop(session.id)
    const { task, state } = session.now()
    const { providerSessionId } = state
    // A new session knows the conversation only from the provider's record.
    session = await world.ready(provider, { resume: providerSessionId, mode: 'ask' })
    expect([task, session.now().task]).not.toContain('')
    const viewer = await session.view()
    await expect.poll(viewer.text).toContain('Wrote free')
    await enter(viewer, world.models.script(write('asked')))
    await world.terminals.answer(session.id, (await session.request()).id, { type: 'deny' })
    await session.reach('resting')
    await expect.poll(viewer.text).not.toMatch(/esc to/i)
    await enter(viewer, '/clear')
    await expect.poll(() => session.now().state.providerSessionId).not.toBe(providerSessionId)
    expect(session.now()).toMatchObject({ task: '', lastWords: '' })
    await expect.poll(viewer.text).not.toContain('Wrote free')
    await enter(viewer, world.models.script(write('asked')))
    await session.request()
    expect(existsSync(join(world.repo, 'asked'))).toBe(false)
  })

  test('marks its children, and a stop ends them all, detached and deaf ones too', async () => {
    const world = await terminalWorld()
    const [session, other] = await Promise.all([world.ready(provider), world.ready(provider)])
    const command = uniqueSleep()
    const detach = `require("child_process").spawn("sh", ["-c", "trap \\"\\" TERM HUP; ${command}"], { detached: true, stdio: "ignore" }).unref()`
    await session.play([guarded(`env > seen; node -e '${detach}'`)])
    await world.terminals.answer(session.id, (await session.request()).id, { type: 'approve' })
    await expect.poll(() => isCommandRunning(command)).toBe(true)
    expect(readFileSync(join(world.repo, 'seen'), 'utf8')).toContain(`THORP_SESSION=${session.id}`)
    const { processes } = session.journal()[0]

    await world.terminals.stop(session.id)
    expect(session.now().state.status).toBe('done')
    expect(isCommandRunning(command)).toBe(false)
    expect(processes.filter(({ pid }) => isRunning(pid))).toEqual([])
    expect(other.now().state.status).toBe('resting')
    await expect(session.send('Hello?')).rejects.toThrow('Resume it')
  })

  test('asks before an edit in a new worktree, whatever the settings say, and keeps that worktree', async () => {
    const world = await terminalWorld()
    permitAll(world)
    const steps = []
    const prompt = `Fix retries ${world.models.script(steps)}`
    const model = hold()
    steps.push(
      async (request) => (await model.step(request)) && { write: { path: join(cwd, 'new.txt'), content: 'new\n' } },
    )
    const session = await world.start(provider, { worktree: true, prompt })
    const { cwd } = session.now()
    model.release()
    if (provider === 'codex') {
      const viewer = await session.view()
      await expect.poll(viewer.text).toContain('Trust this folder?')
      await session.request('attention')
      viewer.type('\r')
    }
    expect(cwd.startsWith(join(world.options.worktreesDir, 'terminals/'))).toBe(true)
    expect(session.now()).toMatchObject({ projectPath: world.repo, branch: `${provider}/session` })
    const request = await session.request()
    expect(request.subject).toMatchObject({ type: 'edit', paths: ['new.txt'], diff: expect.stringContaining('+new') })
    await world.terminals.answer(session.id, request.id, { type: 'approve' })
    await session.reach('resting')
    await world.terminals.stop(session.id)
    expect(readFileSync(join(cwd, 'new.txt'), 'utf8')).toBe('new\n')
    expect(world.git('status', '--porcelain')).toBe('')

    await world.start(provider, { id: session.id, cwd, worktree: true })
    await session.reach('resting')
    await session.play([{ write: { path: join(cwd, 'other.txt'), content: 'other\n' } }])
    expect((await session.request()).id).not.toBe(request.id)
    await world.terminals.stop(session.id)
    rmSync(cwd, { recursive: true })
    await expect(world.start(provider, { id: session.id, cwd })).rejects.toThrow('is gone')

    const { providerSessionId } = session.now().state
    await world.ready(provider, { id: session.id })
    expect(session.now()).toMatchObject({ cwd: world.repo, state: { providerSessionId } })
  })
})

test('Claude Code keeps the user’s hooks and settings, and a menu holds a message back', async () => {
  const world = await terminalWorld()
  const hooks = [{ hooks: [{ type: 'command', command: 'if grep -q forbidden; then exit 2; fi; touch hooked' }] }]
  const settings = JSON.stringify({ hooks: { UserPromptSubmit: hooks } })
  writeFiles(world.home, { '.claude/settings.json': settings })
  const session = await world.ready('claude')
  const viewer = await session.view()
  await session.send('forbidden')
  await expect.poll(viewer.text).toMatch(/blocked/i)
  await session.reach('resting')

  viewer.type('\x15')
  await expect.poll(viewer.text).toMatch(/^❯\s*$/m)
  await enter(viewer, '/model')
  expect((await session.request('attention')).answerIn.code).toBe('terminalDialog')
  expect(await session.send('After the menu')).toBe('held')
  viewer.type('\x1b')
  await expect.poll(() => world.models.requests('claude').at(-1)?.text).toContain('After the menu')
  expect(existsSync(join(world.repo, 'hooked'))).toBe(true)
  expect(readFileSync(join(world.home, '.claude/settings.json'), 'utf8')).toBe(settings)
})

test('declining to trust the folder ends Claude Code with no failure, and keeps the first prompt', async () => {
  const world = await terminalWorld({ trusted: false })
  const session = await world.start('claude', { prompt: 'The first task' })
  await pressUntil(await session.view(), '\r', /No, exit/, () => session.now().state.activity === 'exited')
  expect(session.now()).toMatchObject({
    state: { status: 'done', problem: null },
    outbox: [{ text: 'The first task' }],
  })
})

test('a first message waits out a notice that Claude Code opens just after it has started', async () => {
  const world = await terminalWorld()
  permitAll(world)
  const state = JSON.parse(readFileSync(join(world.home, '.claude.json'), 'utf8'))
  writeFiles(world.home, { '.claude.json': JSON.stringify({ ...state, hasSeenAutoDefaultNudge: false }) })
  const session = await world.start('claude', { prompt: 'The first task' })
  const viewer = await session.view()
  await expect.poll(() => session.now().state.requests[0]?.answerIn.code).toBe('terminalDialog')
  await expect.poll(viewer.text).toContain('auto mode')
  expect(deliveries(session)).toEqual(['held'])
  await pressUntil(viewer, '\x1b', /auto mode as my default/, () => session.now().state.requests.length === 0)
  await expect.poll(() => deliveries(session)).toEqual(['delivered'])
})

test('with hooks turned off, Claude Code’s registry still gives the state', async () => {
  const world = await terminalWorld()
  writeFiles(world.home, { '.claude/settings.json': '{"disableAllHooks":true}' })
  const session = await world.ready('claude')
  await session.play([guarded('touch a')])
  await session.request('attention')
  expect(session.now()).toMatchObject({ source: 'registry', outbox: [{ delivery: 'sent' }] })
})

test('a killed keeper leaves nothing running, and its unused session starts again with no complaint', async () => {
  const world = await terminalWorld()
  const session = await world.ready('codex')
  const pids = session.journal()[0].processes.map(({ pid }) => pid)
  await world.shut()
  process.kill(pids[0], 'SIGKILL')
  await expect.poll(() => isRunning(pids[0])).toBe(false)
  await world.open()
  await session.reach('error')
  expect(session.now()).toMatchObject({ state: { problem: { code: 'keeperLost' } }, can: { resume: { ok: true } } })
  expect(pids.filter(isRunning)).toEqual([])
  await world.ready('codex', { id: session.id })
  expect(session.now().can.history.note).toBeNull()
})

test('a CLI that fails at once says why, and ended sessions are kept for 30 days, 200 at most', async () => {
  const world = await terminalWorld()
  rmSync(join(world.bin, 'codex'))
  writeFileSync(
    join(world.bin, 'codex'),
    '#!/bin/sh\n[ "$1" = --version ] && echo 9.9.9 && exit\necho "It is broken." >&2\nexit 3\n',
    { mode: 0o755 },
  )
  const session = await world.start('codex', { prompt: 'Hello' })
  await session.reach('error')
  expect(session.now().state.problem).toMatchObject({ params: { status: 'exit code 3' }, detail: 'It is broken.' })
  expect(deliveries(session)).toEqual(['lost'])

  await world.shut()
  const { dir } = world.options
  const record = JSON.parse(readFileSync(join(dir, `${session.id}.json`), 'utf8'))
  const add = (id, hours) => {
    const ended = { ...record.ended, at: Date.now() - hours * 3600_000 }
    writeFileSync(join(dir, `${id}.json`), JSON.stringify({ ...record, id, ended }))
  }
  add('recent', 29 * 24)
  add('old', 31 * 24)
  await world.open()
  expect([...world.summaries.keys()].sort()).toEqual([session.id, 'recent'].sort())

  await world.shut()
  for (let hours = 1; hours < 200; hours++) add(`many-${hours}`, hours)
  await world.open()
  expect(world.summaries.has('recent')).toBe(false)
  expect(readdirSync(dir).filter((name) => name.endsWith('.json'))).toHaveLength(200)
})

test('a bad order is refused with its cause, and leaves nothing behind', async () => {
  const world = await terminalWorld()
  mkdirSync(join(world.dir, 'plain'))
  await expect(world.start('claude', { cwd: join(world.dir, 'nowhere') })).rejects.toThrow('nowhere')
  await expect(world.start('claude', { cwd: join(world.dir, 'plain'), worktree: true })).rejects.toThrow(/repository/i)
  await expect(world.start('claude', { id: '../out' })).rejects.toThrow('Not a session id')
  await expect(world.terminals.stop('nobody')).rejects.toThrow('no terminal session nobody')

  world.write({ '.gitattributes': '*.md filter=missing\n' })
  world.git('add', '.gitattributes')
  world.git('commit', '-qm', 'Add a filter')
  world.git('config', 'filter.missing.required', 'true')
  world.git('config', 'filter.missing.smudge', 'no-such-program')
  await expect(world.start('claude', { worktree: true })).rejects.toThrow('filter')
  expect(world.git('branch', '--format=%(refname:short)')).toBe('main')
  expect(readdirSync(join(world.options.worktreesDir, 'terminals'))).toEqual([])
  expect(world.summaries.size).toBe(0)
})

test('a launch that fails takes back the worktree and the branch that were made for it', async () => {
  const world = await terminalWorld()
  writeFiles(world.home, { '.codex/config.toml': 'model = "one"\nmodel\n' })
  await expect(world.start('codex', { worktree: true })).rejects.toThrow('config.toml has a mistake')
  // A session's own folder is made after its worktree.
  rmSync(world.options.dir, { recursive: true, force: true })
  writeFileSync(world.options.dir, '')
  await expect(world.start('claude', { worktree: true })).rejects.toThrow('ENOTDIR')
  rmSync(world.options.dir)
  expect(world.git('branch', '--format=%(refname:short)')).toBe('main')
  expect(world.git('worktree', 'list').split('\n')).toHaveLength(1)
  expect(readdirSync(join(world.options.worktreesDir, 'terminals'))).toEqual([])
})
