// Many runs at once, while things break at random. THORP_TEST_KILLS sets how often Thorp is killed, THORP_TEST_SEED the order.

import { existsSync, readFileSync, readlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { execa } from 'execa'
import fc from 'fast-check'
import { expect, onTestFinished, test } from 'vitest'
import { ProblemError, toProblem } from '../../src/protocol/problem.ts'
import { processRows, signal } from '../../src/system/processes.ts'
import { giteaMissing, startGitea, storeCredential } from '../support/gitea.ts'
import { trustFolders } from '../support/models.ts'
import { reply, scene } from '../support/scenes.ts'
import { smallDisk } from '../support/small-disk.ts'
import { startCable } from '../support/team.ts'
import { startThorp } from '../support/thorp.ts'

const KILLS = Number(process.env.THORP_TEST_KILLS ?? 10)
const SEED = Number(process.env.THORP_TEST_SEED ?? 1)
const AT_ONCE = 4
const MOMENTS = ['preparing', 'working', 'waiting', 'publishing', 'replying', 'queued', 'steering', 'taking', 'driving']
/** Only ends a wait for a moment that never comes. */
const AIM_MS = 60_000

/** The processes that work in this data folder, which only the test's own can. */
function processesIn(data) {
  return processRows().filter(({ pid }) => {
    try {
      return readlinkSync(`/proc/${pid}/cwd`).startsWith(`${data}/`)
    } catch {
      return false
    }
  })
}

const canBeSteered = ({ step, replyId }) => step === 'working' && !replyId

function momentOf({ step, state, replyId, steering }) {
  if (steering) return steering.receipt === 'sent' ? 'steering' : 'steered'
  return state === 'waiting' ? state : step === 'working' && replyId ? 'replying' : step
}

test.skipIf(giteaMissing || process.platform !== 'linux')(
  `nothing is lost, doubled, stuck or left over after ${KILLS} kills (seed ${SEED})`,
  { timeout: 180_000 + KILLS * 20_000 },
  async () => {
    const dice = fc.sample(fc.noBias(fc.nat(1e6)), { seed: SEED, numRuns: 1000 * KILLS })
    const roll = (sides) => dice.pop() % sides
    const pick = (items) => items[roll(items.length)]

    const disk = smallDisk(256 + KILLS)
    const data = join(disk.dir, 'data')
    const gitea = await startGitea()
    onTestFinished(() => gitea.close())
    const forge = await startCable(gitea.url)
    const thorp = await startThorp({ env: { THORP_HOME: data } })
    onTestFinished(() => thorp.close())
    const { api, models } = thorp
    storeCredential(thorp.home, forge.url, gitea.user, gitea.token)
    trustFolders(thorp.env, [])
    const remote = await gitea.createRepo('faults')
    gitea.signIn(thorp.home)
    // The cable is in this process, which a push that waits here would block.
    const repo = thorp.makeRepo({ remote })
    repo.git('remote', 'set-url', 'origin', remote.replace(gitea.url, forge.url))
    const acp = { repo, permissions: 'ask', memory: 'thread', command: models.acpCommand() }
    const resident = await scene(thorp, 'claude', { repo, permissions: 'run', memory: 'resident' })
    const scenes = [
      await scene(thorp, 'claude', { repo, permissions: 'ask', memory: 'thread' }),
      await scene(thorp, 'codex', { repo, permissions: 'run', memory: 'thread' }),
      resident,
      await scene(thorp, 'acp', acp),
      await scene(thorp, 'acp', acp),
    ]

    const mentions = []
    /** While a kill waits for a message that steers, the models wait too, so that there is a turn to steer. */
    let steerable = Promise.resolve()
    /** Thorp is running whenever it is called, so each failure of a call is its own word. */
    const refusals = []
    const note = (error) => void refusals.push(toProblem(error))
    const openRuns = async () => (await api.runs.list({ limit: 100 })).filter(({ step }) => step !== 'ended')

    /** As a client does, it sends a message again until it is accepted. */
    async function mention(moment, open) {
      const working = open.filter(canBeSteered)
      const steered =
        (moment === 'steering' || roll(4) === 0) && moment !== 'queued' && working.length > 0 && pick(working)
      const earlier = steered
        ? mentions.find(({ id }) => id === steered.mentionId)
        : moment === 'queued' && mentions.at(-1)
      const here = earlier?.here ?? pick(scenes)
      const thread = earlier?.id ?? (roll(3) === 0 ? mentions.findLast((other) => other.here === here)?.id : undefined)
      const it = { here, file: `edit-${mentions.length}.txt`, edited: false }
      const ending = roll(4) === 0 ? { text: 'Done' } : reply('Done')
      const afterEdit = ({ toolResults }) => {
        it.edited ||= toolResults.join().includes(`${it.file}:kept`)
        return steerable.then(() => ending)
      }
      // The time between a reply and the end of its turn is a moment to be killed in.
      const lastWord = () => sleep(300, { text: 'Posted' })
      const marker = models.script([
        { shell: `echo kept > ${it.file} && grep -H kept ${it.file}` },
        afterEdit,
        lastWord,
      ])
      it.send = async () => {
        const post = {
          channel: here.channel,
          text: `@${here.handle} ${marker}`,
          thread,
          queue: moment === 'queued',
          key: marker,
        }
        it.id = (await api.messages.post(post)).message.id
      }
      mentions.push(it)
      await it.send()
    }

    const handEdits = []
    /** The take-over that has been asked for, until it has been handed back. */
    let taken
    /** The moments of take-overs, as of the last look. */
    let driverSteps = []

    /** Takes over one task at a time, edits a file in it and hands it back. A kill may cut any of that off. */
    async function drive(more, moment, open) {
      const tasks = (await api.tasks.list({ limit: 100 })).filter(({ driver }) => driver)
      const hasEdited = taken?.until > 0
      driverSteps = tasks.map(({ driver: { step } }) => (step === 'driving' && !hasEdited ? 'taking' : step))
      if (taken?.isAsking) return
      const [task] = tasks
      if (task) {
        const beside = (await openRuns()).filter(({ taskId, step }) => taskId === task.id && step !== 'queued')
        const stillDrives = (await api.tasks.get(task)).driver?.step === 'driving'
        if (task.driver.step === 'driving' && stillDrives) expect.soft(beside, 'runs beside a person').toEqual([])
        if ((moment !== 'driving' || !hasEdited) && Date.now() > taken.until) await api.tasks.handBack(task).catch(note)
        return
      }
      const isDue = moment === 'taking' || moment === 'driving' || (!moment && roll(100) === 0)
      if (!more || !isDue || open.length === 0) return
      const { taskId: id, provider } = pick(open)
      const it = { isAsking: true, until: 0 }
      taken = it
      api.tasks
        .take({ id, with: provider === 'acp' ? pick(['shell', 'editor']) : 'terminal' })
        .then(({ folder }) => {
          const file = `by-hand-${handEdits.length}.txt`
          writeFileSync(join(folder, file), 'kept\n')
          handEdits.push({ file, folder })
          it.until = Date.now() + roll(3000)
        })
        .catch((error) => error instanceof ProblemError && note(error))
        .finally(() => (it.isAsking = false))
    }

    async function attend({ more, moment = undefined }) {
      for (const it of mentions) if (!it.id) await it.send()
      const open = await openRuns()
      const steers = moment === 'steering' && open.some(canBeSteered) && open.length < 2 * AT_ONCE
      if (more && (open.length < AT_ONCE || steers)) await mention(moment, open)
      await drive(more, moment, open)
      for (const { id, answerable, seenAt } of await api.desk.list()) {
        if (answerable && moment !== 'waiting' && Date.now() - seenAt > 100)
          await api.desk.answer({ id, answer: { type: 'approve' } }).catch(note)
      }
      return open
    }

    /** Keeps the runs going for a while, or until one is at this moment. */
    async function work(ms, moment = undefined) {
      let open = []
      for (const end = Date.now() + ms; Date.now() < end; await sleep(15)) {
        open = await attend({ more: true, moment }).catch((error) => note(error) ?? open)
        if ([...open.map(momentOf), ...driverSteps].includes(moment)) break
      }
      return open
    }

    async function killOne(fits) {
      for (const end = Date.now() + AIM_MS; Date.now() < end; await work(50)) {
        const victims = processesIn(data).filter((row) => fits(row.words().join(' ')))
        if (victims.length > 0 && signal(pick(victims).pid, 'SIGKILL')) return true
      }
      return false
    }
    const others = {
      keeper: () => killOne((words) => words.includes('keeper.js')),
      cli: () => killOne((words) => /claude|codex|acp-agent/.test(words) && !words.includes('keeper.js')),
      async forge() {
        forge.cut()
        await work(1500)
        return forge.mend()
      },
      async disk() {
        if (!disk.mounted) return false
        disk.fill()
        await work(1000)
        disk.free()
        return true
      },
    }

    const counts = {
      killsWithARun: Object.fromEntries(MOMENTS.map((moment) => [moment, 0])),
      otherFaults: {},
      endings: {},
    }
    const count = (tally, name) => (tally[name] = (tally[name] ?? 0) + 1)
    for (let kill = 0; kill < KILLS; kill++) {
      await work(roll(1200))
      const aim = MOMENTS[kill % MOMENTS.length]
      let release = () => {}
      if (aim === 'steering') steerable = new Promise((resolve) => (release = resolve))
      const open = await work(AIM_MS, aim)
      await thorp.kill()
      release()
      for (const moment of new Set([...open.map(momentOf), ...driverSteps])) count(counts.killsWithARun, moment)
      await sleep(roll(300))
      await thorp.start()
      if (kill % 2 === 1) {
        const [name, fault] = Object.entries(others)[(kill >> 1) % 4]
        await work(roll(500))
        if (await fault()) count(counts.otherFaults, name)
      }
    }

    await expect.poll(() => attend({ more: false }), { timeout: 150_000 }).toEqual([])
    await expect.poll(() => attend({ more: false }).then(() => driverSteps)).toEqual([])
    const runs = await api.runs.list({})
    for (const { state, problem, publication } of runs)
      count(counts.endings, `${state}, ${problem?.code ?? publication?.problem?.code ?? publication?.state}`)
    const steering = runs.filter((run) => run.steering)
    console.log(
      `${KILLS} kills, ${runs.length} runs, ${steering.length} of which steered another, ${handEdits.length} take-overs`,
      counts,
    )
    expect.soft(steering.length).toBeGreaterThan(0)
    expect
      .soft(
        MOMENTS.slice(0, KILLS).filter((moment) => counts.killsWithARun[moment] === 0),
        'moments without a kill',
      )
      .toEqual([])
    const problems = runs.flatMap(({ problem, warning, publication }) => [problem, warning, publication?.problem])
    expect.soft(problems.filter((problem) => problem?.code === 'unexpected')).toEqual([])
    expect.soft(refusals.filter(({ code }) => code === 'unexpected')).toEqual([])

    const history = []
    for (const { channel } of scenes) {
      for (let after = 0, page; page?.length !== 0; after = page.at(-1)?.seq) {
        page = (await api.messages.list({ channel, flat: true, after, limit: 1000 })).messages
        history.push(...page)
      }
    }
    expect(
      history
        .filter(({ kind }) => kind === 'person')
        .map(({ id }) => id)
        .sort(),
    ).toEqual(mentions.map(({ id }) => id).sort())
    expect(runs).toHaveLength(mentions.length)
    const saved = repo.git('log', '--branches', '--format=', '--name-only').split('\n')
    for (const { id, file, edited } of mentions) {
      const own = runs.find(({ mentionId }) => mentionId === id)
      const run = own.steering ? runs.find((other) => other.id === own.steering.runId) : own
      const { worktree, problem, publication } = run
      expect
        .soft(
          history.filter(({ replyTo, progress }) => [id, run.mentionId].includes(replyTo) && !progress),
          `answers to ${file}`,
        )
        .toMatchObject([{ id: own.replyId }])
      if (own.steering && own.state === 'done') {
        const copies = models
          .requests(own.provider)
          .map(({ body }) => JSON.stringify(body).split(`in message ${id}:`).length - 1)
        expect.soft(Math.max(...copies), `copies of the message that steered ${file}`).toBe(1)
      }
      const inWorktree =
        worktree && existsSync(join(worktree, file)) && readFileSync(join(worktree, file), 'utf8') === 'kept\n'
      expect
        .soft(
          !edited || saved.includes(file) || inWorktree,
          `${file} after ${JSON.stringify({ problem, publication })}`,
        )
        .toBe(true)
    }

    const isKept = ({ file, folder }) => saved.includes(file) || existsSync(join(folder, file))
    expect
      .soft(
        handEdits.filter((edit) => !isKept(edit)),
        'edits by hand that are lost',
      )
      .toEqual([])

    const heads = []
    for (let page = 1, pulls; pulls?.length !== 0; page++) {
      pulls = await gitea.api('GET', `repos/${gitea.user}/faults/pulls?state=all&limit=50&page=${page}`)
      heads.push(...pulls.map(({ head }) => head.ref))
    }
    expect(heads).toEqual([...new Set(heads)])
    // A second pull request for the same work would have another branch.
    await execa('git', ['fetch', '-q', 'origin'], { cwd: repo.path, env: thorp.env, extendEnv: false })
    const edits = heads.flatMap((head) => repo.git('diff', '--name-only', `main...origin/${head}`).split('\n'))
    expect(edits).toEqual([...new Set(edits)])
    expect(heads.length).toBeGreaterThan(0)
    expect(heads).toEqual(
      expect.arrayContaining(runs.filter((run) => run.publication?.state === 'opened').map(({ branch }) => branch)),
    )
    expect((await api.desk.list()).filter(({ kind }) => kind !== 'failure')).toEqual([])
    const statuses = async () => new Set((await api.sessions.list({})).map(({ state }) => state.status))
    await expect
      .poll(async () => [...(await statuses())].filter((status) => !['done', 'error', 'resting'].includes(status)))
      .toEqual([])

    // A resident, and a CLI that was started early, wait on purpose. Any other run's session is over.
    const left = runs.filter(({ channelId }) => channelId !== resident.channelId).map(({ sessionId }) => sessionId)
    const ofEndedRun = (row) => left.some((id) => row.environment().includes(`THORP_SESSION=${id}`))
    await expect
      .poll(() =>
        processesIn(data)
          .filter(ofEndedRun)
          .map((row) => row.words().join(' ')),
      )
      .toEqual([])
    await thorp.cli('down', '--all')
    await expect.poll(() => processesIn(data).map((row) => row.words().join(' '))).toEqual([])
  },
)
