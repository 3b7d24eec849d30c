// Hooks run once the work is saved, on all that they have not yet accepted, so they can refuse it but never lose it.
import { join } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { quote } from 'shlex'
import { presetOf } from '../../protocol/policy.ts'
import { type Problem, ProblemError } from '../../protocol/problem.ts'
import { redact } from '../git/address.ts'
import type { Repository } from '../git/repository.ts'
import { type Commit, rewrite } from '../git/rewrite.ts'
import type { Outcome } from '../os/program.ts'
import { whyNoSandbox } from '../sandbox/support.ts'
import { runAsAgent } from '../worktrees/as-agent.ts'
import type { Context } from '../worktrees/context.ts'
import { removeInside } from '../worktrees/git-dir.ts'
import { findHooks, type HookFolder, withCopy } from '../worktrees/hook-folder.ts'
import { findRun, type Worktree } from '../worktrees/records.ts'
import { save } from '../worktrees/save.ts'
import { replaceCommits, savedWorktreeOf, showRecorded, unpushedCommits } from '../worktrees/unpushed.ts'

/**
 * Where the person's hooks are put in a task's git directory while they run. It is at the same depth as the originals,
 * so that their relative paths work.
 */
const LENT = 'checkout-hooks'
const MESSAGE_FILE = '.git/COMMIT_EDITMSG'
const MAX_MESSAGE_BYTES = 1_000_000

/** One pass of the hooks. */
interface Pass {
  context: Context
  repository: Repository
  runId: string
  title: string
  names: HookFolder['names']
  /** Runs shell lines at the top of the worktree, with the hooks' folder in `$hooks`. */
  run(lines: string[], input?: string): Promise<Outcome>
}

/** The commits that the hooks have yet to accept. */
function pendingOf({ context, repository, runId }: Pick<Pass, 'context' | 'repository' | 'runId'>): Promise<Commit[]> {
  const { accepted } = findRun(context.records, runId).change
  return unpushedCommits(context, repository, runId, ...(accepted ? [accepted] : []))
}

function refusal({ context }: Pass, hook: string, { stderr, timedOut }: Outcome, ...before: string[]): ProblemError {
  const after = timedOut ? [`Stopped after ${context.setupTimeoutMs / 1000} seconds.`] : []
  const detail = [...before, redact(stripVTControlCharacters(stderr)), ...after].filter(Boolean).join('\n')
  return new ProblemError('hookRefused', { hook }, detail)
}

/** Shows `pre-commit` the pending work as one staged change, and saves what it rewrites, as a formatter does. */
async function checkFiles(pass: Pass, mayRepeat = true): Promise<void> {
  const { context, repository, runId } = pass
  const { records } = context
  const { run, change } = findRun(records, runId)
  const worktree = savedWorktreeOf(context, run)
  const pending = await pendingOf(pass)
  const [first, last] = [pending[0], pending.at(-1)]
  // What a merge brings from the base is not this task's to check.
  const from = pending.some(({ parents }) => parents.length > 1) ? change.base : first?.parents[0]
  if (!worktree?.branch || !from) return
  // The files of an agent that ended on another branch are not the task's.
  if ((await repository.git.text(['rev-parse', `${worktree.head}^{tree}`])) !== last?.tree) return

  records.worktrees.put(worktree.path, { ...worktree, isRewound: true })
  const rewound: Worktree = { ...worktree, head: from, branch: { ...worktree.branch, commit: from } }
  await showRecorded(context, repository, rewound, change.baseBranch)
  const outcome = await pass.run(['exec "$hooks/pre-commit" >&2'])
  await save(context, runId, pass.title)
  if (outcome.code === 0) return
  // Some hooks fail whenever they have fixed a file.
  const hasMended = findRun(records, runId).change.tip !== change.tip
  if (hasMended && mayRepeat && !outcome.timedOut) return checkFiles(pass, false)
  throw refusal(pass, 'pre-commit', outcome)
}

/** Joins Thorp's own commits where they follow each other, under the agent's newest title. */
async function foldProvisional(pass: Pass): Promise<void> {
  const { context, repository, runId, title } = pass
  const { provisional = [] } = findRun(context.records, runId).change
  const pending = await pendingOf(pass)
  const own = new Map(pending.filter(({ id }) => provisional.includes(id)).map((commit) => [commit.id, commit]))
  function firstOf(commit: Commit): Commit {
    const parent = own.get(commit.parents[0] ?? '')
    return parent ? firstOf(parent) : commit
  }
  const rewritten = await rewrite(repository.git, pending, (commit) => {
    if (!own.has(commit.id)) return undefined
    const { parents, message } = firstOf(commit)
    return parents === commit.parents && (!title || title === message)
      ? undefined
      : { parents, message: title || message }
  })
  await replaceCommits(context, repository, runId, rewritten)
}

/** Has the message hooks read each pending commit's message, and takes what they add to it. */
async function checkMessages(pass: Pass): Promise<void> {
  const { context, repository, runId, names } = pass
  const { provisional = [] } = findRun(context.records, runId).change
  const pending = await pendingOf(pass)
  const edits = new Map<string, Partial<Commit>>()
  for (const { id, message } of pending.filter(({ parents }) => parents.length < 2)) {
    const isOwn = provisional.includes(id)
    const hooks = [
      // One that asks questions fails without a terminal, which says nothing about the message.
      isOwn && names.includes('prepare-commit-msg') && `"$hooks/prepare-commit-msg" ${MESSAGE_FILE} message >&2`,
      names.includes('commit-msg') && `"$hooks/commit-msg" ${MESSAGE_FILE} >&2 || exit`,
    ].flatMap((line) => line || [])
    if (hooks.length === 0) continue
    const outcome = await pass.run([`cat > ${MESSAGE_FILE} || exit`, ...hooks, `cat ${MESSAGE_FILE}`], `${message}\n`)
    const which = `${isOwn ? 'The title' : `Commit ${id.slice(0, 7)}`}: ${message.split('\n')[0]}`
    if (outcome.code !== 0) throw refusal(pass, 'commit-msg', outcome, which)
    const edited = outcome.stdout.toString().trim()
    if (edited && edited !== message.trim()) edits.set(id, { message: edited })
  }
  await replaceCommits(context, repository, runId, await rewrite(repository.git, pending, ({ id }) => edits.get(id)))
}

/**
 * Runs the repository's commit hooks on a run's saved work, confined as its agent is. Throws `hookRefused`. Gives a
 * note if there are hooks that cannot be run. The caller holds the task's lock.
 */
export async function runCommitHooks(
  context: Context,
  repository: Repository,
  runId: string,
  title: string,
): Promise<Problem | undefined> {
  const { records } = context
  const { run, change } = findRun(records, runId)
  const worktree = change.tip !== change.pushed && savedWorktreeOf(context, run)
  const folder = worktree && (await findHooks(context, repository, worktree))
  if (!worktree || !folder || (await pendingOf({ context, repository, runId })).length === 0) return
  const { policy = presetOf('sandbox') } = run
  if (policy.reach !== 'machine' && (await whyNoSandbox(context.env))) return { code: 'hooksNotRun' }

  const deadline = Date.now() + context.setupTimeoutMs
  const check = async (copy?: string) => {
    const path = copy ? join(worktree.gitDir, LENT) : folder.path
    const start = [
      `hooks=${quote(path)}; export GIT_EDITOR=:`,
      ...(copy ? [`[ -d "$hooks" ] || cp -R ${quote(copy)} "$hooks" || exit`] : []),
    ]
    const allowed = { ...policy, folders: [...policy.folders, ...(copy ? [copy] : [])] }
    const run: Pass['run'] = (lines, input) =>
      runAsAgent(context, worktree, allowed, [...start, ...lines].join('\n'), {
        cwd: worktree.path,
        input,
        timeoutMs: Math.max(deadline - Date.now(), 1),
        maxBytes: MAX_MESSAGE_BYTES,
      })
    const pass = { context, repository, runId, title, names: folder.names, run }
    if (folder.names.includes('pre-commit')) await checkFiles(pass)
    await foldProvisional(pass)
    await checkMessages(pass)
  }
  removeInside(worktree.gitDir, LENT)
  await (folder.isShared ? withCopy(folder, check) : check()).finally(() => removeInside(worktree.gitDir, LENT))
  const passed = findRun(records, runId).change
  records.changes.put(passed.id, { ...passed, accepted: passed.tip ?? undefined, provisional: undefined })
}
