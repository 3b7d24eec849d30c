import { chmodSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { project } from '../../../test/support/project.ts'
import { writeFiles } from '../../../test/support/scratch.ts'

const task = { taskId: 'task' }
const pushedFiles = (p, branch) => p.remoteGit('ls-tree', '--name-only', branch).split('\n').slice(1)

test('a thread continues with what people pushed before and during its run', async () => {
  const p = project()
  p.git('config', 'merge.ff', 'only')
  p.git('config', 'pull.twohead', 'ours')
  const { branch } = await p.run({ a: 'a' }, task)
  p.pushElsewhere(branch, { b: 'b' })
  const second = await p.start(task)
  expect([second.branch, second.continued, second.read('b')]).toEqual([branch, true, 'b'])
  second.write({ c: 'c' })
  p.pushElsewhere(branch, { d: 'd' })
  expect((await second.save()).stat.files).toBe(1)
  await second.remove()
  expect((await second.publish()).state).toBe('pushed')
  expect(pushedFiles(p, branch)).toEqual(['a', 'b', 'c', 'd'])
  expect((await p.start(task)).commit).toBe(p.remoteGit('rev-parse', branch))
})

test('unpushed work is merged with what people pushed', async () => {
  const p = project()
  const { branch } = await p.run({ a: 'a' }, task)
  const stopped = await p.start(task)
  stopped.write({ b: 'b' })
  await stopped.save()
  p.pushElsewhere(branch, { c: 'c' })
  await p.run({ d: 'd' }, task)
  expect(pushedFiles(p, branch)).toEqual(['a', 'b', 'c', 'd'])
})

test('a conflict is reported with both sides kept, and the agent can resolve it', async () => {
  const p = project()
  const { branch } = await p.run({ a: 'first' }, task)
  const second = await p.start(task)
  second.write({ a: 'ours' })
  const theirs = p.pushElsewhere(branch, { a: 'theirs' })
  await second.save()
  expect(await second.publish()).toMatchObject({
    state: 'local',
    problem: { code: 'mergeConflict', params: { files: 'a' } },
  })
  expect([p.remoteGit('rev-parse', branch), p.git('show', `${branch}:a`)]).toEqual([theirs, 'ours'])

  const third = await p.start(task)
  expect(third.warning.code).toBe('mergeConflict')
  expect(() => third.git('merge', `origin/${branch}`)).toThrow()
  third.write({ a: 'both' })
  await third.save()
  expect((await third.publish()).state).toBe('pushed')
  expect(p.remoteGit('show', `${branch}:a`)).toBe('both')
})

test('an agent that amends a pushed commit causes no forced push', async () => {
  const p = project()
  const first = await p.run({ a: 'first' }, task)
  const second = await p.start(task)
  second.write({ a: 'amended' })
  second.git('commit', '-qa', '--amend', '--no-edit')
  await second.save()
  await second.publish()
  expect(p.remoteGit('show', `${first.branch}:a`)).toBe('amended')
  expect(p.remoteGit('rev-list', first.branch)).toContain(first.publication.commit)
})

test('commits that a person dropped from the branch do not come back', async () => {
  const p = project()
  const { branch } = await p.run({ dropped: 'x' }, task)
  p.remoteGit('update-ref', `refs/heads/${branch}`, p.pushElsewhere('rewritten', { kept: 'x' }, 'main'))
  await p.run({ more: 'x' }, task)
  expect(pushedFiles(p, branch)).toEqual(['kept', 'more'])
})

test('a branch that the person has checked out is not moved, and their own commits are not pushed', async () => {
  const p = project()
  const { branch } = await p.run({ a: 'a' }, task)
  p.git('checkout', '-q', branch)
  writeFiles(p.root, { private: 'x' })
  p.git('add', '-A')
  p.git('commit', '-qm', 'Not yet')
  const before = [p.git('rev-parse', 'HEAD'), p.checkout()]
  const second = await p.run({ b: 'b' }, task)
  expect(second.publication).toMatchObject({ state: 'pushed', branch })
  expect(pushedFiles(p, branch)).toEqual(['a', 'b'])
  expect([p.git('rev-parse', 'HEAD'), p.checkout()]).toEqual(before)
})

test('a branch of the same name that the person makes during the run is not moved or deleted', async () => {
  const p = project()
  for (const files of [{ a: 'a' }, {}]) {
    const run = await p.start()
    p.git('checkout', '-qB', run.branch, 'main')
    run.write(files)
    const { branch } = await run.save()
    expect([p.git('rev-parse', 'HEAD'), p.git('status', '--porcelain')]).toEqual([run.commit, ''])
    expect(branch && p.git('show', `${branch}:a`)).toBe(files.a ?? null)
  }
})

test.each([
  ['merged', (p, branch) => p.remoteGit('update-ref', 'refs/heads/main', branch)],
  ['deleted', (p, branch) => p.remoteGit('branch', '-D', branch)],
])('without a forge, a thread whose branch was %s gets a new one', async (_, end) => {
  const p = project()
  const { branch } = await p.run({ a: 'a' }, task)
  end(p, branch)
  expect(await p.run({ b: 'b' }, task)).toMatchObject({ continued: false, branch: `${branch}-2` })
})

test.each(['claude/raise-limit', 'claude'])("someone else's new branch %s is left alone", async (name) => {
  const p = project()
  const run = await p.start()
  run.write({ a: 'a' })
  const theirs = p.pushElsewhere(name, { b: 'b' }, 'main')
  await run.save()
  const { branch } = await run.publish()
  expect([pushedFiles(p, branch), p.remoteGit('rev-parse', name)]).toEqual([['a'], theirs])
})

test('after a refused push, publishing sends all that the task has saved', async () => {
  const p = project()
  const hook = join(p.origin, 'hooks/pre-receive')
  writeFiles('/', { [hook]: '#!/bin/sh\necho Not on Fridays; exit 1\n' })
  chmodSync(hook, 0o755)
  const first = await p.run({ a: 'a' }, task)
  expect(first.publication.problem).toMatchObject({ code: 'pushRefused', detail: expect.stringContaining('Fridays') })
  const stopped = await p.start(task)
  stopped.write({ b: 'b' })
  await stopped.save()
  chmodSync(hook, 0o644)
  await first.publish()
  expect(pushedFiles(p, first.branch)).toEqual(['a', 'b'])
})

test('nothing is pushed to a remote that is still empty', async () => {
  const p = project()
  p.remoteGit('update-ref', '-d', 'refs/heads/main')
  expect((await p.run({ a: 'a' })).publication).toMatchObject({ state: 'local', problem: { code: 'baseNotPushed' } })
})

test('a rebase of a pushed branch goes out as a merge of the base, with no commit twice', async () => {
  const p = project()
  const first = await p.run({ a: 'a' }, { taskId: 'task' })
  p.pushElsewhere('main', { other: 'x' })
  const second = await p.start({ taskId: 'task' })
  second.git('rebase', 'origin/main')
  second.write({ b: 'b' })
  expect((await second.save('More')).notes).toMatchObject([{ code: 'baseMergedInstead' }])
  await second.publish()
  const third = await p.start({ taskId: 'task' })
  const subjects = ['More', `Merge branch 'main' into ${first.branch}`, 'Raise the limit'].join('\n')
  expect(p.remoteGit('log', '--format=%s', `main..${first.branch}`)).toBe(subjects)
  expect([third.git('log', '--format=%s', 'origin/main..'), p.branches()]).toEqual([subjects, [first.branch, 'main']])
})
