import { once } from 'node:events'
import { writeFiles } from '../test/support/scratch.ts'
import { listenLive } from '../test/support/team.ts'
import { startThorp } from '../test/support/thorp.ts'
import { untilQuiet } from './machine.ts'
import { printLimit, sample } from './report.ts'
import { sourceFiles } from './senders.ts'
import { addChannel, copyRun, runWith } from './wide/history.ts'

const [TASKS, OPEN] = [500, 50]
/** This many tasks change each line, and so conflict. */
const RIVALS = 5
const SHARED = 'shared.txt'

/** Every open task changes this file, so no pair can be skipped. Its lines are far enough apart to merge. */
const sharedWith = (edits = {}) => Array.from({ length: OPEN }, (_, n) => `${edits[n] ?? n}\n\n-\n\n`).join('')

/** From the key that opens the board, until the frame after the one that has every section whole. */
const openBoard = (page) =>
  page.evaluate(
    async (done) => {
      const start = performance.now()
      document.body.dispatchEvent(new KeyboardEvent('keydown', { key: 'b', code: 'KeyB', bubbles: true }))
      const isWhole = () => document.querySelector('section[aria-label=Done] h2')?.textContent.includes(done)
      while (!isWhole()) await new Promise(requestAnimationFrame)
      await new Promise(requestAnimationFrame)
      return performance.now() - start
    },
    `${TASKS - OPEN}`,
  )

/** The board of a busy repository, and how soon it knows of a new conflict there. */
export async function benchBoard({ browser, samples }) {
  const thorp = await startThorp()
  const { api } = thorp
  try {
    await addChannel(thorp, { repo: thorp.makeRepo({ files: { ...sourceFiles(200), [SHARED]: sharedWith() } }) })
    await runWith(thorp, [{ text: 'Nothing to change' }])
    await copyRun(thorp, TASKS - OPEN)
    await api.agents.update({ channel: 'bench', handle: 'claude', permissions: 'run' })
    for (let n = 0; n < OPEN; n++) {
      const shell = `sed -i 's/^${Math.floor(n / RIVALS)}$/task ${n}/' ${SHARED}`
      await runWith(thorp, [{ shell }, { text: 'Done' }])
    }
    const last = (await api.tasks.list({})).at(-1)
    const pairs = (await api.tasks.collisions()).length
    if (pairs !== (OPEN * (RIVALS - 1)) / 2) throw new Error(`${pairs} pairs collide.`)

    const live = await listenLive(thorp.url, thorp.address().token)
    async function seen(test) {
      while (!live.changes().some(test)) await once(live.socket, 'message')
      return performance.now()
    }
    let saves = 0
    async function conflicts() {
      await untilQuiet(thorp.dir)
      live.frames.length = 0
      writeFiles(last.worktree, { [SHARED]: sharedWith({ [++saves % 2]: `save ${saves}` }) })
      const { change } = await api.tasks.get(last)
      const [saved, known] = await Promise.all([
        seen(({ task }) => task?.id === last.id && task.change.saved !== change.saved),
        seen(({ collision }) => collision?.taskIds.includes(last.id)),
        api.tasks.publish(last),
      ])
      return known - saved
    }
    async function board() {
      const page = await browser.newPage()
      await page.goto((await api.auth.link({ path: '/desk' })).url)
      await page.getByRole('heading', { level: 1 }).waitFor()
      await page.waitForLoadState('networkidle')
      await untilQuiet(thorp.dir)
      return openBoard(page).finally(() => page.context().close())
    }
    const ms = await sample({ board, conflicts }, samples)
    live.socket.close()
    printLimit(`The board, ${TASKS} tasks, ${OPEN} of them open`, ms.board, 'ms', { most: 200 })
    printLimit('Conflicts among those after a save', ms.conflicts, 'ms', { most: 2000 })

    await thorp.kill('SIGTERM')
    await thorp.start()
    const start = performance.now()
    while ((await api.tasks.collisions()).length < pairs);
    printLimit('The same after a restart, with nothing remembered', performance.now() - start, 'ms')
  } finally {
    await thorp.close()
  }
}
