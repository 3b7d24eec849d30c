import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readdirSync, rmSync, statSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import { build } from 'rolldown'
import { startMachine, until } from '../test/support/external-machine.ts'
import { prose, writeTranscript } from '../test/support/external-records.ts'
import { writeFiles } from '../test/support/scratch.ts'
import { median } from './report.ts'

const root = fileURLToPath(new URL('..', import.meta.url))

/** The host's half of Thorp as a process of its own, so that its time and memory are not the benchmark's. */
const HOST = `
import { monitorEventLoopDelay } from 'node:perf_hooks'
import { setTimeout as sleep } from 'node:timers/promises'
import { createArchive } from ${JSON.stringify(join(root, 'src/host/archive/index.ts'))}
import { createExternals } from ${JSON.stringify(join(root, 'src/host/external/index.ts'))}
const options = JSON.parse(process.argv[3])
const say = (value) => console.log(JSON.stringify(value))
if (process.argv[2] === 'watch') await createExternals(options).watch(({ state }) => say(state))
else {
  const delay = monitorEventLoopDelay({ resolution: 1 })
  delay.enable()
  const archive = createArchive(options)
  let page = await archive.list({ limit: 1000 })
  say({ listed: page.sessions.length })
  while (page.index.done < page.index.total) page = await sleep(1000).then(() => archive.list({ limit: 1 }))
  say({ peak: process.resourceUsage().maxRSS / 1024, held: delay.max / 1e6 })
}`

async function buildHost(dir) {
  writeFiles(dir, { 'host.js': HOST })
  symlinkSync(join(root, 'node_modules'), join(dir, 'node_modules'))
  const output = { dir: join(dir, 'dist'), entryFileNames: 'host.mjs', chunkFileNames: '[name].mjs' }
  await build({ input: join(dir, 'host.js'), platform: 'node', external: ['@photostructure/sqlite'], output })
  return (task, options) => {
    const args = [join(output.dir, 'host.mjs'), task, JSON.stringify(options)]
    const child = spawn(process.execPath, args, { env: {}, stdio: ['ignore', 'pipe', 'inherit'] })
    return { child, lines: createInterface(child.stdout) }
  }
}

function printLimit(measure, value, unit, limit) {
  const verdict = `${limit} ${unit}, ${value <= limit ? 'met' : 'missed'}`
  console.log(`| ${measure} | ${value.toFixed(0)} ${unit} | | | ${verdict} |`)
}

const now = () => performance.timeOrigin + performance.now()

const newestChange = (dir, suffix) =>
  Math.max(
    ...readdirSync(dir, { recursive: true })
      .filter((name) => name.endsWith(suffix))
      .map((name) => statSync(join(dir, name)).mtimeMs),
  )

/** From the provider's write to the report. The model takes a moment, so that the CLI's own burst of work is over. */
const CHANGES = {
  claude: {
    step: { shell: 'touch x' },
    status: 'needs-help',
    signalled: (home) => newestChange(join(home, '.claude/sessions'), '.json'),
  },
  codex: {
    step: { status: 429 },
    status: 'error',
    signalled: (home) => newestChange(join(home, '.codex/sessions'), '.jsonl'),
  },
}

async function benchChange({ person, models, home, options }, startHost, provider, samples) {
  const { step, status, signalled } = CHANGES[provider]
  const { child, lines } = startHost('watch', options)
  let last
  lines.on('line', (line) => {
    const state = JSON.parse(line)
    if (state.status !== last?.status || state.activity === 'exited') last = { ...state, at: now() }
  })
  try {
    const tui = await person[provider]()
    const times = []
    for (let i = 0; i <= samples; i++) {
      const marker = models.script([() => sleep(500, step)])
      await tui.say(`go ${marker}`)
      await until(() => last?.status === 'working')
      await until(() => last.status === status)
      times.push(last.at - signalled(home))
      if (provider === 'claude') await tui.choose(/Do you want to proceed/, '\x1b')
      await sleep(500)
    }
    printLimit(`External state change, ${provider}, to the host’s report`, median(times.slice(1)), 'ms', 20)
    const killedAt = now()
    tui.kill()
    await until(() => last.activity === 'exited')
    printLimit(`External session killed, ${provider}, to the host’s report`, last.at - killedAt, 'ms', 2000)
  } finally {
    child.kill()
  }
}

/** 1,000 sessions of 500 kB, of which a twentieth is prompts and replies. */
function writeOldSessions(home) {
  const output = prose(0, 19_000)
  for (let i = 0; i < 1000; i++) {
    const turns = Array.from({ length: 25 }, (_, turn) => [
      ['prompt', prose(i * 100 + turn, 200)],
      ['call', 'cat file'],
      ['output', output],
      ['text', prose(i * 100 + turn + 50, 800)],
    ])
    writeTranscript(home, i % 2 ? 'claude' : 'codex', turns.flat(), { cwd: `/work/project${i % 30}`, age: i * 3600 })
  }
}

async function benchOldSessions({ dir, options }, startHost, samples) {
  const HOME = join(dir, 'old')
  writeOldSessions(HOME)
  const times = []
  for (let i = 1; i <= samples; i++) {
    rmSync(options.stateDir, { recursive: true, force: true })
    const began = performance.now()
    const { child, lines } = startHost('list', { ...options, env: { HOME } })
    const next = async () => JSON.parse((await once(lines, 'line'))[0])
    const { listed } = await next()
    if (listed !== 1000) throw new Error(`Only ${listed} sessions were listed.`)
    times.push(performance.now() - began)
    if (i === samples) {
      const { peak, held } = await next()
      printLimit('1,000 old sessions (500 MB), all listed, from the host’s launch', median(times), 'ms', 550)
      printLimit('The same, peak memory with indexing', peak, 'MB', 150)
      printLimit('The same, longest hold of the event loop', held, 'ms', 50)
    }
    if (child.kill()) await once(child, 'exit')
  }
}

/** Sessions that were started elsewhere, and past ones. It measures the host alone, without a hub or a client. */
export async function benchExternal({ samples }) {
  const machine = await startMachine()
  try {
    const startHost = await buildHost(machine.dir)
    for (const provider of Object.keys(CHANGES)) await benchChange(machine, startHost, provider, samples)
    await benchOldSessions(machine, startHost, samples)
  } finally {
    machine.close()
  }
}
