import { execFileSync } from 'node:child_process'
import { setTimeout as sleep } from 'node:timers/promises'
import { BUILT, startThorp } from '../test/support/thorp.ts'
import { printRow, sample } from './report.ts'

/** Long enough for the start's garbage to be collected. */
const SETTLE_MS = 20_000

const timed = (work) => async () => {
  const start = performance.now()
  await work()
  return performance.now() - start
}

/** What it costs to start Thorp, to leave it running and to call it, beside a Node that does nothing. */
export async function benchFootprint({ samples }) {
  const thorp = await startThorp()
  const node = (...args) => execFileSync(process.execPath, args, { env: thorp.env })
  try {
    const ms = await sample(
      {
        bare: timed(() => node('-e', '0')),
        command: timed(() => node(BUILT, 'desk', '--json')),
        launch: async () => thorp.kill('SIGTERM').then(timed(thorp.start)),
      },
      samples * 3,
    )
    printRow('A CLI command', ms.command, ['node -e 0', ms.bare], 3)
    printRow('Launch to ready', ms.launch, ['node -e 0', ms.bare])
    await sleep(SETTLE_MS)
    const megabytes = Number(execFileSync('ps', ['-o', 'rss=', '-p', String(thorp.address().pid)])) / 1024
    console.log(`| Idle memory (RSS) | ${megabytes.toFixed(0)} MB | | | 70 MB, ${megabytes <= 70 ? 'met' : 'missed'} |`)
  } finally {
    await thorp.close()
  }
}
