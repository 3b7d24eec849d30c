import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, symlinkSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { scratch, writeFiles } from '../../../test/support/scratch.ts'
import { ProblemError } from '../../protocol/problem.ts'
import { fetchAttachments } from './attachments.ts'

const file = (id, name) => ({ id, name, size: id.length, type: 'application/octet-stream' })

test('attachments keep their paths, are fetched once, go with their message, and follow no link', async () => {
  const { dir, remove } = scratch()
  onTestFinished(remove)
  const [cwd, outside] = [join(dir, 'worktree'), join(dir, 'outside')]
  mkdirSync(cwd)
  writeFiles(outside, { kept: 'kept' })
  const fetched = []
  const readFile = async ({ fileId, piece }) => (piece === 0 ? fetched.push(fileId) && btoa(fileId) : null)
  const fetch = (...attachments) => fetchAttachments({ readFile }, 'run', attachments, { worktree: cwd, cwd })

  const [one, two] = [file('one', '../CLAUDE.md'), file('two', '../CLAUDE.md')]
  const [first, second] = await fetch(one, two)
  expect([await fetch(two), fetched.toSorted()]).toEqual([[second], ['one', 'two']])
  expect(() => readFileSync(first)).toThrow('ENOENT')

  for (const [link, target] of [
    [second, join(outside, 'kept')],
    [dirname(second), outside],
  ]) {
    rmSync(link, { recursive: true })
    symlinkSync(target, link)
    await fetch(two)
    expect(readFileSync(second, 'utf8')).toBe('two')
  }
  expect([readdirSync(outside), readFileSync(join(outside, 'kept'), 'utf8')]).toEqual([['kept'], 'kept'])
})

test.runIf(process.platform === 'linux')(
  'a folder that becomes a link meanwhile leads nothing out of the worktree',
  async () => {
    const { dir, remove } = scratch()
    onTestFinished(remove)
    const [worktree, outside] = [join(dir, 'worktree'), join(dir, 'outside')]
    writeFiles(dir, { 'worktree/app/a': '', 'outside/.thorp-attachments-task/3-one': 'kept' })
    const cwd = join(worktree, 'app')
    async function readFile() {
      renameSync(cwd, `${cwd}-moved`)
      symlinkSync(outside, cwd)
      throw new ProblemError('noSuchFile')
    }
    const fetch = () => fetchAttachments({ readFile }, 'run', [file('3', 'one')], { worktree, cwd })
    await fetch()
    await expect(fetch()).rejects.toThrow()
    expect(readFileSync(join(outside, '.thorp-attachments-task/3-one'), 'utf8')).toBe('kept')
  },
)
