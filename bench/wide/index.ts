import { untilQuiet } from '../machine.ts'
import { startProbed } from '../probe.ts'
import { counted, figure, median, printCells, printHeading, verdict } from '../report.ts'
import { cases } from './cases.ts'

/** Ten times the job may take ten times as long, and a little noise more. */
const MOST_GROWTH = 12
const MOST_HELD_MS = 50

async function measure({ prepare }, size, { browser, samples }) {
  const thorp = await startProbed()
  const page = await browser.newPage()
  try {
    const results = {}
    for (const [name, work] of Object.entries(await prepare({ thorp, page, size }))) {
      await (work.after ?? untilQuiet)(thorp.dir)
      const taken = []
      while (taken.length < (work.once ? 1 : samples)) taken.push(await thorp.watch(work))
      results[name] = { ms: median(taken.map(({ ms }) => ms)), held: Math.max(...taken.map(({ held }) => held)) }
    }
    return results
  } finally {
    await page.context().close()
    await thorp.close()
  }
}

/** Each feature at its usual size and at ten times that, each in a Thorp of its own. */
export async function benchWide({ only = Object.keys(cases), ...options }) {
  if (only.some((name) => !(name in cases))) throw new Error(`Choose from ${Object.keys(cases).join(', ')}.`)
  printHeading(['Measure', 'Sizes', 'Usual', 'Ten times', 'Growth', 'Longest hold', 'Target'])
  for (const one of only.map((name) => cases[name])) {
    const [usual, large] = [await measure(one, one.usual, options), await measure(one, one.usual * 10, options)]
    for (const name in usual) {
      const [growth, held] = [large[name].ms / usual[name].ms, Math.max(large[name].held, usual[name].held)]
      printCells([
        name,
        `${counted(one.usual)} and ${counted(one.usual * 10)} ${one.unit}`,
        ...[usual[name].ms, large[name].ms].map((ms) => figure(ms, 'ms')),
        growth.toFixed(1),
        figure(held, 'ms'),
        verdict(`${MOST_GROWTH} and ${MOST_HELD_MS} ms`, growth <= MOST_GROWTH && held <= MOST_HELD_MS),
      ])
    }
  }
}
