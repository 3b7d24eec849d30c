import type { Source } from '../../protocol/git.ts'
import type { ChannelSource, HostCommands } from '../../protocol/link.ts'
import { ProblemError } from '../../protocol/problem.ts'
import type { PullCommands, PullOfTask } from '../../protocol/pulls.ts'
import { diffPatch, diffStat } from '../git/changes.ts'
import { commitOf } from '../git/refs.ts'
import { findRun, type Line, type Run } from './records.ts'
import { inspect } from './trust.ts'
import type { Worktrees } from './worktrees.ts'

type Names = 'save' | 'change' | 'publish' | 'diff' | 'diffTask' | 'moveTasks' | 'removeWorktree'

/** The link's commands about a task's work. */
export function taskCommands(
  worktrees: Worktrees,
  _sourceOf: (source: ChannelSource) => Promise<Source>,
): Pick<HostCommands, Names> & PullCommands {
  const { context, pulls } = worktrees
  const { records } = context

  function currentOf(taskId: string) {
    const task = records.tasks.get(taskId)
    return task && findRun(records, task.runId)
  }

  async function spanOf(line: Line, tip: string) {
    const { git, remote } = await inspect(context, line)
    const base = await commitOf(git, `refs/${remote ? `remotes/${remote}` : 'heads'}/${line.baseBranch}`)
    return { git, from: await git.text(['merge-base', base ?? tip, tip]) }
  }

  function lastRun(taskId: string, picks: (run: Run) => boolean): string {
    const current = currentOf(taskId)?.run
    const run =
      current && picks(current) ? current : records.runs.all().find((run) => run.taskId === taskId && picks(run))
    if (!run) throw new ProblemError('runUnknown')
    return run.id
  }

  const runOf = ({ taskId, number }: PullOfTask) => ({
    runId: lastRun(taskId, ({ opened, saved }) => (opened ?? saved)?.pullRequest?.number === number),
  })

  return {
    async save(order) {
      const saved = await worktrees.save(order)
      const { note } = findRun(records, order.runId).run
      const isNote = note && saved.problem?.code === note.code
      return { ...saved, problem: isNote ? null : saved.problem, notes: note ? [note] : [] }
    },
    async change({ taskId }) {
      const { run, line } = currentOf(taskId) ?? {}
      if (!line?.tip) return null
      const { tip: saved, baseBranch, pullRequest } = line
      const { git, from } = await spanOf(line, saved)
      const stat = await diffStat(git, from, saved)
      const pushed = saved === run?.shared ? saved : line.pushed
      if (stat.files === 0 && !pushed) return null
      return { branch: pushed === saved ? line.branch : line.local, baseBranch, saved, pushed, stat, pullRequest }
    },
    async publish({ taskId, ...order }) {
      const line = currentOf(taskId)?.line
      const runId = lastRun(
        taskId,
        ({ saved }) =>
          [line?.tip, line?.pushed].includes(saved?.commit ?? '') &&
          (line?.tip === saved?.commit || line?.tip === currentOf(taskId)?.run.shared),
      )
      const publication = await worktrees.publish({ runId, ...order })
      const isNote = publication.problem && publication.problem.code === findRun(records, runId).run.note?.code
      return isNote ? { ...publication, problem: null } : publication
    },
    diff: ({ runId }) => worktrees.diff(runId),
    async diffTask({ taskId }) {
      const current = currentOf(taskId)
      if (!current) throw new ProblemError('runUnknown')
      const { run, line } = current
      if (!line.tip) return worktrees.diff(run.id)
      const { git, from } = await spanOf(line, line.tip)
      return diffPatch(git, from, line.tip)
    },
    moveTasks: async () => [],
    removeWorktree: ({ worktree }) => worktrees.remove(worktree),
    pullRequest: async (pull) => pulls.pullRequest(runOf(pull)),
    lookAtPull: async (pull) => pulls.lookAtPull(runOf(pull)),
    mergeMethods: async (pull) => pulls.mergeMethods(runOf(pull)),
    merge: async ({ commit, method, ...pull }) => pulls.merge({ ...runOf(pull), commit, method }),
    cleanUpPull: async ({ held, ...pull }) => pulls.cleanUpPull({ ...runOf(pull), held }),
  }
}
