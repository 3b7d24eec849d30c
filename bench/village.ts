import { setTimeout as sleep } from 'node:timers/promises'
import { buildHarness } from '../test/web/village-harness.ts'
import { makeCast } from '../test/web/village-scenes.ts'
import { printLimit, sample } from './report.ts'

const RESTING_MS = 3000
/** In % of a core: how far two measures of a browser that does nothing differ. */
const NOISE = 0.5
/** About as long as a walk between a plot and the desk takes, so that all keep walking. */
const WALK_MS = 4000

/** The village's cost in CPU time, summed over all the browser's processes, which other load on the machine hardly changes. */
export async function benchVillage({ browser, samples }) {
  const harness = await buildHarness()

  async function measure(cast, act) {
    const page = await harness.open(browser, cast)
    try {
      const session = await page.context().browser().newBrowserCDPSession()
      async function cpuMs() {
        const { processInfo } = await session.send('SystemInfo.getProcessInfo')
        return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime * 1000, 0)
      }
      async function cost() {
        const before = await cpuMs()
        const units = await act(page)
        return ((await cpuMs()) - before) / units
      }
      return (await sample({ cost }, samples)).cost
    } finally {
      await page.context().close()
    }
  }

  const percent = () => sleep(RESTING_MS, RESTING_MS / 100)
  const resting = await measure(makeCast(20, { status: 'resting' }), percent)
  printLimit('Village, 20 resting buddies', resting, '% of a core', { most: 5 })

  // A headless browser hides no page, so the page is only told so. A real one would stop its frames as well.
  const hidden = await measure(makeCast(20, { status: 'working' }), async (page) => {
    await page.evaluate(() => {
      Object.defineProperty(document, 'hidden', { value: true })
      document.dispatchEvent(new Event('visibilitychange'))
    })
    return percent()
  })
  const blank = await measure(makeCast(0), async (page) => {
    if (page.url() !== 'about:blank') await page.goto('about:blank')
    return percent()
  })
  printLimit('Village, hidden, 20 working buddies', hidden, '% of a core', { most: blank + NOISE })

  // The line is never empty and never short, since a square that changes size moves everyone without a walk.
  const cast = makeCast(200, { status: 'working' })
  const halves = [0, 1].map((half) => cast.buddies.filter(({ seq }) => seq % 2 === half).map(({ id }) => id))
  const frame = await measure({ ...cast, queue: halves[0] }, (page) =>
    page.evaluate(
      async ({ queues, ms }) => {
        let frames = 0
        for (const queue of queues) {
          window.show({ queue })
          for (const end = performance.now() + ms; performance.now() < end; frames++)
            await new Promise(requestAnimationFrame)
        }
        return frames
      },
      { queues: halves.toReversed(), ms: WALK_MS },
    ),
  )
  printLimit('Village, 200 walking buddies, CPU per frame (60 fps)', frame, 'ms', { most: 16.7 })
}
