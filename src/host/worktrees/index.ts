import { setMaxListeners } from 'node:events'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { Source } from '../../protocol/git.ts'
import type { Env } from '../environment/child-env.ts'
import type { Forge } from '../forges/forge.ts'
import { createForges } from '../forges/index.ts'
import { createGit, programEnv } from '../git/git.ts'
import { createRemotes, hasRemote } from '../git/remotes.ts'
import { type Location, locate, resolveFolder } from '../git/repository.ts'
import { cleanUp } from '../publishing/clean-up.ts'
import { publish } from '../publishing/publish.ts'
import { mergePullRequest, pullOf } from '../publishing/pull-request.ts'
import type { Secrets } from '../secrets/known.ts'
import { createTurns } from '../timing/turns.ts'
import type { Context } from './context.ts'
import { diff } from './diff.ts'
import { createForesight } from './foresight.ts'
import { placeOf, prepare } from './prepare.ts'
import { findRun, openRecords } from './records.ts'
import { remove } from './remove.ts'
import { warmResting } from './resting.ts'
import { save } from './save.ts'
import { createSpares, sourceKeyOf } from './spares.ts'
import { askRemote, openLine, survey } from './start.ts'
import { discardTree } from './tree.ts'
import { createVigil } from './vigil.ts'
import type { Spare, Worktrees } from './worktrees.ts'

interface Options {
  /** Where the worktrees go. */
  dir: string
  /** Where the records go; agents must not be able to read or write it. */
  stateDir: string
  /** Thorp's own environment, forge tokens included. */
  env: Env
  secrets: Secrets
  networkTimeoutMs?: number
  setupTimeoutMs?: number
}

export function createWorktrees(options: Options): Worktrees {
  const { dir, stateDir, env, secrets, networkTimeoutMs: timeoutMs = 10_000, setupTimeoutMs = 600_000 } = options
  const closing = new AbortController()
  const { signal } = closing
  setMaxListeners(0, signal)
  const git = createGit(env, signal)
  const records = openRecords(stateDir)
  const turns = createTurns()
  const forges = createForges({ env, secrets, signal, timeoutMs })
  const remotes = createRemotes({ tokensFor: forges.tokensFor, timeoutMs })

  const pending = new Set<Promise<unknown>>()
  function track<T>(job: () => Promise<T>): Promise<T> {
    const result = Promise.resolve().then(job)
    const ended: Promise<unknown> = result.catch(() => {}).finally(() => pending.delete(ended))
    pending.add(ended)
    return result
  }
  const timers = new Set<NodeJS.Timeout>()
  const later: Context['later'] = (delayMs, job) => {
    if (signal.aborted) return
    const timer = setTimeout(() => timers.delete(timer) && track(job), delayMs).unref()
    timers.add(timer)
  }
  const context: Context = {
    dir,
    env: programEnv(env),
    signal,
    git,
    records,
    remotes,
    forges,
    secrets,
    turns,
    vigil: createVigil(signal),
    later,
    setupTimeoutMs,
  }
  const spares = createSpares(context)
  const foresight = createForesight(context)
  // Listed before any call can make a worktree, so these are all from before this start.
  void track(async () => {
    const trees = records.trees.all()
    // An earlier version may have copied them.
    for (const { root, included } of trees) secrets.learnFiles(root, Object.keys(included))
    const scraps = trees.filter(({ role }) => role === 'scrap')
    for (const tree of scraps) await discardTree(context, tree).catch(console.error)
  })

  const locations = new Map<string, Location>()
  async function locationOf(source: Source): Promise<Location> {
    const folder = await resolveFolder(source.folder, env)
    const known = locations.get(folder)
    const location = known && existsSync(join(known.commonGitDir, 'HEAD')) ? known : await locate(git, folder)
    locations.set(folder, location)
    return location
  }

  const warming = new Map<string, Promise<Spare>>()
  async function warm(source: Source): Promise<Spare> {
    const reading = await foresight.read(await locationOf(source))
    const { repository } = reading
    const { base } = await survey(reading, askRemote(context, repository, 'recent'))
    const spare = await spares.ready(repository, source, base)
    if (hasRemote(repository)) remotes.renew(repository)
    return placeOf(spare)
  }

  const inTurn = <T>(taskId: string, job: () => Promise<T>) => track(() => turns(`task ${taskId}`, job))

  /** For a job that may change the task's branch or pull request. */
  async function inTurnOf<T>(runId: string, job: () => Promise<T>): Promise<T> {
    const { taskId } = findRun(records, runId).run
    return inTurn(taskId, () => job().finally(() => foresight.forget(taskId)))
  }

  const withPull = <T>(runId: string, read: (forge: Forge, number: number) => Promise<T>, polling = false) =>
    track(() => pullOf(context, runId, { polling }).then(({ forge, number }) => read(forge, number)))

  return {
    context,
    warm(source) {
      const key = JSON.stringify([source.folder, source.setupCommand])
      const spare = warming.get(key) ?? track(() => warm(source).finally(() => warming.delete(key)))
      warming.set(key, spare)
      return spare
    },
    async warmResident(source, worktree) {
      const runId = records.trees.get(worktree)?.runId
      if (!runId) return
      const { taskId } = findRun(records, runId).run
      await inTurn(taskId, async () => {
        const { repository } = await foresight.read(await locationOf(source))
        if (hasRemote(repository) && !openLine(records, taskId, repository)) remotes.renew(repository)
        await warmResting(context, repository, worktree)
      })
    },
    warmTask: (source, taskId) =>
      inTurn(taskId, async () => {
        const { repository } = await foresight.recall(await locationOf(source))
        const line = openLine(records, taskId, repository)
        if (line) foresight.lookAhead(taskId, repository, line)
        return line !== null
      }),
    async likely({ source, taskId, reuse, handed }) {
      const key = sourceKeyOf(await locationOf(source), source)
      const spare = reuse || handed || records.tasks.get(taskId) ? undefined : spares.spareOf(key)
      return spare && placeOf(spare)
    },
    prepare: (order) =>
      inTurn(order.taskId, async () => prepare(context, { spares, foresight }, await locationOf(order.source), order)),
    save: ({ runId, title }) => inTurnOf(runId, () => save(context, runId, title)),
    publish: (order) => inTurnOf(order.runId, () => publish(context, order)),
    pulls: {
      pullRequest: ({ runId }) => withPull(runId, (forge, number) => forge.pullRequest(number)),
      lookAtPull: ({ runId }) => withPull(runId, (forge, number) => forge.look(number), true),
      mergeMethods: ({ runId }) => withPull(runId, (forge) => forge.mergeMethods()),
      merge: (order) => inTurnOf(order.runId, () => mergePullRequest(context, order)),
      cleanUpPull: ({ runId, held }) => inTurnOf(runId, () => cleanUp(context, runId, held)),
    },
    diff: (runId) => track(() => diff(context, runId)),
    async remove(worktree) {
      const runId = records.trees.get(worktree)?.runId
      return runId ? inTurnOf(runId, () => remove(context, worktree)) : remove(context, worktree)
    },
    async close() {
      closing.abort()
      timers.forEach(clearTimeout)
      await Promise.all(pending)
    },
  }
}
