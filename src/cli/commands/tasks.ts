import type { Command } from 'commander'
import { checkOf } from '../../protocol/check.ts'
import { type Collision, collisionsOf } from '../../protocol/collisions.ts'
import { isUndecided, isWithheld } from '../../protocol/comparison.ts'
import { describeProblem } from '../../protocol/problem.ts'
import { hasUnpushed, progressOf, type Task } from '../../protocol/task.ts'
import { oneLine } from '../../protocol/text.ts'
import { count } from '../arguments.ts'
import type { Cli } from '../cli.ts'
import { formatScope, publicationLines, runJson, TASK_LENGTH } from '../format.ts'
import { channelNames } from '../look-up.ts'
import { ago, joinSome, type Look, lines, printError, some } from '../output.ts'

const PATCH = { '+': 'green', '-': 'red', '@': 'cyan', d: 'bold' } as const
const asPatch: Look = (line) => PATCH[line[0] as keyof typeof PATCH]

const isTask = (id: string) => id.startsWith('task_')

/** A task with the fields that scripts rely on at its top. */
export const taskJson = (task: Task, channel: string | undefined) => ({
  ...task,
  channel,
  branch: task.change?.branch ?? null,
  pullRequestUrl: task.change?.pullRequest?.url ?? null,
  check: checkOf(task),
  lastCheck: task.check ?? null,
})

function conflictsJson(all: Collision[], { id }: Task) {
  const { base, others, unknown } = collisionsOf(all, id)
  return {
    conflictsWith: others.map(({ otherId }) => otherId),
    conflictsWithBase: base !== undefined,
    conflictFiles: [...new Set([base?.files ?? [], ...others.map(({ files }) => files)].flat())],
    conflictsUnknown: unknown ?? null,
  }
}

function conflictsOf(task: Pick<Task, 'change'> & ReturnType<typeof conflictsJson>): string {
  const { conflictsWith: ids, conflictsWithBase, conflictsUnknown, change } = task
  const others = ids.length > 1 ? some(ids.length, 'task') : ids[0]
  return joinSome(', ', [conflictsWithBase && (change?.baseBranch ?? 'base'), others, conflictsUnknown && 'not known'])
}

export function sizeOf(task: Pick<Task, 'change'>): string {
  const { files = 0, additions, deletions } = task.change?.stat ?? {}
  const size = files > 0 ? `${some(files, 'file')}, +${additions} -${deletions}` : ''
  return hasUnpushed(task) ? `${size} (not pushed)`.trim() : size
}

export function describeChange(task: Task): string {
  const { id, change, problem } = task
  if (!change) return problem ? describeProblem(problem) : 'No changes.'
  const { branch, saved: commit, stat, pullRequest } = change
  const state = progressOf(task)
  return lines(...publicationLines(id, { state, branch, commit, stat, pullRequest, problem, findings: [] }))
}

export function addTaskCommands(program: Command, cli: Cli): void {
  const { api, print } = cli

  program
    .command('tasks')
    .description('list tasks, oldest first')
    .argument('[channel]')
    .option('--limit <n>', 'only the newest n', count)
    .action(async (channel: string | undefined, options: { limit?: number }) => {
      const collisions = await api.tasks.collisions()
      const [tasks, names] = await Promise.all([api.tasks.list({ channel, ...options }), channelNames(cli)])
      cli.list(
        tasks.map((task) => ({ ...taskJson(task, names(task.channelId)), ...conflictsJson(collisions, task) })),
        {
          task: ({ id }) => id,
          channel: (task) => !channel && `#${task.channel}`,
          agent: ({ handle }) => `@${handle}`,
          state: ({ state, driver }) => (driver ? 'taken over' : state),
          compared: (task) =>
            task.comparison && (isUndecided(task) ? 'undecided' : isWithheld(task) ? 'not chosen' : 'chosen'),
          age: ({ createdAt }) => ago(createdAt),
          title: ({ title }) => oneLine(title, TASK_LENGTH),
          change: sizeOf,
          check: ({ check }) => check !== 'none' && check,
          conflicts: conflictsOf,
          where: ({ pullRequestUrl, branch }) => pullRequestUrl ?? branch,
        },
        'No tasks yet. Mention an agent: thorp post CHANNEL "@claude ..."',
      )
    })

  program
    .command('diff')
    .description("print a task's whole change; for a run, its part; for a session, what is not committed in its folder")
    .argument('<task|run|session>')
    .action(async (id: string) => {
      const read = isTask(id) ? api.tasks.diff : id.startsWith('run_') ? api.runs.diff : api.sessions.changes
      const diff = await read({ id })
      print(diff, () => diff.patch.trimEnd() || 'No changes.', asPatch)
      if (diff.truncated) printError('The diff is too large to show in full. Use git to see all of it.')
    })

  program
    .command('grants')
    .description('list what is allowed for a task')
    .argument('<task>')
    .option('--withdraw <grant>', 'end one of them first')
    .action(async (id: string, { withdraw: grant }: { withdraw?: string }) => {
      const { grants } = await (grant ? api.tasks.withdraw({ id, grant }) : api.tasks.get({ id }))
      cli.list(
        grants,
        {
          grant: ({ id }) => id,
          by: ({ by }) => by,
          age: ({ at }) => ago(at),
          covers: ({ scope }) => oneLine(formatScope(scope), 200),
        },
        'Nothing is allowed for this task.',
      )
    })

  program
    .command('rename')
    .description("rename a task's branch, until it is pushed")
    .arguments('<task> <branch>')
    .action(async (id: string, branch: string) => {
      const [task, names] = await Promise.all([api.tasks.rename({ id, branch }), channelNames(cli)])
      print(taskJson(task, names(task.channelId)), () => `The branch is now ${branch}. To push it: thorp publish ${id}`)
    })

  program
    .command('publish')
    .description("push a task's work and open its pull request")
    .argument('<task|run>')
    .action(async (id: string) => {
      if (isTask(id)) {
        const [task, names] = await Promise.all([api.tasks.publish({ id }), channelNames(cli)])
        if (task.problem) process.exitCode = 1
        return print(taskJson(task, names(task.channelId)), () => describeChange(task))
      }
      const run = await api.runs.publish({ id })
      if (run.publication?.problem) process.exitCode = 1
      print(runJson(run), () => lines(...publicationLines(id, run.publication)))
    })
}
