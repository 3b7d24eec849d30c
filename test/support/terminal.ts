import { randomUUID } from 'node:crypto'
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, onTestFinished } from 'vitest'
import { createTerminals } from '../../src/host/terminals/index.ts'
import { bundleKeeper, readJournal } from './keeper.ts'
import { modelHome, trustFolders } from './models.ts'
import { makeRepo, writeFiles } from './scratch.ts'
import { bundleTerminalKeeper, openViewer, serveRelay } from './terminal-stream.ts'

/** Types into a CLI's prompt, and presses Enter once that shows: keys that come together count as a paste. */
export async function enter(viewer, text) {
  viewer.type(`\x1b[200~${text}\x1b[201~`)
  await expect.poll(viewer.text).toContain(text)
  viewer.type('\r')
}

/** The words of either CLI's permission dialog. */
export const DIALOG = /Do you want to|Would you like to/

/** A dialog ignores keys for its first moments, so that typing ahead cannot answer it. */
export async function pressUntil(viewer, key, dialog, isDone) {
  await expect.poll(viewer.text).toMatch(dialog)
  for (let tries = 0; !isDone(); tries++) {
    if (tries % 80 === 20 && dialog.test(viewer.text())) viewer.type(key)
    await sleep(25)
  }
}

/** A home, a repository, scripted models and terminal sessions, all removed when the test ends. */
export async function terminalWorld({ trusted = true, data = 'data' } = {}) {
  const { dir, home, bin, env, models, close } = await modelHome()
  const [repo, privateDir] = [join(dir, 'my repo-é'), join(dir, data, 'private')]
  const git = makeRepo(repo, env)
  trustFolders(env, trusted ? [repo] : [])
  mkdirSync(privateDir, { recursive: true })
  const [keeperPath] = await Promise.all([bundleKeeper(dir), bundleTerminalKeeper(dir)])
  const relay = await serveRelay(() => world.terminals.commands)
  const options = { dir: join(privateDir, 'terminals'), privateDir, worktreesDir: join(dir, data, 'worktrees') }
  const summaries = new Map()

  function handleOf(id) {
    const now = () => summaries.get(id)
    const session = {
      id,
      now,
      journal: () => readJournal(join(options.dir, id)),
      /** Every status that it has had, since the last call. */
      course: () =>
        world.told
          .splice(0)
          .flatMap((summary) => (summary.id === id ? summary.state.status : []))
          .filter((status, index, all) => status !== all[index - 1]),
      reach: (status) => expect.poll(() => now().state.status).toBe(status),
      view: (size) => openViewer(relay.url, id, size),
      send: (text, key = randomUUID()) => world.terminals.send(id, key, text),
      play: (steps) => session.send(models.script(steps)),
      async request(kind = 'permission') {
        await expect.poll(() => now().state.requests.map((request) => request.kind)).toEqual([kind])
        return now().state.requests[0]
      },
    }
    return session
  }

  const world = {
    dir,
    home,
    bin,
    env,
    models,
    repo,
    git,
    options,
    summaries,
    told: [],
    write: (files) => writeFiles(repo, files),
    terminals: undefined,
    async open() {
      world.terminals = createTerminals({ ...options, keeperPath, env, calls: relay.calls })
      summaries.clear()
      const listed = await world.terminals.watch((summary) => {
        world.told.push(summary)
        summaries.set(summary.id, summary)
      })
      for (const summary of listed) if (!summaries.has(summary.id)) summaries.set(summary.id, summary)
    },
    async shut() {
      relay.dropViewers()
      await world.terminals.close()
    },
    async start(provider, order = {}) {
      const { id } = await world.terminals.start({ id: randomUUID(), provider, cwd: repo, mode: 'ask', ...order })
      return handleOf(id)
    },
    /** A session that is ready for its first task. */
    async ready(provider, order = {}) {
      const session = await world.start(provider, order)
      await session.reach('resting')
      session.course()
      return session
    },
  }
  await world.open()
  onTestFinished(async ({ task }) => {
    // The screen usually shows why a test has failed.
    for (const [id, { can }] of task.result?.state === 'fail' ? summaries : []) {
      if (can.terminal.ok) console.error((await handleOf(id).view()).text())
    }
    await world.shut()
    await world.open()
    for (const id of summaries.keys()) await world.terminals.stop(id)
    await world.shut()
    relay.close()
    close()
  })
  return world
}
