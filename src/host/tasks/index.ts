import { setMaxListeners } from 'node:events'
import { rmSync } from 'node:fs'
import type { Source } from '../../protocol/git.ts'
import { createLocks } from '../../protocol/locks.ts'
import type { PullOfTask } from '../../protocol/pulls.ts'
import { createChecks, runCheck } from '../checks/run.ts'
import { createConflictFinder } from '../collisions/find.ts'
import { fetchHeads } from '../collisions/subjects.ts'
import { updateTask } from '../collisions/update.ts'
import type { Env } from '../environment/child-env.ts'
import type { Forge } from '../forges/forge.ts'
import { createForges } from '../forges/index.ts'
import { forNewWork } from '../git/fork.ts'
import { createGit, programEnv } from '../git/git.ts'
import { createRemotes, hasRemote } from '../git/remotes.ts'
import { isMissing, type Location, locate, resolveFolder } from '../git/repository.ts'
import { cleanUp } from '../publishing/clean-up.ts'
import { saveAndFinish } from '../publishing/finish-commits.ts'
import { publish } from '../publishing/publish.ts'
import { cancelMerge, lookAtPull, mergePullRequest, pullOf, updatePull } from '../publishing/pull-request.ts'
import type { Secrets } from '../secrets/known.ts'
import { readAdoption } from '../worktrees/adopt.ts'
import { budgetOf, keepToBudget } from '../worktrees/budget.ts'
import type { Context } from '../worktrees/context.ts'
import { changeOf, diffRun, diffTask } from '../worktrees/diff.ts'
import { diffFile, diffSince } from '../worktrees/diff-parts.ts'
import { disarm } from '../worktrees/disarm.ts'
import { findExisting } from '../worktrees/existing.ts'
import { discardWorktree } from '../worktrees/folder.ts'
import { followMove } from '../worktrees/move.ts'
import { createPrefetch } from '../worktrees/prefetch.ts'
import { pathsOf, prepare } from '../worktrees/prepare.ts'
import { createProgress } from '../worktrees/progress.ts'
import { findRun, findTask, openRecords, taskIn, worktreeAt, worktreeOf } from '../worktrees/records.ts'
import { remove } from '../worktrees/remove.ts'
import { createSpares, sourceKeyOf } from '../worktrees/spares.ts'
import { askRemote, onBase, openChange, survey, surveyBase } from '../worktrees/start.ts'
import { openTrusted } from '../worktrees/trust.ts'
import { readIssue, renameBranch, retarget } from './branch-commands.ts'
import type { Spare, Tasks } from './tasks.ts'

interface Options {
  /** Where the worktrees go. */
  dir: string
  /** Where the records go; agents must not be able to read or write it. */
  stateDir: string
  /** The folder that no sandbox may read. By default it is `stateDir`. */
  privateDir?: string
  /** Thorp's own environment, forge tokens included. */
  env: Env
  secrets: Secrets
  networkTimeoutMs?: number
  setupTimeoutMs?: number
  /** How long after a run the disk is measured. That reads every folder, which would slow the next run's start. */
  budgetDelayMs?: number
  chosenFiles?: Context['chosenFiles']
  guardsBranch?: Context['guardsBranch']
  /** Whether a session has its process in a worktree. */
  isInUse?(worktree: string): boolean
  /** Hears of the tasks' worktrees that were removed unasked. */
  onRemoved?(worktrees: string[]): Promise<void>
}

export function createTasks(options: Options): Tasks {
  const { dir, stateDir, env, secrets, networkTimeoutMs: timeoutMs = 10_000, setupTimeoutMs = 600_000 } = options
  const { budgetDelayMs = 15_000, isInUse = () => false, onRemoved } = options
  const budget = budgetOf(env)
  const closing = new AbortController()
  const { signal } = closing
  setMaxListeners(0, signal)
  const git = createGit(env, signal)
  const records = openRecords(stateDir)
  const locks = createLocks()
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
    privateDir: options.privateDir ?? stateDir,
    env: programEnv(env),
    signal,
    git,
    records,
    remotes,
    forges,
    secrets,
    locks,
    later,
    guardsBranch: options.guardsBranch ?? (() => false),
    chosenFiles: options.chosenFiles ?? (() => []),
    setupTimeoutMs,
    progress: createProgress(secrets),
  }
  const spares = createSpares(context, budget)
  const prefetch = createPrefetch(context)
  const checks = createChecks(signal)
  const findConflicts = createConflictFinder(context)
  rmSync(records.scratch, { recursive: true, force: true })
  // Listed before any call can make a worktree, so these are all from before this start.
  void track(async () => {
    const worktrees = records.worktrees.all()
    // An earlier version may have copied them.
    for (const { root, included } of worktrees) secrets.learnFiles(root, Object.keys(included))
    const scraps = worktrees.filter(({ role, store }) => role === 'scrap' || (role === 'spare' && !store))
    for (const worktree of scraps) await discardWorktree(context, worktree).catch(console.error)
  })

  const locations = new Map<string, Location>()
  async function locateSource(source: Source): Promise<Location> {
    const folder = await resolveFolder(source.folder, env)
    const known = locations.get(folder)
    const location = known && !isMissing(known) ? known : await locate(git, folder)
    locations.set(folder, location)
    return location
  }
  const openSource = async (source: Source) => forNewWork(await openTrusted(context, await locateSource(source)))

  const warming = new Map<string, Promise<Spare>>()
  async function warm(source: Source): Promise<Spare> {
    const repository = await openSource(source)
    const spare = await spares.ready(repository, source, await surveyBase(context, repository, source.base))
    if (hasRemote(repository)) remotes.renew(repository)
    return pathsOf(spare)
  }

  const withTask = <T>(taskId: string, job: () => Promise<T>) => track(() => locks(`task ${taskId}`, job))

  /** For a job that may change the task's branch or pull request. */
  const changing = <T>(taskId: string, job: () => Promise<T>) =>
    withTask(taskId, () => job().finally(() => prefetch.forget(taskId)))

  async function removeLocked(path: string, ended?: string): Promise<boolean> {
    const taskId = taskIn(records, path)
    // A resident may take it to another task meanwhile.
    return withTask(taskId ?? path, async () => taskIn(records, path) === taskId && remove(context, path, ended))
  }

  let isBudgetDue = false
  function checkBudgetSoon(): void {
    if (isBudgetDue) return
    isBudgetDue = true
    later(budgetDelayMs, async () => {
      isBudgetDue = false
      const removed = await locks('budget', () => keepToBudget(context, { budget, isInUse, remove: removeLocked }))
      // The hub may be away for long, and closing must not wait for it.
      if (removed.length > 0) onRemoved?.(removed).catch(() => {})
    })
  }

  const withPull = <T>(pull: PullOfTask, read: (forge: Forge) => Promise<T>) =>
    track(async () => read((await pullOf(context, pull)).forge))

  const commands: Tasks['commands'] = {
    save: async (order) =>
      changing(findRun(records, order.runId).run.taskId, () => saveAndFinish(context, order)).finally(checkBudgetSoon),
    saveTask: ({ taskId, takeoverId }) =>
      changing(taskId, async () => {
        const { run } = findTask(records, taskId) ?? {}
        if (!run || (run.id !== takeoverId && worktreeOf(records, run)?.role !== 'saved')) return null
        return saveAndFinish(context, { runId: run.id, title: '' })
      }),
    change: ({ taskId }) => track(() => changeOf(context, taskId)),
    publish: (order) => changing(order.taskId, () => publish(context, order)),
    diff: ({ runId }) => track(() => diffRun(context, runId)),
    diffTask: ({ taskId }) => track(() => diffTask(context, taskId)),
    diffFile: (order) => track(() => diffFile(context, order)),
    diffSince: (order) => track(() => diffSince(context, order)),
    findConflicts: (order) => track(() => findConflicts(order)),
    fetchHeads: (order) => track(() => fetchHeads(context, order)),
    updateTask: ({ taskId }) => changing(taskId, () => updateTask(context, taskId)),
    stopCheck: async ({ taskId }) => checks.stop(taskId),
    removeWorktree: ({ worktree }) => removeLocked(worktree),
    pullRequest: (pull) => withPull(pull, (forge) => forge.pullRequest(pull.number)),
    lookAtPull: (pull) => track(() => lookAtPull(context, pull)),
    updateBranch: (pull) => changing(pull.taskId, () => updatePull(context, pull)),
    cancelMerge: (pull) => changing(pull.taskId, () => cancelMerge(context, pull)),
    renameBranch: (order) => changing(order.taskId, () => renameBranch(context, order)),
    retarget: (order) => changing(order.taskId, () => retarget(context, order)),
    markReady: (pull) => withPull(pull, (forge) => forge.markReady(pull.number)),
    markDraft: (pull) => withPull(pull, (forge) => forge.markDraft(pull.number)),
    mergeMethods: (pull) => withPull(pull, (forge) => forge.mergeMethods()),
    merge: (order) => changing(order.taskId, () => mergePullRequest(context, order)),
    closePull: (pull) =>
      withPull(pull, async (forge) => {
        if ((await forge.pullRequest(pull.number)).state === 'open') await forge.closePull(pull.number)
      }),
    cleanUpPull: (order) => changing(order.taskId, () => cleanUp(context, order)),
  }

  const tasks: Tasks = {
    context,
    commands,
    remove: removeLocked,
    warm(source) {
      const key = JSON.stringify([source.folder, source.setupCommand, source.base])
      const spare = warming.get(key) ?? track(() => warm(source).finally(() => warming.delete(key)))
      warming.set(key, spare)
      return spare
    },
    followBase: (source) =>
      track(async () => {
        const repository = await openSource(source)
        const found = await survey(repository, askRemote(context, repository, 'peek'))
        if (!found.warning) spares.follow(repository, source, await onBase(context, repository, found, source.base))
        return !found.warning
      }),
    async progressOf(source, taskId) {
      const { of } = context.progress
      return of(taskId) ?? of(sourceKeyOf(await locateSource(source), source))
    },
    findExisting: (source, from) =>
      track(async () => findExisting(context, await openSource(source), from, source.base)),
    readIssue: (source, url) => track(async () => readIssue(context, await openSource(source), url)),
    warmRemote: (source) =>
      track(async () => {
        const repository = await openSource(source)
        if (hasRemote(repository)) remotes.renew(repository)
      }),
    warmTask: (source, taskId) =>
      withTask(taskId, async () => {
        const repository = await openSource(source)
        const change = openChange(records, taskId, repository)
        if (change) prefetch.start(taskId, repository, change)
        return change !== null
      }),
    async likely({ source, taskId, reuse, remoteWork }) {
      const key = sourceKeyOf(await locateSource(source), source)
      const spare =
        reuse || remoteWork || source.taskBase || records.tasks.get(taskId) ? undefined : spares.spareOf(key)
      return spare && pathsOf(spare)
    },
    async prepare(order) {
      const holderOf = () => (order.reuse && taskIn(records, order.reuse)) || order.taskId
      const holder = holderOf()
      const job = async () => {
        const reuse = [holder, order.taskId].includes(holderOf()) ? order.reuse : undefined
        return prepare(context, { spares, prefetch }, await locateSource(order.source), { ...order, reuse })
      }
      // Always in the same order, so that two residents who swap tasks do not wait for each other.
      const [first = '', second] = [...new Set([order.taskId, holder])].sort()
      return withTask(first, second ? () => withTask(second, job) : job)
    },
    async prepareForPerson(order) {
      const workspace = await tasks.prepare(order)
      const worktree = records.worktrees.get(workspace.worktree)
      if (worktree) await withTask(order.taskId, () => disarm(context, worktree))
      return workspace
    },
    readAdoption: (source, cwd) =>
      track(async () => readAdoption(context, await locateSource(source), cwd, source.base)),
    async discardCopy(path) {
      const worktree = records.worktrees.get(path)
      if (worktree) await track(() => discardWorktree(context, worktree))
    },
    taskAt: (folder) => taskIn(records, worktreeAt(records, folder)?.path ?? ''),
    async move(source, taskIds) {
      const location = await locateSource(source)
      const moved: string[] = []
      for (const id of taskIds) if (await changing(id, () => followMove(context, id, location, source))) moved.push(id)
      return moved
    },
    check: (source, order) =>
      checks.start(order, (signal) =>
        track(async () => runCheck(context, { spares, source, signal, repository: await openSource(source) }, order)),
      ),
    async saveAll() {
      for (const { role, runId } of records.worktrees.all()) {
        if (role === 'working' && runId) await commands.save({ runId, title: '' }).catch(console.error)
      }
    },
    async close() {
      closing.abort()
      timers.forEach(clearTimeout)
      await Promise.all(pending)
    },
  }
  return tasks
}
