// Tasks, their diffs, follow-ups and take-overs, each through the API, the command and the app.
import { setTimeout as sleep } from 'node:timers/promises'
import { gate, reply } from '../../test/support/scenes.ts'
import { sourceFiles } from '../senders.ts'
import { addChannel, CHANNEL, copyRun, runWith } from './history.ts'
import { once, open, show } from './steps.ts'

const writing = (count) => ({
  shell: `mkdir made; for i in {1..${count}}; do echo "export const value = $i" > made/file$i.ts; done`,
})

async function addTask(thorp, steps, settings = {}) {
  await addChannel(thorp, { permissions: 'run', ...settings })
  return runWith(thorp, [...steps, reply('The limit is now five')])
}

export async function tasks({ thorp, page, size }) {
  const { taskId: id } = await addTask(thorp, [writing(1)])
  await copyRun(thorp, size)
  return {
    'List tasks, API': () => thorp.api.tasks.list({}),
    'List tasks, command': () => thorp.cli('tasks'),
    'Read a task, API': () => thorp.api.tasks.conversation({ id }),
    'Open a task in the app': open(thorp, page, `/tasks/${id}`, 'The limit is now five'),
  }
}

export async function diff({ thorp, page, size }) {
  await addChannel(thorp, { permissions: 'run' })
  let run
  const checked = (read) => async () => {
    if (!(await read()).patch.includes('made/file1.ts')) throw new Error('The run wrote no files.')
  }
  return {
    'A run that writes, commits and pushes files': once(
      async () => (run = await runWith(thorp, [writing(size), reply('Done')])),
    ),
    'Read its diff, API': checked(() => thorp.api.runs.diff({ id: run.id })),
    'Read its task’s diff, API': checked(() => thorp.api.tasks.diff({ id: run.taskId })),
    'Read its task’s diff, command': checked(() => thorp.cli('diff', run.taskId)),
    'Open its task’s diff in the app': once(async () => {
      await show(thorp, page, `/tasks/${run.taskId}`)
      await page.getByRole('tab', { name: /Changes/ }).click()
      await page.getByRole('heading', { name: /file1\.ts/ }).waitFor()
    }),
  }
}

/** A follow-up in a long conversation, until the model has it. */
export async function resume({ thorp, page, size }) {
  const { api, models } = thorp
  const read = { claude: { name: 'Read', input: { file_path: 'README.md' } } }
  const { mentionId: thread } = await addTask(thorp, [writing(1), ...Array(size).fill(read)])
  async function lastEnded() {
    const [{ id }] = await api.runs.list({ channel: CHANNEL, limit: 1 })
    if ((await api.runs.wait({ id })).state !== 'done') throw new Error('The follow-up failed.')
    await sleep(1000)
  }
  function followUp(send, before = async () => {}) {
    function work() {
      const held = gate()
      held.open(reply('Done'))
      return Promise.all([send(`@claude go on ${models.script([held.step])}`), held.reached])
    }
    return once(work, () => lastEnded().then(before))
  }
  const composer = page.getByRole('complementary', { name: 'Thread' }).getByRole('textbox')
  return {
    'A follow-up, API': followUp((text) => api.messages.post({ channel: CHANNEL, text, thread })),
    'A follow-up, command': followUp((text) => thorp.cli('post', CHANNEL, text, '--thread', thread)),
    'A follow-up, app': followUp(
      (text) => composer.fill(text).then(() => composer.press('Enter')),
      () => show(thorp, page, `/channels/${CHANNEL}/threads/${thread}`).then(() => composer.waitFor()),
    ),
  }
}

/** With a shell, so that no CLI's start is counted. */
export async function takeover({ thorp, page, size }) {
  const { api } = thorp
  const { taskId: id } = await addTask(thorp, [writing(1)], { repo: thorp.makeRepo({ files: sourceFiles(size) }) })
  const button = (name) => page.getByRole('button', { name, exact: true }).first()
  const onPage = (name) => () => show(thorp, page, `/tasks/${id}`).then(() => button(name).waitFor())
  async function takeInApp() {
    await button('Take over').click()
    await page.getByRole('menuitem', { name: 'Open a shell' }).click()
    await button('Hand back').waitFor()
  }
  async function handBackInApp() {
    await button('Hand back').click()
    await button('Hand back').waitFor({ state: 'detached' })
  }
  return {
    'Take a task over, API': once(() => api.tasks.take({ id, with: 'shell' })),
    'Hand it back, API': once(() => api.tasks.handBack({ id })),
    'Take it over, command': once(() => thorp.cli('take', id, '--shell', '--detach')),
    'Hand it back, command': once(() => thorp.cli('hand-back', id)),
    'Take it over, app': once(takeInApp, onPage('Take over')),
    'Hand it back, app': once(handBackInApp, onPage('Hand back')),
  }
}
