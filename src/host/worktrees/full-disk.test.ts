import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { problemOf, project } from '../../../test/support/project.ts'
import { NO_SMALL_DISK, smallDisk } from '../../../test/support/small-disk.ts'
import { toProblem } from '../../protocol/problem.ts'
import { replaceFile } from '../../system/replace-file.ts'

const BLOCK = 4096

/** Tries a job with a block more each time, so that each of its writes is the one that fails. */
async function withMoreAndMoreRoom(disk, job, afterFailure) {
  for (let blocks = 0; ; blocks++) {
    disk.fill(blocks * BLOCK)
    const [result] = await Promise.allSettled([job()])
    if (result.status === 'rejected') {
      const problem = toProblem(result.reason)
      expect(problem, problem.detail).toMatchObject({ code: 'diskFull' })
      afterFailure()
    }
    disk.free()
    if (result.status === 'fulfilled') return blocks > 0 ? result.value : expect.unreachable('The disk was not full')
  }
}

function projectOnSmallDisk(skip, files) {
  const disk = smallDisk(2)
  skip(!disk.mounted, NO_SMALL_DISK)
  return { disk, p: project({ place: { dir: disk.dir, remove() {} }, remote: '', files }) }
}

test('a checkout that does not fit names the full disk, and leaves no branch or folder', async ({ skip }) => {
  const { disk, p } = projectOnSmallDisk(skip, { big: 'x'.repeat(100 * BLOCK) })
  disk.fill(50 * BLOCK)
  expect((await problemOf(p.start())).code).toBe('diskFull')
  await expect.poll(p.folders).toEqual([])
  expect([p.branches(), p.git('worktree', 'list').split('\n').length]).toEqual([['main'], 1])
})

test('wherever the disk fills, that is the cause given, no branch is left over and no work is lost', async ({
  skip,
}) => {
  const { disk, p } = projectOnSmallDisk(skip, { a: 'a' })
  const run = await withMoreAndMoreRoom(
    disk,
    () => p.start(),
    () => expect(p.branches()).toEqual(['main']),
  )

  run.write({ work: 'w' })
  await withMoreAndMoreRoom(
    disk,
    () => run.save(),
    () => expect(run.read('work')).toBe('w'),
  )
  expect(p.git('show', `${run.branch}:work`)).toBe('w')
  expect(await run.remove()).toBe(true)
})

test('a record that only half fits leaves the old one whole', ({ skip }) => {
  const disk = smallDisk(1)
  skip(!disk.mounted, NO_SMALL_DISK)
  const file = join(disk.dir, 'record.json')
  replaceFile(file, 'old')
  disk.fill(BLOCK)
  expect(() => replaceFile(file, 'x'.repeat(2 * BLOCK))).toThrow('ENOSPC')
  expect([readFileSync(file, 'utf8'), readdirSync(disk.dir).sort()]).toEqual(['old', ['filler', 'record.json']])
})
