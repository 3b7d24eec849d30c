// A check runs in a folder of its own, so it sees the commit and nothing else, and leaves nothing in the task's work.
import { stripVTControlCharacters } from 'node:util'
import type { CheckOrder, CheckResult } from '../../protocol/check-shapes.ts'
import type { Source } from '../../protocol/git.ts'
import { presetOf } from '../../protocol/policy.ts'
import { ProblemError } from '../../protocol/problem.ts'
import { redact } from '../git/address.ts'
import { wholeLines } from '../os/program.ts'
import { whyNoSandbox } from '../sandbox/support.ts'
import { changesDependencies } from '../worktrees/apart.ts'
import { runAsAgent } from '../worktrees/as-agent.ts'
import { requireSubfolder } from '../worktrees/build.ts'
import { createWorktree, setHead } from '../worktrees/checkout.ts'
import { lendCommits } from '../worktrees/commits.ts'
import type { Context } from '../worktrees/context.ts'
import { discardWorktree, gitIn } from '../worktrees/folder.ts'
import { findTask } from '../worktrees/records.ts'
import { setupScript } from '../worktrees/setup.ts'
import type { Spares } from '../worktrees/spares.ts'
import { askRemote, survey } from '../worktrees/start.ts'
import { type Inspected, openTrusted } from '../worktrees/trust.ts'
import { findWeakening } from './weakening.ts'

interface Parts {
  spares: Spares
  /** The channel's, which has its base. */
  repository: Inspected
  source: Source
  signal: AbortSignal
}

/** Runs the check on a task's commit, confined as its last agent was, and after a failure on the base as well. */
export async function runCheck(context: Context, parts: Parts, order: CheckOrder): Promise<CheckResult> {
  const { spares, repository, source, signal } = parts
  const { commit, command } = order
  const { run, change } = findTask(context.records, order.taskId) ?? {}
  if (!run || !change || change.tip !== commit) throw new ProblemError('checkOutdated')
  const { base = run.workspace.commit, subfolder } = change
  const { git } = await openTrusted(context, change)
  const found = { commit, ...(await findWeakening(git, { base, commit, subfolder, command })) }

  const { policy: usual = presetOf('sandbox') } = run
  const isStrangers = change.fork?.url !== undefined
  const problem = usual.reach === 'machine' && !isStrangers ? null : await whyNoSandbox(context.env)
  if (problem && (isStrangers || !order.agreed)) return { ...found, state: 'waiting', problem }
  const policy = problem ? presetOf('run') : usual
  const upstream = await survey(repository, askRemote(context, repository, 'recent'))

  async function runOn(id: string) {
    // A stranger's code gets none of the person's ignored files.
    const worktree = isStrangers
      ? { ...(await createWorktree(context, repository, upstream, '')), isStrangers }
      : await spares.take(repository, source, upstream)
    try {
      const needsSetup = isStrangers || (await changesDependencies(git, worktree.commit, id))
      await gitIn(context, repository, worktree).text(['read-tree', '--reset', '-u', id])
      await lendCommits(context, repository, worktree, [id])
      await setHead(context, worktree, id)
      requireSubfolder(worktree, change?.local ?? '')
      const setup = needsSetup && source.setupCommand?.trim()
      // Without CI, many test runners would go on to watch for changes.
      const script = setupScript(['export CI=true', ...(setup ? [`(\n${setup}\n) || exit`] : []), command].join('\n'))
      const began = Date.now()
      const outcome = await runAsAgent({ ...context, signal }, worktree, policy, script, {
        timeoutMs: order.minutes * 60_000,
      })
      return { ...outcome, passed: outcome.code === 0 && !outcome.timedOut, ms: Date.now() - began }
    } finally {
      await discardWorktree(context, worktree)
    }
  }

  const { passed, stderr, timedOut, ms } = await runOn(commit)
  const output = context.secrets.hide(redact(stripVTControlCharacters(wholeLines(stderr)))).trim()
  const seen = { ...found, output, timedOut, seconds: Math.round(ms / 1000) }
  if (passed) return { ...seen, state: 'passed' }
  // The check has still failed, even if it cannot be run on the base.
  const onBase = await runOn(base).catch(() => signal.throwIfAborted())
  return { ...seen, state: 'failed', baseFails: onBase?.passed === false }
}

/**
 * Runs at most one check for each task. A repeated order, as after a dropped link, gets the result of the one under
 * way.
 */
export function createChecks(closing: AbortSignal) {
  const running = new Map<string, { key: string; stopping: AbortController; result: Promise<CheckResult> }>()
  const stop = (taskId: string) => running.get(taskId)?.stopping.abort(new ProblemError('checkStopped'))
  return {
    stop,
    start(order: CheckOrder, job: (signal: AbortSignal) => Promise<CheckResult>): Promise<CheckResult> {
      const { taskId } = order
      const key = JSON.stringify([order.commit, order.command])
      const known = running.get(taskId)
      if (known?.key === key && !known.stopping.signal.aborted) return known.result
      stop(taskId)
      const stopping = new AbortController()
      const result = job(AbortSignal.any([closing, stopping.signal])).finally(() => {
        if (running.get(taskId)?.stopping === stopping) running.delete(taskId)
      })
      running.set(taskId, { key, stopping, result })
      return result
    },
  }
}
