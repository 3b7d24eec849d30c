import { readdir, realpath } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import type { Problem } from '../../protocol/problem.ts'
import type { DiskWorktree } from '../../protocol/storage.ts'
import type { HostOptions } from '../options.ts'
import { entryAt, isUnder } from '../os/paths.ts'
import { runProgram, withSystemPath } from '../os/program.ts'
import { readBranches } from '../terminals/branches.ts'
import { readRecords } from '../terminals/record.ts'
import type { Tree } from '../worktrees/records.ts'
import { discardTree } from '../worktrees/tree.ts'
import type { Worktrees } from '../worktrees/worktrees.ts'
import { unpushedBranches } from './branches.ts'
import { type Holdings, holdingsOf, nothingBut } from './holdings.ts'
import { terminalTree } from './terminal-tree.ts'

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
export async function openDisk({ worktreesDir, privateDir, remote }: HostOptions, worktrees: Worktrees) {
  const { context } = worktrees
  const dir = await realpath(worktreesDir).catch(() => worktreesDir)
  const terminalsDir = join(dir, 'terminals')
  const folders = async () => [
    ...(await foldersIn(dir)).filter((path) => path !== terminalsDir),
    ...(await foldersIn(terminalsDir)),
  ]

  async function sizeOf(path: string): Promise<number | null> {
    const how = { cwd: '/', env: withSystemPath(context.env), signal: context.signal }
    const kilobytes = Number.parseInt((await runProgram('du', ['-sk', path], how)).stdout.toString(), 10)
    return Number.isNaN(kilobytes) ? null : kilobytes * 1024
  }

  async function examine(path: string) {
    const isTerminals = dirname(path) === terminalsDir
    const tree = isTerminals
      ? await terminalTree(context, path).catch(() => undefined)
      : context.records.trees.peek(path)
    const purpose: DiskWorktree['purpose'] = isTerminals ? 'terminal' : !tree ? 'unknown' : tree.runId ? 'run' : 'spare'
    let holdings: Holdings = nothingBut(purpose === 'spare' ? 'keptSpare' : 'keptUnchecked')
    if (tree && purpose !== 'spare') holdings = await holdingsOf(context, tree).catch(() => holdings)
    return { tree, found: { path, repo: tree?.root ?? null, purpose, runId: tree?.runId ?? null, ...holdings } }
  }

  async function hasTerminal({ path, gitDir, runId }: Tree): Promise<boolean> {
    const records = (await readRecords(join(privateDir, 'terminals'))).filter(({ cwd }) => isUnder(path, cwd))
    const age = Date.now() - (entryAt(join(gitDir, 'index'))?.mtimeMs ?? 0)
    return records.length > 0 ? records.some(({ ended }) => !ended) : !runId && age < LAUNCH_MS
  }

  return {
    async list() {
      const [paths, listed] = [await folders(), [] as DiskWorktree[]]
      async function work() {
        for (let path = paths.pop(); path; path = paths.pop()) {
          const [{ found }, bytes] = await Promise.all([examine(path), sizeOf(path)])
          if (entryAt(path)) listed.push({ ...found, bytes })
        }
      }
      await Promise.all(Array.from({ length: AT_ONCE }, work))
      // Terminal sessions are the owner's own, and no business of a hub that the machine has joined.
      const ofTerminals = remote ? [] : await readBranches(privateDir)
      return { worktrees: listed, branches: await unpushedBranches(context, ofTerminals) }
    },

    clean: ({ path, runId }: Pick<DiskWorktree, 'path' | 'runId'>) =>
      context.turns(`clean ${path}`, async (): Promise<Problem | null> => {
        if (!(await folders()).includes(path)) return entryAt(path) ? { code: 'keptUnchecked' } : null
        const { tree, found } = await examine(path)
        if (found.kept || !tree) return found.kept
        if (found.runId !== runId || (await hasTerminal(tree))) return { code: 'keptInUse' }
        if (runId) return (await worktrees.remove(path)) ? null : { code: 'keptUnchecked' }
        await discardTree(context, tree)
        return null
      }),
  }
}
