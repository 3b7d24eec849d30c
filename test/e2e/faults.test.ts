// Many runs at once, while things break at random. THORP_TEST_KILLS sets how often Thorp is killed, THORP_TEST_SEED the order.
import { spawnSync } from 'node:child_process'
import { existsSync, mkdirSync, readFileSync, readlinkSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import fc from 'fast-check'
import { expect, onTestFinished, test } from 'vitest'
import { processRows, signal } from '../../src/system/processes.ts'
import { giteaMissing, startGitea, storeCredential } from '../support/gitea.ts'
import { reply, scene } from '../support/scenes.ts'
import { scratch } from '../support/scratch.ts'
import { startCable } from '../support/team.ts'
import { startThorp } from '../support/thorp.ts'

const KILLS = Number(process.env.THORP_TEST_KILLS ?? 10)
const SEED = Number(process.env.THORP_TEST_SEED ?? 1)
const AT_ONCE = 4
const MOMENTS = ['queued', 'preparing', 'working', 'waiting', 'publishing', 'replying']

/** A folder on a small disk of its own, where the system allows that. */
function smallDisk() {
  const { dir, remove } = scratch()
  const mounted = spawnSync('mount', ['-t', 'tmpfs', '-o', 'size=256m', 'tmpfs', dir]).status === 0
  onTestFinished(() => {
    if (mounted) spawnSync('umount', ['-l', dir])
    remove()
  })
  const filler = join(dir, 'filler')
  mkdirSync(join(dir, 'data'))
  return {
    data: join(dir, 'data'),
    mounted,
    fill: () => spawnSync('dd', ['if=/dev/zero', `of=${filler}`, 'bs=64k']),
    free: () => rmSync(filler),
  }
}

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

const momentOf = ({ step, state, replyId }) =>
  state === 'waiting' ? state : step === 'working' && replyId ? 'replying' : step

test.skipIf(giteaMissing || process.platform !== 'linux')(
  `nothing is lost, doubled, stuck or left over after ${KILLS} kills (seed ${SEED})`,
  { timeout: 180_000 + KILLS * 20_000 },
  async () => {
    const dice = fc.sample(fc.noBias(fc.nat(1e6)), { seed: SEED, numRuns: 100 * KILLS })
    const roll = (sides) => dice.pop() % sides
    const pick = (items) => items[roll(items.length)]

    const disk = smallDisk()
    const gitea = await startGitea()
    onTestFinished(() => gitea.close())
    const forge = await startCable(gitea.url)
    const thorp = await startThorp({ env: { THORP_HOME: disk.data } })
    onTestFinished(() => thorp.close())
    const { api, models } = thorp
    storeCredential(thorp.home, forge.url, gitea.user, gitea.token)
    const remote = await gitea.createRepo('faults')
    gitea.signIn(thorp.home)
    // The cable is in this process, which a push that waits here would block.
    const repo = thorp.makeRepo({ remote })
    repo.git('remote', 'set-url', 'origin', remote.replace(gitea.url, forge.url))
    const acp = { repo, permissions: 'ask', command: models.acpCommand() }
    const scenes = [
      await scene(thorp, 'claude', { repo, permissions: 'ask' }),
      await scene(thorp, 'codex', { repo, permissions: 'run' }),
      await scene(thorp, 'claude', { repo, permissions: 'run', memory: 'resident' }),
      await scene(thorp, 'acp', acp),
      await scene(thorp, 'acp', acp),
    ]

    const mentions = []
    const openRuns = async () => (await api.runs.list({ limit: 100 })).filter(({ step }) => step !== 'ended')

    /** As a client does, it sends a message again until it is accepted. */
    async function mention() {
      const here = pick(scenes)
      const thread = roll(3) === 0 ? mentions.findLast((other) => other.here === here)?.id : undefined
      const it = { here, file: `edit-${mentions.length}.txt`, edited: false }
      const ending = roll(4) === 0 ? { text: 'Done' } : reply('Done')
      const afterEdit = ({ toolResults }) => {
        it.edited ||= toolResults.join().includes(`${it.file}:kept`)
        return ending
      }
      const marker = models.script([{ shell: `echo kept > ${it.file} && grep -H kept ${it.file}` }, afterEdit])
      it.send = async () => {
        const post = { channel: here.channel, text: `@${here.handle} ${marker}`, thread, key: marker }
        it.id = (await api.messages.post(post)).message.id
      }
      mentions.push(it)
      await it.send()
    }

    async function attend({ more }) {
      for (const it of mentions) if (!it.id) await it.send()
      const open = await openRuns()
      if (more && open.length < AT_ONCE) await mention()
      for (const { id, answerable, seenAt } of await api.desk.list()) {
        if (answerable && Date.now() - seenAt > 100)
          await api.desk.answer({ id, answer: { type: 'approve' } }).catch(() => {})
      }
      return open
    }

    /** Keeps the runs going for a while, or until one is at this moment. */
    async function work(ms, moment = undefined) {
      let open = []
      for (const end = Date.now() + ms; Date.now() < end; await sleep(15)) {
        open = await attend({ more: true }).catch(() => open)
        if (open.some((run) => momentOf(run) === moment)) break
      }
      return open
    }

    function killOne(fits) {
      const victim = pick([...processesIn(disk.data).filter((row) => fits(row.words().join(' '))), undefined])
      return victim && signal(victim.pid, 'SIGKILL')
    }
    const others = {
      keeper: async () => killOne((words) => words.includes('keeper.js')),
      cli: async () => killOne((words) => /claude|codex|acp-agent/.test(words) && !words.includes('keeper.js')),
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

    const counts = {}
    const count = (name) => (counts[name] = (counts[name] ?? 0) + 1)
    for (let kill = 0; kill < KILLS; kill++) {
      await work(roll(1200))
      for (const moment of new Set((await work(2500, MOMENTS[kill % MOMENTS.length])).map(momentOf)))
        count(`Thorp, ${moment}`)
      await thorp.kill()
      await sleep(roll(300))
      await thorp.start()
      if (kill % 2 === 1) {
        const [name, fault] = Object.entries(others)[(kill >> 1) % 4]
        await work(roll(500))
        if (await fault()) count(name)
      }
    }

    await expect.poll(() => attend({ more: false }), { timeout: 150_000 }).toEqual([])
    const runs = await api.runs.list({})
    for (const { state, problem, publication } of runs)
      count(`${state}, ${problem?.code ?? publication?.problem?.code ?? publication?.state}`)
    console.log(counts)

    const history = (await Promise.all(scenes.map((here) => here.history()))).flat()
    expect(
      history
        .filter(({ kind }) => kind === 'person')
        .map(({ id }) => id)
        .sort(),
    ).toEqual(mentions.map(({ id }) => id).sort())
    expect(runs).toHaveLength(mentions.length)
    const saved = repo.git('log', '--branches', '--format=', '--name-only').split('\n')
    for (const { id, file, edited } of mentions) {
      const { worktree, problem, publication } = runs.find(({ mentionId }) => mentionId === id)
      expect
        .soft(
          history.filter(({ replyTo, progress }) => replyTo === id && !progress),
          `answers to ${file}`,
        )
        .toHaveLength(1)
      const inWorktree =
        worktree && existsSync(join(worktree, file)) && readFileSync(join(worktree, file), 'utf8') === 'kept\n'
      expect
        .soft(
          !edited || saved.includes(file) || inWorktree,
          `${file} after ${JSON.stringify({ problem, publication })}`,
        )
        .toBe(true)
    }

    const heads = []
    for (let page = 1, pulls; pulls?.length !== 0; page++) {
      pulls = await gitea.api('GET', `repos/${gitea.user}/faults/pulls?state=all&limit=50&page=${page}`)
      heads.push(...pulls.map(({ head }) => head.ref))
    }
    expect(heads).toEqual([...new Set(heads)])
    expect(heads.length).toBeGreaterThan(0)
    expect(heads).toEqual(
      expect.arrayContaining(runs.filter((run) => run.publication?.state === 'opened').map(({ branch }) => branch)),
    )
    expect((await api.desk.list()).filter(({ kind }) => kind !== 'failure')).toEqual([])
    const statuses = async () => new Set((await api.sessions.list({})).map(({ state }) => state.status))
    await expect
      .poll(async () => [...(await statuses())].filter((status) => !['done', 'error', 'resting'].includes(status)))
      .toEqual([])

    await thorp.cli('down', '--all')
    await expect.poll(() => processesIn(disk.data).map((row) => row.words().join(' '))).toEqual([])
  },
)
