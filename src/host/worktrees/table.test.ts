import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { problemOf, project } from '../../../test/support/project.ts'

const recordsOf = (p) => p.tasks.context.records

test('records that cannot be read fail only the task that they are about, and are left as they are', async () => {
  const p = project()
  const hurt = await p.start()
  hurt.write({ work: 'unsaved' })
  const { worktrees, runs, tasks, changes, names } = recordsOf(p)
  const damage = [
    [worktrees.fileOf(hurt.worktree), ''],
    [worktrees.fileOf('/newer'), '{"version":3,"record":{"role":"scrap"}}'],
    [changes.fileOf(runs.get(hurt.runId).changeId), '\0'.repeat(300)],
    [runs.fileOf(hurt.runId), '{"version":1,"rec'],
    [tasks.fileOf(hurt.runId), 'null'],
    [names.fileOf(`${hurt.root}/.git\0${hurt.branch}`), '{"version":1}'],
  ]
  for (const [file, content] of damage) writeFileSync(file, content)
  await p.restart()

  const other = await p.run({ file: 'x' })
  expect(p.remoteGit('show', `${other.publication.branch}:file`)).toBe('x')
  expect(await problemOf(hurt.save())).toEqual({ code: 'recordUnreadable', params: { file: runs.fileOf(hurt.runId) } })
  expect(hurt.read('work')).toBe('unsaved')
  for (const [file, content] of damage) expect(readFileSync(file, 'utf8')).toBe(content)
})

test('a spare whose record is empty is replaced', async () => {
  const p = project()
  const spare = await p.tasks.warm(p.source)
  writeFileSync(recordsOf(p).worktrees.fileOf(spare.worktree), '')
  expect((await p.start()).worktree).not.toBe(spare.worktree)
  // Nothing says that it holds no work.
  expect(existsSync(spare.worktree)).toBe(true)
})

test('a change of git settings during a run stays suspect when its worktree’s record is lost', async () => {
  const p = project()
  const run = await p.start()
  p.git('config', 'core.sshCommand', 'true')
  writeFileSync(recordsOf(p).worktrees.fileOf(run.worktree), '')
  expect(await problemOf(p.start())).toMatchObject({ code: 'configChanged' })
})
