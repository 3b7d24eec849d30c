import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { project } from '../../../test/support/project.ts'
import { writeFiles } from '../../../test/support/scratch.ts'
import { sandboxesIn } from '../sandbox/confinement.ts'
import { makeFolders } from '../sandbox/folders.ts'
import { budgetOf, keepToBudget } from './budget.ts'

const MEGABYTE = 'x'.repeat(1e6)

async function saved(p, files = {}) {
  const run = await p.start()
  run.write({ a: 'a', 'node_modules/big': MEGABYTE, ...files })
  await run.save()
  return run
}

test('over the budget, what can be rebuilt goes, the longest idle first, and the task goes on', async () => {
  const p = project({ files: { '.gitignore': 'node_modules\n*.csv\n' } })
  const working = await p.start()
  const [report, resident, old, recent] = [
    await saved(p, { 'report.csv': 'r' }),
    await saved(p),
    await saved(p),
    await saved(p),
  ]
  const sweep = (budget) =>
    keepToBudget(p.tasks.context, { budget, isInUse: (path) => path === resident.worktree, remove: p.tasks.remove })
  expect(await sweep(1e9)).toEqual([])
  expect(await sweep(4e6)).toEqual([old.worktree])
  expect(await sweep(0)).toEqual([recent.worktree])
  expect([working, report, resident].map(({ worktree }) => existsSync(worktree))).toEqual([true, true, true])
  expect((await p.start({ taskId: old.taskId })).read('a')).toBe('a')
})

test('the disk is checked after a run, the hub hears what went, and a store goes after its last worktree', async () => {
  const removed = []
  const p = project({
    variables: { THORP_DISK_GB: '0' },
    limits: { budgetDelayMs: 0, onRemoved: async (paths) => removed.push(...paths) },
  })
  const run = await saved(p)
  await expect.poll(() => removed).toEqual([run.worktree])
  await expect.poll(async () => [await run.save(), readdirSync(join(p.dir, 'worktrees/.stores'))][1]).toEqual([])
})

test("a sandbox's caches and temporary files count, and go with a task's end even if its worktree is kept", async () => {
  const p = project({ files: { '.gitignore': 'node_modules\n*.csv\n' } })
  const { context, remove } = p.tasks
  const runs = [await saved(p, { 'report.csv': 'r' }), await saved(p), await saved(p)]
  const [ofReport, ofOld, ofRecent] = runs.map(({ worktree }) => {
    const folders = Object.values(makeFolders(sandboxesIn(context.privateDir), worktree))
    for (const folder of folders) writeFiles(folder, { big: MEGABYTE })
    return () => folders.filter(existsSync).length
  })
  expect(await keepToBudget(context, { budget: 5.5e6, isInUse: () => false, remove })).toEqual([runs[1].worktree])
  await expect.poll(ofOld).toBe(0)
  expect([ofReport(), runs[0].read('report.csv'), ofRecent()]).toEqual([0, 'r', 2])
  expect(await runs[2].remove()).toBe(true)
  await expect.poll(ofRecent).toBe(0)
})

test('a budget that is no number is refused', () => {
  expect([budgetOf({}), budgetOf({ THORP_DISK_GB: ' １.5 ' })]).toEqual([20e9, 1.5e9])
  expect(() => budgetOf({ THORP_DISK_GB: 'lots' })).toThrow('THORP_DISK_GB')
})
