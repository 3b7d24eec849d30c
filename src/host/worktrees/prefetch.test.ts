import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { problemOf, project } from '../../../test/support/project.ts'

const task = { taskId: 'task' }

test.each([
  ['of the same name', 'claude/task'],
  ['where its folder would be', 'claude'],
])('a branch %s that is made after the warm-up is left alone', async (_, name) => {
  const p = project()
  await p.tasks.warm(p.source)
  p.git('branch', name)
  const before = p.git('rev-parse', name)
  const run = await p.run({ a: 'a' })
  expect([run.branch === name, run.publication.state, p.git('rev-parse', name)]).toEqual([false, 'pushed', before])
})

test('with no remote, a commit made after the warm-up is the base', async () => {
  const p = project({ remote: '' })
  await p.tasks.warm(p.source)
  p.git('commit', '-qm', 'Later', '--allow-empty')
  expect((await p.start()).commit).toBe(p.git('rev-parse', 'HEAD'))
})

test.each([
  ['the configuration', (p) => p.git('config', 'core.sshCommand', 'true')],
  ['a file that it includes', (p) => writeFileSync(join(p.dir, 'more'), '[core]\nsshCommand = true\n')],
])('what an agent writes to %s after the warm-up stops the next run', async (what, change) => {
  const p = project()
  if (what.includes('includes')) p.git('config', 'include.path', join(p.dir, 'more'))
  await p.start()
  await p.tasks.warm(p.source)
  change(p)
  expect(await problemOf(p.start())).toMatchObject({ code: 'configChanged' })
})

/** A pushed task whose remote counts the calls that it gets. */
async function pushed() {
  const p = project()
  const log = join(p.dir, 'calls')
  p.git('config', 'remote.origin.uploadpack', `echo >> ${log}; git upload-pack`)
  const first = await p.run({ a: 'a' }, task)
  rmSync(log)
  return { p, first, calls: () => readFileSync(log, 'utf8').length }
}

test('a follow-up that was typed has what people pushed, and does not ask the remote again', async () => {
  const { p, first, calls } = await pushed()
  expect(await p.tasks.warmTask(p.source, 'task')).toBe(true)
  const second = await p.start(task)
  expect([second.commit, calls()]).toEqual([first.publication.commit, 1])
  await second.save()

  const theirs = p.pushElsewhere(first.branch, { b: 'b' })
  await p.tasks.warmTask(p.source, 'task')
  expect((await p.start(task)).commit).toBe(theirs)
})

test('a look ahead from before a run has pushed is not used after it', async () => {
  const { p, first } = await pushed()
  const second = await p.start(task)
  await p.tasks.warmTask(p.source, 'task')
  second.write({ b: 'b' })
  await second.save()
  const { commit } = await second.publish()
  await second.remove()
  expect(await p.start(task)).toMatchObject({ branch: first.branch, commit })
})
