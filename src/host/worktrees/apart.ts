// Setups in worktrees whose files are not those of the channel's base, or that an agent has worked in. Those files decide
// what the command does, so it is confined, whatever the agent's level.
import type { Source } from '../../protocol/git.ts'
import type { Policy } from '../../protocol/policy.ts'
import { type Problem, toProblem } from '../../protocol/problem.ts'
import type { Git } from '../git/git.ts'
import type { Repository } from '../git/repository.ts'
import { whyNoSandbox } from '../sandbox/support.ts'
import { setHead } from './checkout.ts'
import type { Context } from './context.ts'
import type { Worktree } from './records.ts'
import { listSetupFiles, markSetUp, runSetupAs, setupFileTest } from './setup.ts'

/** The files that say what a setup command installs. */
const DEPENDENCIES =
  /(^|\/)(package(-lock)?\.json|pnpm-lock\.yaml|[^/]+\.lockb?|requirements[^/]*\.txt|pyproject\.toml|go\.(mod|sum)|Cargo\.toml)$/

export const changesDependencies = async (git: Git, from: string, to: string): Promise<boolean> =>
  from !== to &&
  (await git.fields(['diff-tree', '-r', '-z', '--name-only', from, to])).some((path) => DEPENDENCIES.test(path))

interface Order {
  taskId: string
  source: Source
  policy?: Policy
}

type Result = Promise<{ worktree: Worktree; warning?: Problem }>

function runConfined(context: Context, worktree: Worktree, { source, policy, taskId }: Order) {
  const confined = policy && ({ ...policy, reach: 'sandbox' } as const)
  return context.progress.track(taskId, (report) =>
    runSetupAs({ ...context, report }, worktree, confined, source.setupCommand ?? ''),
  )
}

/** Sets up a new worktree. */
export async function setUpApart(context: Context, repository: Repository, given: Worktree, order: Order): Result {
  const command = order.source.setupCommand?.trim()
  const { name: branch = '' } = given.branch ?? {}
  const cannotRun = command && (await whyNoSandbox(context.env))
  let worktree = given
  if (command && !cannotRun) {
    await runConfined(context, worktree, order)
    worktree = { ...worktree, setup: await listSetupFiles(context, repository, worktree) }
    await setHead(context, worktree, `refs/heads/${branch}`)
  }
  markSetUp(context, worktree)
  return { worktree, ...(cannotRun && { warning: { code: 'setupNotRun', params: { branch } } }) }
}

/**
 * Runs the setup again in a worktree that was moved from the commit `from` to one with other dependencies. A failure
 * stops no run, since it may be what the agent is asked to mend.
 */
export async function setUpAgain(
  context: Context,
  repository: Repository,
  given: Worktree,
  from: string,
  order: Order,
): Result {
  const { name: branch = '', commit = from } = given.branch ?? {}
  if (!order.source.setupCommand?.trim() || !(await changesDependencies(repository.git, from, commit)))
    return { worktree: given }
  if (await whyNoSandbox(context.env)) return { worktree: given, warning: { code: 'dependenciesOld' } }
  const before = await listSetupFiles(context, repository, given)
  const warning = await runConfined(context, given, order).then(
    () => undefined,
    (error): Problem => {
      context.signal.throwIfAborted()
      return { code: 'dependenciesFailed', detail: toProblem(error).detail }
    },
  )
  const after = await listSetupFiles(context, repository, given)
  await setHead(context, given, `refs/heads/${branch}`)
  // What an agent has left there, such as a report, must not come to count as something that a setup makes again.
  const isNew = (path: string) => !setupFileTest(before)(path) && !before.ignored.some((it) => it.startsWith(path))
  const { ignored, added } = given.setup
  const stamps = Object.entries(after.added).filter(([path]) => added[path] === before.added[path])
  const setup = {
    ignored: [...new Set([...ignored, ...after.ignored.filter(isNew)])],
    added: { ...added, ...Object.fromEntries(stamps) },
    edited: after.edited,
  }
  return { worktree: { ...given, setup }, warning }
}
