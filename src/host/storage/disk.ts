import { readdir } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import type { Problem } from '../../protocol/problem.ts'
import type { DiskWorktree } from '../../protocol/storage.ts'
import type { HostOptions } from '../options.ts'
import { entryAt, isUnder, realOf } from '../os/paths.ts'
import { cwdsOfOthers } from '../os/processes.ts'
import type { Tasks } from '../tasks/tasks.ts'
import { readBranches } from '../terminals/branches.ts'
import { readRecords } from '../terminals/record.ts'
import { discardWorktree, sizeWithSandbox } from '../worktrees/folder.ts'
import { type Holdings, holdingsOf, nothingBut } from '../worktrees/holdings.ts'
import type { Worktree } from '../worktrees/records.ts'
import { unpushedBranches } from './branches.ts'
import { terminalWorktree } from './terminal-worktree.ts'

const AT_ONCE = 4
/** A terminal session gets its worktree a moment before its record. */
const LAUNCH_MS = 60_000

/** A name with a dot is a worktree that is being deleted. */
async function foldersIn(dir: string): Promise<string[]> {
  const entries = await readdir(dir, { withFileTypes: true }).catch(() => [])
  return entries
    .filter((entry) => entry.isDirectory() && !entry.name.startsWith('.'))
    .map(({ name }) => join(dir, name))
}

/** The worktrees of runs and of terminal sessions, found by their folders, so that one with no record shows too. */
export async function openDisk({ dataDir, worktreesDir, privateDir, remote }: HostOptions, tasks: Tasks) {
  const { context } = tasks
  // Where new worktrees lie outside the data folder, older ones are still in it.
  const dirs = [...new Set([worktreesDir, join(dataDir, basename(worktreesDir))].map(realOf))]
  const terminalsDirs = dirs.map((dir) => join(dir, 'terminals'))
  const folders = async () =>
    (await Promise.all([...dirs, ...terminalsDirs].map(foldersIn)))
      .flat()
      .filter((path) => !terminalsDirs.includes(path))

  const cwds = await cwdsOfOthers()

  async function examine(path: string) {
    const isTerminals = terminalsDirs.includes(dirname(path))
    const worktree = isTerminals
      ? await terminalWorktree(context, path).catch(() => undefined)
      : context.records.worktrees.peek(path)
    const purpose: DiskWorktree['purpose'] = isTerminals
      ? 'terminal'
      : !worktree
        ? 'unknown'
        : worktree.runId
          ? 'run'
          : 'spare'
    let holdings: Holdings = nothingBut(purpose === 'spare' ? 'keptSpare' : 'keptUnchecked')
    if (worktree && purpose !== 'spare') holdings = await holdingsOf(context, worktree).catch(() => holdings)
    const [pid] = cwds.find(([, cwd]) => isUnder(path, cwd)) ?? []
    if (pid && !holdings.kept) holdings = { ...holdings, kept: { code: 'keptProcess', params: { pid: `${pid}` } } }
    return {
      worktree,
      found: { path, repo: worktree?.root ?? null, purpose, runId: worktree?.runId ?? null, ...holdings },
    }
  }

  async function hasTerminal({ path, gitDir, runId }: Worktree): Promise<boolean> {
    const records = (await readRecords(join(privateDir, 'terminals'))).filter(({ cwd }) => isUnder(path, cwd))
    const age = Date.now() - (entryAt(join(gitDir, 'index'))?.mtimeMs ?? 0)
    return records.length > 0 ? records.some(({ ended }) => !ended) : !runId && age < LAUNCH_MS
  }

  return {
    async list() {
      const [paths, listed] = [await folders(), [] as DiskWorktree[]]
      async function work() {
        for (let path = paths.pop(); path; path = paths.pop()) {
          const [{ found }, bytes] = await Promise.all([examine(path), sizeWithSandbox(context, path)])
          if (entryAt(path)) listed.push({ ...found, bytes })
        }
      }
      await Promise.all(Array.from({ length: AT_ONCE }, work))
      // Terminal sessions are private to the owner, so a team's hub is not told of their branches.
      const ofTerminals = remote ? [] : await readBranches(privateDir)
      return { worktrees: listed, branches: await unpushedBranches(context, ofTerminals) }
    },

    clean: ({ path, runId }: Pick<DiskWorktree, 'path' | 'runId'>) =>
      context.locks(`clean ${path}`, async (): Promise<Problem | null> => {
        if (!(await folders()).includes(path)) return entryAt(path) ? { code: 'keptUnchecked' } : null
        const { worktree, found } = await examine(path)
        if (found.kept || !worktree) return found.kept
        if (found.runId !== runId || (await hasTerminal(worktree))) return { code: 'keptInUse' }
        if (runId) return (await tasks.remove(path, runId)) ? null : { code: 'keptUnchecked' }
        await discardWorktree(context, worktree)
        return null
      }),
  }
}
