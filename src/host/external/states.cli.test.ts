import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { forever, is, watchedMachine } from '../../../test/support/external.ts'
import { gate, guarded } from '../../../test/support/scenes.ts'

const slowTool = {
  claude: { name: 'Bash', input: { command: 'sleep 20' } },
  codex: { name: 'exec_command', args: { cmd: 'sleep 20', login: false, yield_time_ms: 30_000 } },
}
const question = { ask: { question: 'Which colour?', options: ['Red', 'Blue'] } }
const asksFor = (command, more = {}) =>
  is('needs-help', { requests: [{ kind: 'permission', subject: { type: 'command', command }, ...more }] })
const asksQuestion = is('needs-help', { requests: [{ kind: 'question', summary: 'Which colour?' }] })
const unknownAt = (summary) => is('unknown', { requests: [], tools: [{ summary }] })

const claudeKeys = { dialog: /Do you want to proceed/, approve: '1', quit: '/exit', asking: /Choose Blue/ }
const codexKeys = { dialog: /Would you like to run/, approve: 'y', quit: '/quit', asking: /Choose Blue/ }

/** What each kind of session shows where the kinds differ. */
const TERMINALS = [
  {
    kind: 'Claude Code in a terminal',
    start: (person) => person.claude(),
    ...claudeKeys,
    source: 'registry',
    tool: is('working', { tools: [{ summary: 'sleep 20' }] }),
    permission: (command) => asksFor(command, { answerIn: { code: 'externalAnswerThere' } }),
    question: asksQuestion,
  },
  {
    kind: 'Codex on its own',
    start: (person) => person.codex(),
    ...codexKeys,
    source: 'transcript',
    tool: unknownAt('sleep 20'),
    permission: unknownAt,
    question: unknownAt('Which colour?'),
  },
  {
    kind: 'Codex on its daemon',
    daemon: true,
    start: (person) => person.codex(),
    ...codexKeys,
    source: 'daemon',
    tool: is('working', { tools: [{ summary: 'sleep 20' }] }),
    permission: asksFor,
    question: asksQuestion,
  },
]

/** Runs a step, and checks that the status changed to none but these while it ran. */
const stepsOf = (reports) => async (allowed, step) => {
  const from = reports.length
  await step()
  const statuses = reports.slice(from).map(({ state }) => state.status)
  while (statuses.length > 0 && statuses[0] === reports[from - 1].state.status) statuses.shift()
  expect(statuses.filter((status) => !allowed.includes(status))).toEqual([])
}

test.concurrent.for(TERMINALS)('$kind never shows a wrong state', { timeout: 300_000 }, async (kind, context) => {
  const { person, models, sees, reports, all } = await watchedMachine(context.onTestFinished)
  const daemon = kind.daemon && (await person.codexDaemon())
  const tui = await kind.start(person)
  const play = (steps) => tui.say(`go ${models.script(steps)}`)
  const only = stepsOf(reports)
  /** Plays a step that shows `shape`, after nothing but work. */
  const leadsTo = (steps, shape) =>
    only(['working', shape.state.status], async () => {
      await play(steps)
      await sees(shape)
    })
  /** Does something that ends the turn. */
  const restsAfter = (act, summary = {}) =>
    only(['working', 'resting'], async () => {
      await act()
      await sees(is('resting', { tools: [], requests: [], subagents: [] }, summary))
    })

  const { id } = await sees(is('resting', {}, { kind: 'external', cwd: person.cwd, branch: 'main', task: '' }))

  const thinking = gate()
  await leadsTo([thinking.step], is('working', {}, { source: kind.source, task: expect.stringMatching(/\w/) }))
  await thinking.reached
  await restsAfter(() => thinking.open({ text: 'Thought\nit over' }), { lastWords: 'Thought it over' })

  const afterTool = gate()
  await leadsTo([slowTool, afterTool.step], kind.tool)
  await only(['working', kind.tool.state.status], () => afterTool.reached)
  await restsAfter(() => afterTool.open({ text: 'Slept' }), { lastWords: 'Slept' })

  await leadsTo([guarded('touch approved'), { text: 'Touched' }], kind.permission('touch approved'))
  await restsAfter(() => tui.choose(kind.dialog, kind.approve), { lastWords: 'Touched' })

  await leadsTo([guarded('touch denied')], kind.permission('touch denied'))
  await restsAfter(() => tui.choose(kind.dialog, '\x1b'))

  await leadsTo([question, { text: 'Red it is' }], kind.question)
  await restsAfter(() => tui.choose(kind.asking, '\r'), { lastWords: 'Red it is' })

  const silence = gate()
  await leadsTo([silence.step], is('working'))
  await silence.reached
  await restsAfter(() => tui.press('\x1b'))
  // Claude Code puts the prompt back into its box.
  tui.press('\x15')

  await leadsTo([{ status: 429 }], is('error', { problem: { code: 'usageLimit' } }))

  const child = gate()
  await only(['working', ...(kind.source === 'transcript' ? ['unknown'] : [])], async () => {
    await play([{ subagent: [child.step] }, { text: 'Delegated' }])
    await child.reached
    const subagents = [{ description: expect.stringContaining('helper') }]
    await sees(is('working', { subagents, problem: null }, { lastWords: 'Delegated' }))
    // Long enough for a rest to show, if the end of the parent's turn were taken for one.
    await sleep(500)
  })
  await restsAfter(() => child.open({ text: 'Child done' }))
  expect(all()).toMatchObject([{ id }])

  const before = reports.at(-1).state.providerSessionId
  await only(['working', 'resting'], async () => {
    await tui.say('/clear')
    await sees(is('resting', { providerSessionId: expect.not.stringContaining(before) }, { lastWords: '' }))
  })
  // The daemon does not say which of its clients a new thread belongs to.
  expect(all()).toHaveLength(daemon ? 2 : 1)

  await leadsTo([{ text: 'Afresh' }], is('resting', {}, { lastWords: 'Afresh' }))
  await only(['working', 'resting', 'done'], async () => {
    if (daemon) daemon.kill()
    else await tui.say(kind.quit)
    await context.expect
      .poll(() => all().map(({ state }) => state.status))
      .toEqual(daemon ? ['done', 'done'] : ['done'])
  })
  expect(reports.at(-1).can).toMatchObject({ resume: { ok: true }, history: { ok: true }, stop: { ok: false } })
  expect(reports.filter((report) => report.id === id && report.state.activity === 'exited')).toHaveLength(1)
})

test.for(TERMINALS)('$kind, killed in the middle of a turn, shows that as an error', async (kind) => {
  const { person, models, sees } = await watchedMachine()
  const daemon = kind.daemon && (await person.codexDaemon())
  const tui = await kind.start(person)
  await tui.say(`go ${models.script([forever])}`)
  await sees(is('working', {}, { task: expect.stringMatching(/\w/) }))
  ;(daemon || tui).kill()
  await sees(is('error', { activity: 'exited', problem: { code: 'externalKilled' } }, { source: 'process' }))
})

const HEADLESS = [
  { kind: 'claude -p', args: ['--permission-mode', 'manual', '-p'], tool: 'working' },
  { kind: 'codex exec', args: ['exec'], tool: 'unknown' },
]

test.for(HEADLESS)('$kind works, and ends done, failed or killed', async ({ kind, args, tool }) => {
  const { person, models, sees, reports } = await watchedMachine()
  const run = (steps) => person.run(kind.split(' ')[0], [...args, `go ${models.script(steps)}`], { stdio: 'ignore' })

  const thinking = gate()
  run([thinking.step, { text: 'Finished' }])
  await sees(is('working', {}, { task: expect.stringContaining('go script') }))
  thinking.open({ shell: 'sleep 2' })
  await sees(is(tool, { tools: [{ summary: 'sleep 2' }] }))
  await sees(is('done', {}, { lastWords: 'Finished' }))

  const failing = gate()
  run([failing.step])
  await sees(is('working'))
  failing.open({ status: 401 })
  await sees(is('error', { activity: 'exited', problem: { code: 'cliSignedOut' } }))

  const { pid } = run([forever])
  await sees(is('working'))
  process.kill(-pid, 'SIGKILL')
  await sees(is('error', { activity: 'exited', problem: { code: 'externalKilled' } }))
  expect(reports.map(({ state }) => state.status)).not.toContain('needs-help')
})
