import { dirname, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { join as commandLine } from 'shlex'
import { postbox } from '../src/demo/sample.ts'
import { attend } from '../src/demo/seed.ts'
import { listenLive } from '../test/support/team.ts'
import { BUILT } from '../test/support/thorp.ts'
import { descriptorsOf, diskOf, processesIn, untilQuiet } from './machine.ts'
import { startProbed } from './probe.ts'
import { median, printCells, printHeading } from './report.ts'

const RUNS_A_MINUTE = 4
const ASKS = ['raise the retry limit', 'add a timeout', 'fix the typo', 'note that deliveries need a log']

/** How much each may gain from the second quarter to the last and still count as flat. */
const SLACK = {
  'RSS MB': 8,
  'heap MB': 2,
  'map entries': 60,
  descriptors: 2,
  processes: 1,
  worktrees: 1,
  'journals kB': 50,
}

async function measure(thorp) {
  const { worktrees } = await thorp.api.storage.list()
  await untilQuiet(thorp.dir)
  const { rss, heapUsed, entries } = await thorp.memory()
  return {
    'RSS MB': rss / 2 ** 20,
    'heap MB': heapUsed / 2 ** 20,
    'map entries': entries,
    descriptors: descriptorsOf(thorp.address().pid),
    processes: processesIn(thorp.dir).length,
    // A task with open work keeps its worktree until the disk budget needs the room.
    worktrees: worktrees.filter(({ unpushed, branch }) => !unpushed && !branch).length,
    'journals kB': diskOf(join(thorp.data, 'private/sessions')) * 1024,
  }
}

const rounded = (value) => Number(value.toFixed(1))

/** The demo's agent is mentioned over and over, while clients come and go. Nothing but the records may grow. */
export async function benchSoak({ minutes }) {
  const THORP_ACP_COMMAND = commandLine([process.execPath, join(dirname(BUILT), 'demo-agent.js')])
  const thorp = await startProbed({ env: { THORP_ACP_COMMAND } })
  try {
    const { api } = thorp
    const repo = thorp.makeRepo({ files: postbox })
    await api.channels.create({ name: 'soak', repo: repo.path })
    await api.agents.add({ channel: 'soak', provider: 'acp', handle: 'scripted' })

    async function mention(ask) {
      const live = await listenLive(thorp.url, thorp.address().token)
      const { runs } = await api.messages.post({ channel: 'soak', text: `@scripted ${ask}` })
      await attend(api, runs[0].id)
      await api.runs.transcript({ id: runs[0].id })
      await api.runs.diff({ id: runs[0].id })
      // As after a merge. For some seconds Thorp holds the lists of branches, which would otherwise grow.
      const { branch } = await api.runs.get({ id: runs[0].id })
      repo.git('push', '-q', 'origin', '--delete', branch)
      repo.git('branch', '-D', branch)
      live.socket.close()
    }

    const names = Object.keys(SLACK)
    printHeading(['Minute', 'runs', ...names])
    const rows = []
    const began = Date.now()
    for (let minute = 1, runs = 0; minute <= minutes; minute++) {
      for (const end = began + minute * 60_000; Date.now() < end; )
        await Promise.all([
          mention(ASKS[runs++ % ASKS.length]),
          sleep(Math.min(60_000 / RUNS_A_MINUTE, end - Date.now())),
        ])
      rows.push(await measure(thorp))
      printCells([minute, runs, ...Object.values(rows.at(-1)).map(rounded)])
    }

    // The first quarter fills caches.
    const quarter = Math.ceil(rows.length / 4)
    const [early, late] = [rows.slice(Math.min(quarter, rows.length - 1)).slice(0, quarter), rows.slice(-quarter)]
    console.log()
    for (const name of names) {
      const [from, to] = [early, late].map((part) => median(part.map((row) => row[name])))
      console.log(`${name}: ${rounded(from)} to ${rounded(to)}, ${to - from <= SLACK[name] ? 'flat' : 'GROWS'}`)
    }
    if (thorp.log) console.log(`The server logged:\n${thorp.log}`)
  } finally {
    await thorp.close()
  }
}
