import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { FRESH_MS } from '../src/host/timing/recent.ts'
import { addSandbox } from '../test/support/sandbox.ts'
import { startThorp } from '../test/support/thorp.ts'
import { openSession, runCold } from './alone.ts'
import { diskOf, processesIn, pssOf, sum, untilQuiet } from './machine.ts'
import { counted, printLimit, printRow, sample } from './report.ts'
import { channelWith, sourceFiles, untilModel } from './senders.ts'

const LARGE = 10_000
const SLOW_FETCH_SECONDS = 0.8
/** On a large repository, as shares of the time by hand. */
const TARGETS = { claude: { composer: 1 / 5, cli: 1 / 5 }, codex: { composer: 1 / 4, idle: 1 / 2 } }

const processesOf = (thorp) => processesIn(thorp.dir).filter(({ pid }) => pid !== thorp.address().pid)
const isKeeper = (row) => row.words().some((word) => word.endsWith('/keeper.js'))

/** As after some idle minutes, no CLI is waiting. */
const withNoCli =
  (thorp, measure, pauseMs = 0) =>
  async () => {
    await untilQuiet(thorp.dir)
    for (const { pid } of processesOf(thorp).filter(isKeeper)) process.kill(pid)
    await sleep(pauseMs)
    return measure()
  }

/** Nor is the last fetch fresh. */
const afterIdle = (thorp, measure) => withNoCli(thorp, measure, FRESH_MS)

/** What no tool can go below: the first prompt of a CLI that has started and waits. */
const started = (thorp, provider, cwd) => async () => {
  const session = await openSession(provider, { cwd, env: thorp.env, denied: thorp.data })
  return untilModel(thorp, session.say)().finally(session.close)
}

/** A repository whose remote makes each fetch wait. */
function slowRepo(thorp, files) {
  const repo = thorp.makeRepo({ files: sourceFiles(files) })
  const trace = `${repo.path}.fetched`
  repo.git('config', 'remote.origin.uploadpack', `sleep ${SLOW_FETCH_SECONDS}; touch ${trace}; git upload-pack`)
  return { ...repo, wasFetched: () => existsSync(trace) }
}

async function benchNewWorktree({ thorp, page, repo, files, provider, samples, peer }) {
  const { dir, env } = thorp
  const large = files >= LARGE
  const ways = await channelWith(thorp, page, { name: provider, repo, provider })
  const slow = large ? undefined : slowRepo(thorp, files)
  const slowWays = slow && (await channelWith(thorp, page, { name: `${provider}-slow`, repo: slow, provider }))
  const rival = provider === 'claude' ? await peer?.mentions(thorp, repo) : undefined
  let made = 0

  const byHand = untilModel(thorp, (prompt) => {
    const name = `by-hand-${provider}-${++made}`
    repo.git('worktree', 'add', '-q', '-b', name, join(dir, name))
    return runCold(provider, prompt, { cwd: join(dir, name), env })
  })
  const cold = untilModel(thorp, (prompt) => runCold(provider, prompt, { cwd: repo.path, env }))
  const ms = await sample(
    {
      baseline: large ? byHand : cold,
      ...(rival && { peer: rival.measure }),
      ...(slow && { slow: afterIdle(thorp, slowWays.composer) }),
      floor: started(thorp, provider, repo.path),
      composer: withNoCli(thorp, ways.composer),
      api: ways.api,
      cli: ways.cli,
      idle: afterIdle(thorp, ways.cli),
    },
    samples,
    [cold, rival?.measure, slowWays?.api, ways.api].filter(Boolean),
  ).finally(() => rival?.close())

  const baseline = [large ? 'by hand' : `cold ${provider}`, ms.baseline]
  const name = (how) => `Mention to model, ${provider}, ${counted(files)} files, ${how}`
  const targets = large ? TARGETS[provider] : {}
  printRow(name('a waiting CLI alone'), ms.floor, baseline)
  printRow(name('composer'), ms.composer, baseline, targets.composer)
  if (rival) printRow(name('composer'), ms.composer, ['CloudCLI', ms.peer], targets.composer)
  printRow(name('API'), ms.api, baseline)
  printRow(name('CLI'), ms.cli, baseline, targets.cli)
  printRow(name('CLI after a long idle'), ms.idle, baseline, targets.idle)
  if (!slow) return
  if (!slow.wasFetched()) throw new Error('The slow remote was never fetched from.')
  printRow(name('composer, a fetch takes 800 ms'), ms.slow, ['a quick fetch', ms.composer], 1.25)
}

/** What waits for the next mention, just after a run. */
async function printSpares({ thorp, provider, files }) {
  await untilQuiet(thorp.dir)
  const waiting = processesOf(thorp)
  const keepers = waiting.filter(isKeeper)
  const pss = (rows) => sum(rows.map(({ pid }) => pssOf(pid)))
  printLimit(`Spare CLI with its keeper, ${provider}, PSS`, pss(waiting) / keepers.length, 'MB')
  printLimit(`A keeper, ${provider}, PSS`, pss(keepers) / keepers.length, 'MB', { most: 25 })
  printLimit(`Spare worktree, ${counted(files)} files, on disk`, diskOf(join(thorp.data, 'worktrees')), 'MB')
}

async function benchOpenSession({ thorp, page, repo, provider, samples }) {
  const ways = await channelWith(thorp, page, { name: `${provider}-open`, repo, provider, memory: 'resident' })
  const place = { cwd: repo.path, env: thorp.env }
  const sessions = [await openSession(provider, place), await openSession(provider, { ...place, denied: thorp.data })]
  const [plain, floor] = sessions.map(({ say }) => untilModel(thorp, say))
  const measures = { alone: plain, floor, composer: ways.composer, api: ways.api }
  const ms = await sample(measures, samples, [plain, floor, ways.api])
  await Promise.all(sessions.map(({ close }) => close()))
  const alone = [`${provider} alone`, ms.alone]
  if (provider === 'codex') printRow('The same CLI alone, with a folder that it may not read', ms.floor, alone)
  printRow(`Mention of an open session, ${provider}, composer`, ms.composer, alone)
  printRow(`Mention of an open session, ${provider}, API`, ms.api, alone)
}

/** The time from sending a mention to its first model request, through each interface, beside doing it by hand. */
export async function benchMention({ browser, providers, sizes, ...options }) {
  for (const files of sizes) {
    const thorp = await startThorp({ before: ({ bin }) => addSandbox(bin) })
    const page = await browser.newPage()
    try {
      const repo = thorp.makeRepo({ files: sourceFiles(files) })
      for (const provider of providers) {
        const bench = { ...options, thorp, page, repo, files, provider }
        await benchNewWorktree(bench)
        await (files >= LARGE ? printSpares(bench) : benchOpenSession(bench))
      }
    } finally {
      await page.context().close()
      await thorp.close()
    }
  }
}
