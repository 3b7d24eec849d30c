// How long a mention waits in a project whose worktrees need its packages installed.
import { appendFileSync, existsSync, rmSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { execa } from 'execa'
import { FRESH_MS } from '../src/host/timing/recent.ts'
import { addSandbox } from '../test/support/sandbox.ts'
import { reply, write } from '../test/support/scenes.ts'
import { gitIn, makeBareRemote } from '../test/support/scratch.ts'
import { startThorp } from '../test/support/thorp.ts'
import { runCold } from './alone.ts'
import { diskOf, untilQuiet } from './machine.ts'
import { addPackageManagers, projectNames, projectOf } from './projects.ts'
import { printLimit, printRow, sample } from './report.ts'
import { untilModel } from './senders.ts'

const CHANNEL = 'bench'
/** Thorp waits this long after a run before it makes up its spares. */
const REFILL_MS = 2500
/** The longest pause between two measures. It is also how often Thorp looks at the base. */
const PAUSE_MS = 30_000

/** Sends a mention, and gives the time until the model has it. The agent then writes a file, so that its task stays open. */
async function mention({ api, models }, { installs }, thread = undefined) {
  let arrivedAt
  const first = ({ at }) => {
    arrivedAt = at
    return sleep(50, write(`work-${at}.txt`))
  }
  const text = `@claude go ${models.script([first, reply('Done')])}`
  const start = performance.now()
  const { message, runs } = await api.messages.post({ channel: CHANNEL, text, thread })
  const run = await api.runs.wait({ id: runs[0].id })
  const problem = run.problem ?? run.noSandbox ?? run.warning
  if (problem) throw new Error(`The run failed: ${JSON.stringify(problem)}`)
  if (!existsSync(join(run.worktree, installs))) throw new Error(`The run had no ${installs}.`)
  return { ms: arrivedAt - start, run, thread: thread ?? message.id }
}

async function atRest({ dir }) {
  await Promise.race([
    sleep(REFILL_MS, dir)
      .then(untilQuiet)
      .then(() => untilQuiet(dir)),
    sleep(PAUSE_MS, 0, { ref: false }),
  ])
}

function measuresOf(thorp, project, repo, peer) {
  const { api, dir, env } = thorp
  const setUp = (cwd) => execa('sh', ['-c', project.setup], { cwd, env, extendEnv: false })
  const send = (thread = undefined) => mention(thorp, project, thread)
  /** Closes the task afterwards, as a merge would, so that the disk does not fill. */
  async function timeNew(count = 1, check = (_run) => {}) {
    const sent = await Promise.all(Array.from({ length: count }, () => send()))
    for (const { run } of sent) check(run)
    toClose.push(...sent.map(({ run }) => run.taskId))
    return Math.max(...sent.map(({ ms }) => ms))
  }
  const toClose = []
  const rested = (measure) => async () => {
    for (const id of toClose.splice(0)) await api.tasks.close({ id })
    await atRest(thorp)
    return measure()
  }

  /** Pushes a commit from the checkout, once the last fetch is too old to count. */
  const afterPush = (file, pause = async () => {}) =>
    rested(async () => {
      await sleep(FRESH_MS - REFILL_MS)
      appendFileSync(join(repo.path, file), '\n')
      for (const args of [
        ['add', file],
        ['commit', '-qm', 'Move on'],
        ['push', '-q'],
      ])
        repo.git(...args)
      const commit = repo.git('rev-parse', 'HEAD')
      await pause()
      return timeNew(1, ({ base }) => {
        if (base.commit !== commit) throw new Error('The run began on the old base.')
      })
    })

  let [made, thread] = [0, undefined]
  const followUp = async () => (await send(thread)).ms
  return {
    async first() {
      await untilQuiet(dir)
      await api.channels.create({ name: CHANNEL, repo: repo.path, setupCommand: project.setup })
      await api.agents.add({ channel: CHANNEL, provider: 'claude' })
      const sent = await send()
      thread = sent.thread
      return sent.ms
    },
    async byHand() {
      const cwd = join(dir, `by-hand-${++made}`)
      const ms = await untilModel(thorp, async (prompt) => {
        repo.git('worktree', 'add', '-q', '-b', `by-hand-${made}`, cwd)
        await setUp(cwd)
        return runCold('claude', prompt, { cwd, env })
      })()
      rmSync(cwd, { recursive: true })
      return ms
    },
    /** Not in the checkout: CloudCLI would find the session there, and then refuse to add the project. */
    cold() {
      const cwd = join(dir, `cold-${++made}`)
      repo.git('worktree', 'add', '-q', '--detach', cwd)
      return untilModel(thorp, (prompt) => runCold('claude', prompt, { cwd, env }))()
    },
    async peer() {
      const rival = await peer.mentions(thorp, repo, setUp)
      return rival.measure().finally(rival.close)
    },
    one: rested(timeNew),
    four: rested(() => timeNew(4)),
    afterOthers: followUp,
    followUp: rested(followUp),
    restarted: rested(async () => {
      await thorp.kill('SIGTERM')
      await thorp.start()
      await untilQuiet(dir)
      return followUp()
    }),
    moved: afterPush('moved.txt'),
    noticed: afterPush('moved.txt', () => sleep(PAUSE_MS).then(() => atRest(thorp))),
    locked: afterPush(project.lock),
  }
}

/** Each case with its name and its target, as a share of the time by hand. */
const CASES = {
  first: ['the first mention ever'],
  one: ['a mention'],
  four: ['the last of four at once', 1 / 2],
  afterOthers: ['a follow-up right after other mentions', 1 / 20],
  followUp: ['a follow-up', 1 / 20],
  restarted: ['a follow-up after a restart', 1 / 20],
  moved: ['a mention the moment that the base has moved', 1 / 8],
  noticed: ['a mention a minute after the base has moved', 1 / 8],
  locked: ['a mention the moment that the lock file has changed'],
}

/** A copy of somebody's checkout, so that the benchmark can push to it. */
function cloneOf({ dir, env }, folder) {
  const [remote, path] = [makeBareRemote(join(dir, 'origin.git'), env), join(dir, 'repo')]
  gitIn(folder, env)('push', '-q', remote, 'HEAD:refs/heads/main')
  gitIn(dir, env)('clone', '-q', remote, path)
  return { path, git: gitIn(path, env) }
}

async function benchProject(name, project, { cache, peer, samples, cases }) {
  const thorp = await startThorp({ before: (machine) => [addSandbox(machine.bin), addPackageManagers(machine, cache)] })
  try {
    const repo = project.folder ? cloneOf(thorp, project.folder) : thorp.makeRepo({ files: project.files })
    const { first, byHand, cold, ...all } = measuresOf(thorp, project, repo, peer)
    const baselines = await sample({ byHand, cold, ...(peer && { peer: all.peer }) }, samples, [byHand])
    const chosen = Object.entries(all).filter(([key]) => cases.includes(key))
    const ms = { first: await first(), ...(await sample(Object.fromEntries(chosen), samples, [])) }
    const baseline = ['by hand', baselines.byHand]
    printRow(`${name}, a cold CLI alone`, baselines.cold, baseline)
    if (peer) printRow(`${name}, CloudCLI and the setup by hand`, baselines.peer, baseline)
    for (const [key, value] of Object.entries(ms)) printRow(`${name}, ${CASES[key][0]}`, value, baseline, CASES[key][1])
    await atRest(thorp)
    printLimit(`${name}, all worktrees on disk`, diskOf(join(thorp.data, 'worktrees')), 'MB')
  } finally {
    await thorp.close()
  }
}

/** Fetches what `dependencies` needs, so that it can run with no network. */
export async function fetchProjects({ only = projectNames(), cache }) {
  for (const name of only) await projectOf(name, cache)
}

export async function benchDependencies({ only = projectNames(), cases = Object.keys(CASES), own, ...options }) {
  if (cases.some((key) => !(key in CASES))) throw new Error(`Choose from ${Object.keys(CASES).join(', ')}.`)
  if (own.folder) {
    const project = { ...own, folder: resolve(own.folder), installs: '.' }
    return benchProject(own.folder, project, { ...options, cases: cases.filter((key) => key !== 'locked') })
  }
  for (const name of only) await benchProject(name, await projectOf(name, options.cache), { ...options, cases })
}
