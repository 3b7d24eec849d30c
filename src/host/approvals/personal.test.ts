import { expect, onTestFinished, test } from 'vitest'
import { problemOf } from '../../../test/support/project.ts'
import { scratch, writeFiles } from '../../../test/support/scratch.ts'
import { noApprovals, writeApprovals } from './approvals.ts'
import { createGate } from './gate.ts'
import { personalSessions } from './personal.ts'

/** The gate between a roster and a hub that only note what reaches them. */
function joined() {
  const { dir, remove } = scratch()
  onTestFinished(remove)
  const reached = []
  const note = async (call) => void reached.push(call)
  let toHub
  const roster = {
    serve(calls) {
      toHub = calls
      const commands = { openTerminal: async () => {}, tellTerminal: note, changes: note }
      return { commands, transport: { answer: (_id, _request, answer) => note({ answer }) } }
    },
  }
  const gate = createGate({ stateDir: dir, remote: true, env: {} })
  const { commands, transport } = personalSessions(roster, { showTerminal: note, observe: async () => {} }, gate)
  const approve = (approvals) => writeApprovals(dir, { ...noApprovals(), ...approvals })
  return { dir, gate, commands, transport, toHub, reached, approve }
}

const summary = (id, activity) => ({
  id,
  cwd: `/${id}`,
  state: { activity, providerSessionId: id, requests: [] },
  can: { message: { ok: true }, resume: { ok: false } },
})

test('approvals are read once, and a withdrawal stops the very next key and frame', async () => {
  const { gate, commands, toHub, reached, approve } = joined()
  const key = { viewerId: 'viewer', message: { type: 'input', data: 'x' } }
  approve({ terminals: true })
  expect(gate.approvals()).toBe(gate.approvals())
  await commands.openTerminal({ viewerId: 'viewer' })
  await commands.tellTerminal(key)
  approve({ terminals: false })
  await commands.tellTerminal(key)
  approve({ summaries: false })
  expect((await problemOf(toHub.showTerminal({ viewerId: 'viewer' }))).code).toBe('summariesOff')
  expect(reached).toEqual([key])
})

test('an answer carries a person’s own words only where typing is allowed', async () => {
  const { transport, toHub, reached, approve } = joined()
  const asking = summary('a', 'working')
  asking.state.requests = [{ id: 'r', kind: 'question', questions: [{ id: 'q', options: [{ label: 'SQLite' }] }] }]
  await toHub.observe({ summaries: [asking], complete: true })
  const give = (answer) => transport.answer('a', 'r', answer)
  const [denial, picked] = [
    { type: 'deny', reason: 'Run this instead' },
    { type: 'reply', answers: { q: ['SQLite'] } },
  ]
  const written = [{ q: ['SQLite', 'Run this'] }, { 'Run this': [] }].map((answers) => ({ type: 'reply', answers }))

  expect((await problemOf(give(picked))).code).toBe('answerOnMachine')
  approve({ trustedWith: ['answers'] })
  for (const answer of [denial, picked]) await give(answer)
  for (const answer of written) expect((await problemOf(give(answer))).code).toBe('terminalsOff')
  approve({ terminals: true })
  for (const answer of [denial, written[0]]) await give(answer)
  expect(reached.map(({ answer }) => answer)).toEqual([{ type: 'deny' }, picked, denial, written[0]])
})

test('a damaged file is a failed report, and no throw into the watcher that made it', async () => {
  const { dir, toHub } = joined()
  writeFiles(dir, { 'approvals.json': '{' })
  const reported = toHub.observe({ summaries: [summary('a', 'idle')], complete: false })
  expect((await problemOf(reported)).code).toBe('approvalsUnreadable')
})

test('of the sessions that were shown, only the oldest ended ones are forgotten', async () => {
  const { commands, toHub } = joined()
  const ended = Array.from({ length: 501 }, (_, n) => summary(`ended-${n}`, 'exited'))
  await toHub.observe({ summaries: [summary('live', 'idle'), ...ended], complete: true })
  const refusals = ['/live', '/ended-0', '/ended-1'].map(
    async (cwd) => (await problemOf(commands.changes({ cwd })))?.code,
  )
  expect(await Promise.all(refusals)).toEqual([undefined, 'sessionOver', undefined])
})
