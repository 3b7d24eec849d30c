import { execFileSync } from 'node:child_process'
import { setTimeout as sleep } from 'node:timers/promises'
import { BUILT, startThorp } from '../test/support/thorp.ts'
import { cpuOf, rssOf } from './machine.ts'
import { printLimit, printRow, sample, timed } from './report.ts'

/** Long enough for the start's garbage to be collected. */
const SETTLE_MS = 25_000
const IDLE_MS = 10_000

async function idleCostOf(pid) {
  await sleep(SETTLE_MS)
  const before = cpuOf(pid)
  await sleep(IDLE_MS)
  return { rss: rssOf(pid), cpu: (100 * (cpuOf(pid) - before)) / IDLE_MS }
}

/** What it costs to start Thorp, to leave it running and to call it, beside a Node that does nothing. */
export async function benchFootprint({ samples, peer }) {
  const thorp = await startThorp()
  const rival = peer?.at(thorp)
  const node = (...args) => execFileSync(process.execPath, args, { env: thorp.env })
  try {
    const ms = await sample(
      {
        bare: timed(() => node('-e', '0')),
        command: timed(() => node(BUILT, 'desk', '--json')),
        launch: () => thorp.kill('SIGTERM').then(timed(thorp.start)),
        ...(rival && { peer: () => rival.stop().then(timed(rival.start)) }),
      },
      samples * 3,
    )
    printRow('A CLI command', ms.command, ['node -e 0', ms.bare], 3)
    printRow('Launch to ready', ms.launch, ['node -e 0', ms.bare])
    if (rival) printRow('Launch to ready', ms.launch, ['CloudCLI', ms.peer], 1 / 3)
    const [own, other] = await Promise.all([idleCostOf(thorp.address().pid), rival && idleCostOf(rival.pid())])
    printLimit('Idle memory (RSS)', own.rss, 'MB', { most: 70, peer: other?.rss })
    printLimit('Idle CPU', own.cpu, '% of a core', { most: 0.1, peer: other?.cpu })
  } finally {
    await rival?.stop()
    await thorp.close()
  }
}
