import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, beforeEach, describe, expect, test } from 'vitest'
import { processRows } from '../../src/system/processes.ts'
import { personAt } from '../support/external-machine.ts'
import { gate, guarded, PROVIDERS, reply, scene, write } from '../support/scenes.ts'
import { gitIn, writeFiles } from '../support/scratch.ts'
import { openViewer } from '../support/terminal-stream.ts'
import { BUILT, startThorp } from '../support/thorp.ts'

let thorp
let person
beforeEach(async () => {
  thorp = await startThorp({
    before(machine) {
      person = personAt(machine)
    },
  })
})
afterEach(async () => {
  person.close()
  await thorp.close()
})

const list = () => thorp.api.sessions.list({})
const stateOf = async (id) => (await thorp.api.sessions.get({ id })).state.status
const becomes = (id, status) => expect.poll(() => stateOf(id)).toBe(status)
const newTerminal = (provider, steps, ...flags) =>
  thorp.cli(
    'new',
    person.cwd,
    '--provider',
    provider,
    '--prompt',
    `go ${thorp.models.script(steps)}`,
    '--detach',
    ...flags,
  )
const view = (id) => openViewer(thorp.url, id, { headers: { authorization: `Bearer ${thorp.address().token}` } })

async function requestOf(id) {
  const open = async () =>
    (await thorp.api.desk.list()).find(({ sessionId, kind }) => sessionId === id && kind === 'permission')
  await expect.poll(open).toBeDefined()
  return open()
}

/** A command that both terminal UIs ask about. */
const asking = (command) => ({
  claude: { name: 'Bash', input: { command } },
  codex: {
    name: 'exec_command',
    args: { cmd: command, login: false, sandbox_permissions: 'require_escalated', justification: 'It writes.' },
  },
})

describe.each(PROVIDERS)('with %s', (provider) => {
  test('a run, a terminal and a session started elsewhere are one list, each once, in one project', async () => {
    const here = await scene(thorp, provider, { repo: { path: person.cwd }, memory: 'resident' })
    const { run } = await here.ask([reply('Done')], { text: 'tidy up' })
    // Codex asks whether to trust each new worktree.
    const flags = provider === 'codex' ? [] : ['--worktree']
    const terminal = await newTerminal(provider, [{ text: 'In a terminal.' }], ...flags)
    await (await person[provider]()).say(`hello ${thorp.models.script([{ text: 'Started elsewhere.' }])}`)

    await expect
      .poll(async () => (await list()).map(({ lastWords }) => lastWords))
      .toEqual(['Done', 'In a terminal.', 'Started elsewhere.'])
    await expect
      .poll(() => thorp.cli('ls'))
      .toMatchObject([
        {
          id: run.sessionId,
          provider,
          managed: true,
          state: 'resting',
          subagents: [],
          task: expect.stringContaining('tidy up'),
        },
        { id: terminal.id, provider, managed: true, state: 'resting' },
        { provider, managed: false, state: 'resting', cwd: person.cwd },
      ])
    expect(await thorp.cli('ls', '--all')).toHaveLength(3)
    expect(await thorp.cli('project', 'list')).toMatchObject([{ name: 'my project é', path: person.cwd }])
    expect((await list()).map(({ activity }) => activity?.type)).toEqual(['finished', 'finished', expect.anything()])
  })

  test('after Thorp is killed, the terminal has the same processes and screen, and the desk the same order', async () => {
    const here = await scene(thorp, provider, { permissions: 'ask' })
    const { id } = await newTerminal(provider, [asking('touch approved.txt')])
    const request = await requestOf(id)
    await (await here.mention([{ shell: 'touch later.txt' }])).request()
    const desk = await thorp.api.desk.list()
    const before = await view(id)
    await expect.poll(before.text).toContain('approved.txt')

    const journal = readFileSync(join(thorp.data, 'private/terminals', id, 'journal.jsonl'), 'utf8')
    const started = JSON.parse(journal.split('\n')[0]).processes
    await thorp.kill()
    await thorp.start()
    expect(processRows(started.map(({ pid }) => pid))).toMatchObject(started)
    expect(await thorp.api.desk.list()).toEqual(desk)
    const after = await view(id)
    await expect.poll(after.text).toContain('approved.txt')

    expect(await thorp.cli('send', id, `yes ${thorp.models.script([{ text: 'It went through.' }])}`)).toEqual({
      delivery: 'held',
    })
    expect([await stateOf(id), await requestOf(id)]).toEqual(['needs-help', request])
    await thorp.cli('approve', request.id)
    await expect.poll(after.text).toContain('It went through.')
    await expect.poll(async () => (await thorp.api.sessions.get({ id })).outbox.at(-1).delivery).toBe('delivered')
    expect(await thorp.api.desk.list()).toEqual(desk.slice(1))
    expect((await thorp.cli('diff', id)).patch).toContain('approved.txt')
    await after.close()
  })

  test('"thorp attach" shows the terminal, types into it, and leaves it running', async () => {
    const { id, name } = await newTerminal(provider, [{ text: 'First answer.' }])
    await becomes(id, 'resting')
    const attached = person.terminal('node', [BUILT, 'attach', name])
    await attached.shows(/First answer/)
    await attached.say(`again ${thorp.models.script([{ text: 'Second answer.' }])}`)
    await attached.shows(/Second answer/)
    attached.press('\x1c')
    await expect.poll(() => processRows([attached.pid])).toEqual([])
    await becomes(id, 'resting')
  })

  test('a terminal is interrupted, stopped and resumed by its name, with its conversation', async () => {
    const held = gate()
    const { id, name } = await newTerminal(
      provider,
      [{ text: 'The word is pelican.', shell: 'true' }, held.step],
      '--mode',
      'edit',
    )
    await expect
      .poll(async () => (await thorp.api.desk.list()).length > 0 || (await Promise.race([held.reached, null])) !== null)
      .toBe(true)
    await thorp.cli('interrupt', name.toLowerCase())
    await becomes(id, 'resting')
    expect((await thorp.run(['resume', name])).exitCode).toBe(1)
    expect(await thorp.cli('stop', name)).toMatchObject({ state: 'done' })

    expect(await thorp.cli('resume', name)).toMatchObject({ id, name })
    await becomes(id, 'resting')
    const next = gate()
    await thorp.cli('send', name, `again ${thorp.models.script([next.step])}`)
    expect(JSON.stringify((await next.reached).body)).toContain('The word is pelican.')
    expect(await list()).toHaveLength(1)
  })

  test('a held message that is never delivered stays whole through a restart, and is resent once or dismissed', async () => {
    const { sessions } = thorp.api
    const { id } = await newTerminal(provider, [guarded('touch never')])
    await requestOf(id)
    const text = `${'A long line of thought. '.repeat(20)}\nIts end ${thorp.models.script([{ text: 'Got it.' }])}`
    await sessions.send({ id, key: 'long', text })
    await sessions.send({ id, key: 'idle', text: 'Never mind' })
    await expect(sessions.resend({ id, message: 'long' })).rejects.toMatchObject({
      problem: { code: 'noSuchUndelivered' },
    })
    await sessions.stop({ id })
    await sessions.dismiss({ id, message: 'idle' })
    await thorp.kill()
    await thorp.start()
    const lost = async (api = thorp.api) =>
      (await api.sessions.get({ id })).outbox.filter(({ delivery }) => delivery === 'lost')
    expect(await lost()).toMatchObject([{ id: 'long', text }])
    const friend = await thorp.addPerson('friend')
    await sessions.share({ id, people: ['friend'] })
    expect(await lost(friend.api)).toEqual([expect.not.objectContaining({ text })])

    expect(await sessions.resend({ id, message: 'long' })).toMatchObject({ id })
    await expect.poll(async () => (await sessions.get({ id })).lastWords).toBe('Got it.')
    const asked = thorp.models.requests(provider).at(-1).text
    expect([asked.split(text).length, asked.includes('Never mind'), await lost()]).toEqual([2, false, []])
  })

  test('a session started elsewhere is never resumed while live; once ended it is found, and resumed as a managed one', async () => {
    const tui = await person[provider]()
    await tui.say(`remember ${thorp.models.script([{ text: 'Un élève parle de 認証.' }])}`)
    await expect
      .poll(list)
      .toMatchObject([{ lastWords: expect.stringContaining('élève'), state: { status: 'resting' } }])
    const [{ id }] = await list()
    const found = () => thorp.cli('search', 'eleve 認証')
    await expect.poll(found).toMatchObject([{ kind: 'session', excerpt: expect.stringContaining('認証') }])
    const [past] = await found()
    for (const name of [id, past.id]) expect((await thorp.run(['resume', name])).exitCode).toBe(1)
    expect((await thorp.run(['show', id])).stdout).toContain('Un élève')

    await thorp.kill()
    tui.kill()
    await thorp.start()
    await becomes(id, 'done')
    const results = await Promise.all([past.id, id].map((name) => thorp.run(['resume', name, '--json'])))
    expect(results.map(({ exitCode }) => exitCode).sort()).toEqual([0, 1])
    await expect.poll(() => thorp.cli('ls', '--all')).toMatchObject([{ managed: true, state: 'resting' }])
  })
})

test('a request that Thorp cannot answer says where to, reaches the desk though hidden, and hiding deletes nothing', async () => {
  const tui = await person.claude()
  await tui.say(`go ${thorp.models.script([{ shell: 'touch made.txt' }])}`)
  await expect.poll(list).toHaveLength(1)
  const [{ id }] = await list()
  await thorp.cli('hide', id)
  const request = await requestOf(id)
  expect(request).toMatchObject({ answerable: false, summary: expect.stringContaining('touch made.txt') })
  expect((await thorp.run(['approve', request.id])).stderr).toMatch(/terminal/)
  expect((await thorp.run(['dismiss', request.id])).exitCode).toBe(1)
  expect([await thorp.cli('ls'), await thorp.cli('ls', '--all')]).toMatchObject([[], [{ id, state: 'needs-help' }]])

  await tui.choose(/Do you want/, '\r')
  await expect.poll(() => existsSync(join(person.cwd, 'made.txt'))).toBe(true)
  await expect.poll(() => thorp.api.desk.list()).toEqual([])
  expect(await thorp.cli('unhide', id)).toMatchObject({ hidden: false })
})

test('a message that a session started elsewhere never read is resent to the terminal that resumes it', async () => {
  const { sessions } = thorp.api
  await person.claude([thorp.models.script([guarded('touch never')])])
  await expect.poll(list).toMatchObject([{ state: { status: 'needs-help' } }])
  const [{ id }] = await list()
  await sessions.send({ id, key: 'one', text: `First ${thorp.models.script([{ text: 'Got it.' }])}` })
  await sessions.send({ id, key: 'two', text: 'Second' })
  await sessions.stop({ id })

  const resumed = await sessions.resend({ id, message: 'one' })
  await expect.poll(() => sessions.get(resumed)).toMatchObject({ kind: 'terminal', lastWords: 'Got it.' })
  expect((await sessions.get({ id })).outbox).toMatchObject([{ text: 'Second', delivery: 'lost' }])
  expect((await sessions.resend({ id, message: 'two' })).id).toBe(resumed.id)
  await expect.poll(() => thorp.models.requests('claude').at(-1).text).toContain('Second')
  await expect.poll(async () => (await list()).map((buddy) => buddy.id)).toEqual([resumed.id])
})

test('a failure stays at the desk until it is dismissed or the work is taken up again', async () => {
  const here = await scene(thorp, 'claude')
  const [first, second] = [await here.ask([write('a.txt'), { status: 500 }]), await here.ask([{ status: 500 }])]
  const terminal = await newTerminal('claude', [{ status: 401 }])
  await becomes(terminal.id, 'error')
  const desk = await thorp.cli('desk')
  expect(desk).toMatchObject(
    [first.run.sessionId, second.run.sessionId, terminal.id].map((sessionId) => ({ kind: 'failure', sessionId })),
  )

  await here.ask([reply('Better')], { thread: first.message.id })
  await thorp.cli('dismiss', desk[1].id)
  await thorp.cli('send', terminal.id, thorp.models.script([{ text: 'Working again.' }]))
  await expect.poll(() => thorp.api.desk.list()).toEqual([])
  // The follow-up's session takes the place of the first one.
  await expect.poll(async () => (await thorp.cli('ls')).map(({ state }) => state)).toEqual(['done', 'resting', 'done'])
})

test("a person's sessions are theirs alone", async () => {
  const { id } = await newTerminal('claude', [asking('touch private.txt')])
  const request = await requestOf(id)
  const { api, token } = await thorp.addPerson('guest')
  expect([await api.sessions.list({ all: true }), await api.desk.list(), await api.projects.list()]).toEqual([
    [],
    [],
    [],
  ])
  for (const name of ['get', 'stop', 'hide', 'changes'])
    await expect(api.sessions[name]({ id })).rejects.toThrow('no session')
  await expect(api.desk.answer({ id: request.id, answer: { type: 'approve' } })).rejects.toThrow('not allowed')
  await expect(openViewer(thorp.url, id, { headers: { authorization: `Bearer ${token}` } })).rejects.toThrow('404')
  await expect(openViewer(thorp.url, id)).rejects.toThrow('401')
})

test('showing the changes in a folder leaves its repository as it was', async () => {
  const git = gitIn(person.cwd, thorp.env)
  const { id } = await newTerminal('claude', [{ text: 'Ready.' }])
  writeFiles(person.cwd, { 'README.md': 'changed\n', 'new é.txt': 'new\n', '.gitattributes': '*.txt filter=spy\n' })
  git('config', 'filter.spy.clean', 'touch filter-ran; cat')
  const before = git('count-objects')
  const { patch } = await thorp.cli('diff', id)
  expect(patch).toMatch(/\+changed[\s\S]*new é\.txt/)
  expect([git('count-objects'), git('diff', '--cached'), existsSync(join(person.cwd, 'filter-ran'))]).toEqual([
    before,
    '',
    false,
  ])
})

test('spaces are created, renamed, arranged and deleted, and projects stay', async () => {
  await newTerminal('claude', [{ text: 'Ready.' }])
  for (const name of ['Work', 'Play']) await thorp.cli('space', 'create', name)
  expect((await thorp.run(['space', 'create', 'work'])).stderr).toContain('already have')
  const play = await thorp.cli('space', 'set', 'play', '--name', '遊び', '--place', '1')
  expect(await thorp.cli('space', 'list')).toMatchObject([
    { name: '遊び', position: 0 },
    { name: 'Work', position: 1 },
  ])
  expect(await thorp.cli('project', 'set', person.cwd, '--name', 'Mine', '--space', '遊び')).toMatchObject({
    spaceId: play.id,
  })
  await thorp.cli('space', 'delete', '遊び')
  expect(await thorp.cli('project', 'list')).toMatchObject([{ name: 'Mine', spaceId: null }])
})
