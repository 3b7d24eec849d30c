import { cpus } from 'node:os'
import { resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { startBrowser } from '../test/support/browser.ts'
import { benchBoard } from './board.ts'
import { benchDependencies, fetchProjects } from './dependencies.ts'
import { benchExternal } from './external.ts'
import { benchFootprint } from './footprint.ts'
import { benchMention } from './mention.ts'
import { benchMessages } from './messages.ts'
import { benchPast } from './past.ts'
import { peerIn } from './peer.ts'
import { printHeading } from './report.ts'
import { benchSize } from './size.ts'
import { benchSoak } from './soak.ts'
import { benchTeam } from './team.ts'
import { benchTerminal } from './terminal.ts'
import { benchVillage } from './village.ts'
import { benchWide } from './wide/index.ts'

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    provider: { type: 'string', multiple: true, default: ['claude', 'codex'] },
    files: { type: 'string', multiple: true, default: ['20000', '200'] },
    samples: { type: 'string', default: '3' },
    minutes: { type: 'string', default: '60' },
    only: { type: 'string', multiple: true },
    peer: { type: 'string' },
    case: { type: 'string', multiple: true },
    cache: { type: 'string', default: 'node_modules/.cache/thorp-bench' },
    repo: { type: 'string' },
    setup: { type: 'string', default: 'npm ci' },
  },
})
const options = {
  providers: values.provider,
  sizes: values.files.map(Number),
  samples: Number(values.samples),
  minutes: Number(values.minutes),
  only: values.only,
  cases: values.case,
  cache: resolve(values.cache),
  own: { folder: values.repo, setup: values.setup },
  peer: values.peer && peerIn(values.peer),
}

const withBrowser = (part) => async () => {
  const browser = await startBrowser()
  await part({ ...options, browser }).finally(browser.close)
}

const parts = {
  fetch: fetchProjects,
  dependencies: benchDependencies,
  mention: withBrowser(benchMention),
  external: benchExternal,
  past: benchPast,
  footprint: benchFootprint,
  size: withBrowser(benchSize),
  village: withBrowser(benchVillage),
  board: withBrowser(benchBoard),
  terminal: benchTerminal,
  messages: benchMessages,
  team: benchTeam,
  wide: withBrowser(benchWide),
  soak: benchSoak,
}
const OWN_TABLE = ['fetch', 'wide', 'soak']

const chosen = positionals.length > 0 ? positionals : Object.keys(parts).filter((name) => name !== 'soak')
if (chosen.some((name) => !(name in parts))) throw new Error(`Choose from ${Object.keys(parts).join(', ')}.`)
console.log(`Medians of ${options.samples}, with an instant model, on ${cpus().length} cores of ${cpus()[0]?.model}.`)
const seconds = []
for (const [index, name] of chosen.entries()) {
  if (!OWN_TABLE.includes(name) && (index === 0 || OWN_TABLE.includes(chosen[index - 1]))) printHeading()
  const start = performance.now()
  // The other parts are still worth their figures.
  await parts[name](options).catch((error) => {
    console.error(`The part ${name} failed.`, error)
    process.exitCode = 1
  })
  seconds.push(`${name} ${Math.round((performance.now() - start) / 1000)}`)
}
console.log(`\nSeconds taken: ${seconds.join(', ')}.`)
