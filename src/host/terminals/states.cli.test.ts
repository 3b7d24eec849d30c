import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { hold, isCommandRunning, isRunning, uniqueSleep } from '../../../test/support/keeper.ts'
import { guarded } from '../../../test/support/scenes.ts'
import { DIALOG, enter, pressUntil, terminalWorld } from '../../../test/support/terminal.ts'

const ESC = '\x1b'
const KEYS = { claude: { yes: '1', no: ESC }, codex: { yes: 'y', no: ESC } }
const QUESTION = { ask: { question: 'Which colour?', options: ['Ochre', 'Teal'] } }

const pressAtDialog = ({ session, viewer }, key, dialog = DIALOG) =>
  pressUntil(viewer, key, dialog, () => session.now().state.requests.length === 0)

const lastResult = ({ world, provider }) => world.models.requests(provider).at(-1).toolResults.at(-1)

/** Each step starts from rest. `course` is every status that it may show, in order; one in brackets may be skipped. */
const STEPS = [
  {
    name: 'thinking',
    course: 'working resting',
    async act({ session, viewer, world }) {
      const model = hold({ text: 'All thought through.' })
      const prompt = `Think about ${world.models.script([model.step])}`
      await enter(viewer, prompt)
      await model.reached
      await session.reach('working')
      model.release()
      await expect.poll(session.now).toMatchObject({ task: prompt, lastWords: 'All thought through.' })
    },
  },
  {
    name: 'approval at the desk of a tool that is then silent for 20 seconds',
    course: 'working needs-help working resting',
    async act({ session, viewer, world }) {
      const command = 'node -e "setTimeout(() => {}, 20000)"'
      const step = guarded(command)
      step.codex.args.yield_time_ms = 30_000
      await session.play([step, { text: 'Slept.' }])
      const request = await session.request()
      expect(request.subject).toMatchObject({ type: 'command', command })
      await expect.poll(viewer.text).toMatch(DIALOG)
      await world.terminals.answer(session.id, request.id, { type: 'approve' })
      await session.reach('working')
      expect(session.now().state.tools).toMatchObject([{ summary: command }])
      await expect.poll(viewer.text).not.toMatch(DIALOG)
      await expect.poll(() => session.now().lastWords, { timeout: 90_000 }).toBe('Slept.')
    },
  },
  {
    name: 'approval in the terminal, which shows before the tool ends',
    course: 'working needs-help working resting',
    async act(scene) {
      const { session, world, provider } = scene
      await session.play([guarded('touch began; until [ -e go ]; do sleep 0.1; done')])
      await session.request()
      await pressAtDialog(scene, KEYS[provider].yes)
      await expect.poll(() => existsSync(join(world.repo, 'began'))).toBe(true)
      expect(session.now().state.status).toBe('working')
      world.write({ go: '' })
    },
  },
  {
    name: 'denial in the terminal',
    course: 'working needs-help (working) resting',
    async act(scene) {
      await scene.session.play([guarded('touch denied')])
      await scene.session.request()
      await pressAtDialog(scene, KEYS[scene.provider].no)
    },
  },
  {
    name: 'denial at the desk',
    course: 'working needs-help (working) resting',
    async act({ session, viewer, world, provider }) {
      await session.play([guarded('touch denied')])
      await world.terminals.answer(session.id, (await session.request()).id, { type: 'deny', reason: 'Not today.' })
      await session.reach('resting')
      await expect.poll(viewer.text).not.toMatch(DIALOG)
      expect(JSON.stringify(world.models.requests(provider).at(-1).body)).toContain('Not today.')
      expect(existsSync(join(world.repo, 'denied'))).toBe(false)
    },
  },
  {
    name: 'a question answered at the desk',
    course: 'working needs-help (working) resting',
    async act(scene) {
      const { session, world } = scene
      await session.play([QUESTION])
      const { id, questions } = await session.request('question')
      expect(questions).toMatchObject([{ text: 'Which colour?', options: [{ label: 'Ochre' }, { label: 'Teal' }] }])
      await expect(world.terminals.answer(session.id, id, { type: 'approve' })).rejects.toThrow('does not fit')
      await world.terminals.answer(session.id, id, { type: 'reply', answers: { [questions[0].id]: ['Teal'] } })
      await session.reach('resting')
      expect(lastResult(scene)).toContain('Teal')
    },
  },
  {
    name: 'a question answered in the terminal',
    course: 'working needs-help (working) resting',
    async act(scene) {
      await scene.session.play([QUESTION])
      await scene.session.request('question')
      await pressAtDialog(scene, '\r', /Choose Ochre/)
      await scene.session.reach('resting')
      expect(lastResult(scene)).toContain('Ochre')
    },
  },
  {
    name: 'Esc',
    course: 'working resting',
    async act({ session, viewer }) {
      const model = hold()
      await session.play([model.step])
      await model.reached
      await expect.poll(viewer.text).toMatch(/esc to interrupt/i)
      viewer.type(ESC)
      await session.reach('resting')
      // Claude Code puts the prompt back in the box.
      viewer.type('\x15')
    },
  },
  {
    name: 'an interrupt from Thorp',
    course: 'working needs-help working resting',
    async act({ session, world }) {
      const command = uniqueSleep()
      await session.play([guarded(`touch a; ${command}`)])
      await world.terminals.answer(session.id, (await session.request()).id, { type: 'approve' })
      await expect.poll(() => isCommandRunning(command)).toBe(true)
      await session.reach('working')
      await world.terminals.interrupt(session.id)
      await expect.poll(() => isCommandRunning(command)).toBe(false)
    },
  },
  {
    name: 'an API failure, and the next turn',
    course: 'working error working resting',
    async act({ session }) {
      await session.play([{ status: 401 }])
      await expect
        .poll(() => session.now().state)
        .toMatchObject({ activity: 'idle', problem: { code: 'cliSignedOut' } })
      await session.play([{ text: 'Back.' }])
    },
  },
  {
    name: 'a background sub-agent that outlives the turn and needs a permission',
    course: 'working needs-help working (resting working) resting',
    async act({ session, viewer, world, provider }) {
      const [before, after] = [hold(guarded('touch child')), hold()]
      await session.play([{ subagent: [before.step, after.step] }, { text: 'It is on its way.' }])
      await before.reached
      await expect.poll(() => session.now().lastWords).toBe('It is on its way.')
      await expect.poll(() => session.now().state.subagents).toHaveLength(1)
      before.release()
      const request = await session.request()
      expect(request.subagentId).toBe(session.now().state.subagents[0].id)
      await world.terminals.answer(session.id, request.id, { type: 'approve' })
      await after.reached
      await session.reach('working')
      expect(existsSync(join(world.repo, 'child'))).toBe(true)
      after.release()
      await expect.poll(() => session.now().state.subagents).toEqual([])
      // Codex leaves a sub-agent's dialog up when it is answered elsewhere.
      if (provider === 'codex') await pressUntil(viewer, 'y', DIALOG, () => !DIALOG.test(viewer.text()))
    },
  },
  {
    name: '/clear',
    course: '(working) (resting)',
    async act({ session, viewer, world }) {
      const idOf = () => session.now().state.providerSessionId
      const before = idOf()
      await enter(viewer, '/clear')
      await expect.poll(idOf).not.toBe(before)
      expect([...world.summaries.keys()]).toEqual([session.id])
    },
  },
]

/** A change to anything else in a summary repeats the status at which a step began. */
const patternOf = (course) => new RegExp(`^(resting )?${`${course} `.replaceAll(') ', ' )?')}$`)

test.for(['claude', 'codex'])('%s shows the right state at every step', { timeout: 300_000 }, async (provider) => {
  const world = await terminalWorld()
  const session = await world.ready(provider)
  const viewer = await session.view()
  for (const { name, course, act } of STEPS) {
    await act({ world, session, viewer, provider }).catch((cause) => Promise.reject(new Error(name, { cause })))
    await session.reach('resting')
    expect(
      session.course().reduce((all, status) => `${all}${status} `, ''),
      name,
    ).toMatch(patternOf(course))
    expect(session.now().state, name).toMatchObject({ tools: [], requests: [], subagents: [] })
  }

  await session.play([{ text: 'After the clearing.' }])
  await expect.poll(session.now).toMatchObject({ lastWords: 'After the clearing.', state: { status: 'resting' } })
  const { providerSessionId } = session.now().state
  await enter(viewer, '/exit')
  await session.reach('done')
  await expect.poll(() => viewer.ended).toEqual({ type: 'ended' })
  expect(session.now().can).toMatchObject({ resume: { ok: true }, message: { ok: false }, terminal: { ok: false } })

  await world.start(provider, { id: session.id })
  await session.reach('resting')
  expect(session.now().state.providerSessionId).toBe(providerSessionId)
  await session.play([guarded('touch never')])
  await session.request()
  expect(JSON.stringify(world.models.requests(provider).at(-1).body)).toContain('After the clearing.')

  const pids = session.journal()[0].processes.map(({ pid }) => pid)
  process.kill(pids[1], 'SIGKILL')
  await session.reach('error')
  expect(session.now().state).toMatchObject({ activity: 'exited', requests: [], problem: { code: 'cliCrashed' } })
  expect(pids.filter(isRunning)).toEqual([])
})
