import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { forever, is, watchExternals, watchedMachine } from '../../../test/support/external.ts'
import { gate, guarded } from '../../../test/support/scenes.ts'
import { createArchive } from '../archive/index.ts'

const refusal = (code) => ({ problem: { code } })
const conversationOf = ({ provider, state }) => ({ provider, providerSessionId: state.providerSessionId })

/** Ends this watch and starts another, as a restart of Thorp does. */
async function restarted({ externals, options }) {
  await externals.close()
  const watched = await watchExternals(options)
  onTestFinished(() => watched.externals.close())
  return watched
}

async function started(provider, { daemon = false } = {}) {
  const machine = await watchedMachine()
  if (daemon) await machine.person.codexDaemon()
  const tui = await machine.person[provider]()
  const play = (steps) => tui.say(`go ${machine.models.script(steps)}`)
  await play([{ text: 'Ready' }])
  const session = await machine.sees(is('resting', {}, { lastWords: 'Ready', ...(daemon && { source: 'daemon' }) }))
  return { ...machine, tui, play, session, id: session.id }
}

const KINDS = [
  { kind: 'Claude Code', provider: 'claude', note: { code: 'externalPeerMessage' } },
  { kind: 'Codex on its own', provider: 'codex', note: { code: 'externalQueuedMessage' } },
  { kind: 'Codex on its daemon', provider: 'codex', daemon: true, note: null },
]

test.for(KINDS)('$kind gets a message once, which is sent until its own record has it', async ({ note, ...kind }) => {
  const machine = await started(kind.provider, kind)
  const { externals, models, play, sees, id, session } = machine
  expect(session.can).toMatchObject({ message: { ok: true, note }, resume: { ok: false }, terminal: { ok: false } })
  await expect(externals.send(id, 'blank', ' \n')).rejects.toMatchObject(refusal('externalMessageEmpty'))

  const busy = gate()
  await play([busy.step])
  await busy.reached
  const text = `/clear 「見て」\n!touch ran ${models.script([{ text: 'Got it' }])}`
  expect(await externals.send(id, 'key', text)).toBe('sent')
  await sees(is('working', {}, { outbox: [{ id: 'key', delivery: 'sent' }] }))

  const again = await restarted(machine)
  expect(again.live()).toMatchObject([is('working', {}, { id, outbox: [{ delivery: 'sent' }] })])
  expect(await again.externals.send(id, 'key', text)).toBe('sent')
  busy.open({ text: 'Free' })
  await again.sees({
    lastWords: 'Got it',
    outbox: [{ delivery: 'delivered' }],
    state: { status: 'resting', providerSessionId: session.state.providerSessionId },
  })
  expect(await again.externals.send(id, 'key', text)).toBe('delivered')
  expect(models.requests(kind.provider).at(-1).text.split(text)).toHaveLength(2)

  const archive = createArchive(machine.options)
  onTestFinished(archive.close)
  const { entries } = await archive.history(conversationOf(session), { limit: 2 })
  expect(entries.map(({ event }) => event)).toEqual([
    { type: 'prompt', text },
    { type: 'text', text: 'Got it' },
  ])
})

test('Claude Code gets the same text twice if it is sent twice, and a message answers no dialog', async () => {
  const { externals, person, play, sees, id } = await started('claude')
  for (const key of ['a', 'b', 'c']) await externals.send(id, key, 'go on')
  await sees(is('resting', {}, { outbox: Array(3).fill({ delivery: 'delivered' }) }))

  await play([guarded('touch unasked')])
  const { state } = await sees(is('needs-help', { requests: [{ kind: 'permission' }] }))
  await externals.send(id, 'd', 'yes')
  const answering = externals.answer(id, state.requests[0].id, { type: 'approve' })
  await expect(answering).rejects.toMatchObject(refusal('externalAnswerThere'))
  await expect(externals.interrupt(id)).rejects.toMatchObject(refusal('externalInterruptThere'))
  await externals.stop(id)
  expect((await sees(is('done'))).outbox.at(-1)).toMatchObject({ id: 'd', delivery: 'lost' })
  expect(existsSync(join(person.cwd, 'unasked'))).toBe(false)
})

test.for(KINDS.slice(0, 2))('$kind is stopped, and can then be resumed where it was started', async (kind) => {
  const { externals, person, models, play, sees, id, session, reports } = await started(kind.provider)
  const conversation = conversationOf(session)
  await play([forever])
  await sees(is('working'))
  await externals.send(id, 'late', 'too late')
  expect(await externals.isLive(conversation)).toBe(true)

  await externals.stop(id)
  expect(reports.at(-1)).toMatchObject(is('done', {}, { id, can: { resume: { ok: true } } }))
  expect(await externals.isLive(conversation)).toBe(false)
  await expect(externals.stop(id)).rejects.toMatchObject(refusal('externalGone'))

  const tui = await person[kind.provider]([
    kind.provider === 'claude' ? '--resume' : 'resume',
    conversation.providerSessionId,
  ])
  await sees(is('resting', { providerSessionId: conversation.providerSessionId }, { lastWords: 'Ready' }))
  await tui.say(`go ${models.script([{ text: 'Back' }])}`)
  await sees(is('resting', {}, { lastWords: 'Back' }))
  expect(models.requests(kind.provider).at(-1).text).not.toContain('too late')
})

test.for(['claude', 'codex'])('a request of a sub-agent of %s is its parent’s, and keeps its id', async (provider) => {
  const machine = await started(provider, { daemon: provider === 'codex' })
  await machine.play([{ subagent: [guarded('touch child')] }, { text: 'Delegated' }])
  const requests = [{ subject: { command: 'touch child' }, subagentId: expect.any(String) }]
  const { state } = await machine.sees(is('needs-help', { requests }, { id: machine.id, lastWords: 'Delegated' }))
  expect(state.subagents).toMatchObject([{ id: state.requests[0].subagentId }])
  expect(machine.all()).toHaveLength(1)
  expect((await restarted(machine)).live()).toMatchObject([is('needs-help', { requests: state.requests })])
})

test('Codex on its daemon is answered and interrupted from outside', async () => {
  const machine = await started('codex', { daemon: true })
  const { externals, person, models, play, sees, id, dir } = machine
  const request = async (steps) => {
    await play(steps)
    return (await sees(is('needs-help'))).state.requests[0]
  }
  await expect(externals.interrupt(id)).rejects.toMatchObject(refusal('externalIdle'))
  await expect(externals.stop(id)).rejects.toMatchObject(refusal('externalOnDaemon'))

  const first = await request([guarded('touch yes'), { text: 'Approved' }])
  await expect(externals.answer(id, first.id, { type: 'reply', answers: {} })).rejects.toMatchObject(
    refusal('answerMismatch'),
  )
  await externals.answer(id, first.id, { type: 'approve' })
  await sees(is('resting', {}, { lastWords: 'Approved' }))
  await expect(externals.answer(id, first.id, { type: 'approve' })).rejects.toMatchObject(refusal('noSuchRequest'))

  const second = await request([guarded('touch no')])
  await externals.answer(id, second.id, { type: 'deny', reason: 'Not there' })
  await sees(is('resting'))
  expect(models.requests('codex').at(-1).text).toContain('Not there')
  expect(['yes', 'no'].map((name) => existsSync(join(person.cwd, name)))).toEqual([true, false])

  const third = await request([{ ask: { question: 'Which?', options: ['Red', 'Blue'] } }])
  await externals.answer(id, third.id, { type: 'reply', answers: { q: ['Blue'] } })
  await sees(is('resting'))
  expect(models.requests('codex').at(-1).toolResults.at(-1)).toContain('Blue')

  const child = gate()
  await play([{ subagent: [child.step] }, forever])
  await child.reached
  await sees(is('working', { subagents: [{}] }))
  await externals.interrupt(id)
  await sees(is('resting', { subagents: [] }))

  const outside = join(dir, 'outside.txt')
  const edit = await request([{ write: { path: outside, content: 'far\n' } }])
  expect(JSON.stringify(edit.subject)).toContain('+far')
  const again = await restarted(machine)
  const [replayed] = again.live()[0].state.requests
  expect(replayed).toMatchObject({ id: edit.id, subject: { input: expect.stringContaining('+far') } })
  await again.externals.answer(id, edit.id, { type: 'approve' })
  await again.sees(is('resting'))
  expect(readFileSync(outside, 'utf8')).toBe('far\n')
})

test('a question that does not hold Codex up stays until it takes in the next message', async () => {
  const { externals, models, play, sees, id } = await started('codex', { daemon: true })
  const args = { questions: [{ title: 'Which?', options: ['Red', 'Blue'] }] }
  await play([{ codex: { name: 'request_user_input_async', args } }, { text: 'Meanwhile' }])
  const requests = [{ kind: 'question', summary: 'Which?' }]
  const { state } = await sees(is('needs-help', { activity: 'idle', requests }, { lastWords: 'Meanwhile' }))
  await externals.answer(id, state.requests[0].id, { type: 'reply', answers: { q1: ['Blue'] } })
  await sees(is('resting', {}, { lastWords: 'ok' }))
  expect(models.requests('codex').at(-1).text).toContain('Which?\nBlue')
})

test('a background session of Claude Code is one session, and stays stopped', async () => {
  const { externals, person, models, sees, all } = await watchedMachine()
  onTestFinished(() => new Promise((resolve) => person.run('claude', ['daemon', 'stop', '--any']).on('exit', resolve)))
  person.run('claude', ['--bg', '--permission-mode', 'manual', `go ${models.script([guarded('touch x')])}`], {
    stdio: 'ignore',
  })
  const requests = [{ subject: { command: 'touch x' }, answerIn: { code: 'externalAnswerAttached' } }]
  const { id } = await sees(is('needs-help', { requests }))
  await externals.stop(id)
  expect(all()).toMatchObject([is('done', {}, { id })])
})

test('a killed Codex that is resumed is found again, without the turn that was cut off', async () => {
  const { person, play, sees, tui, session } = await started('codex')
  await play([guarded('touch x')])
  await sees(is('unknown'))
  tui.kill()
  await sees(is('error', { activity: 'exited' }))
  await person.codex(['resume', session.state.providerSessionId])
  await sees(is('resting', { providerSessionId: session.state.providerSessionId, tools: [] }))
})
