import { existsSync, renameSync } from 'node:fs'
import { afterAll, beforeAll, expect, test, vi } from 'vitest'
import { startGitlab } from '../../../test/support/gitlab.ts'
import { problemOf, project } from '../../../test/support/project.ts'
import { ProblemError } from '../../protocol/problem.ts'

let server
let count = 0
beforeAll(async () => {
  server = await startGitlab()
})
afterAll(() => server.close())

const task = { taskId: 'task' }

/** A run whose pull request is open, and whose worktree is still there. */
async function opened() {
  const name = `repo-${++count}`
  const p = project({ remote: await server.createRepo(name), signIn: server.signIn })
  const run = await p.start(task)
  run.write({ a: 'a' })
  await run.save()
  await run.publish()
  return {
    p,
    run,
    merge: () => server.mergePull(name, 1),
    close: () => server.closePull(name, 1),
    cleanUp: (held = []) => p.tasks.commands.cleanUpPull({ ...task, number: 1, held }),
    left: () => ({
      worktree: existsSync(run.worktree),
      local: p.branches().includes(run.branch),
      remote: p.git('ls-remote', 'origin', run.branch) !== '',
    }),
  }
}

test('a worktree that a session is in stays with its branch, until the session has left', async () => {
  const { run, merge, cleanUp, left } = await opened()
  await merge()
  expect(await cleanUp([run.worktree])).toEqual({ removed: [], waiting: true })
  expect(left()).toEqual({ worktree: true, local: true, remote: false })
  expect(await cleanUp()).toEqual({ removed: [run.worktree], waiting: false })
  expect(left()).toEqual({ worktree: false, local: false, remote: false })
})

test('after a close the remote branch stays, as the one copy of the work', async () => {
  const { close, cleanUp, left } = await opened()
  await close()
  await cleanUp()
  expect(left()).toEqual({ worktree: false, local: false, remote: true })
})

test('after a close with the remote branch deleted, the local one stays', async () => {
  const { p, run, close, cleanUp, left } = await opened()
  await close()
  p.git('push', '-q', 'origin', `:${run.branch}`)
  await cleanUp()
  expect(left()).toEqual({ worktree: false, local: true, remote: false })
})

test('unsaved files keep their worktree, and commits pushed after the merge their remote branch', async () => {
  const { p, run, merge, cleanUp, left } = await opened()
  await merge()
  run.write({ notes: 'unsaved' })
  p.pushElsewhere(run.branch, { late: 'x' })
  await cleanUp()
  expect(left()).toEqual({ worktree: true, local: true, remote: true })
})

test.each([
  [
    'has work that was never pushed',
    async (p) => {
      const stopped = await p.start(task)
      stopped.write({ b: 'b' })
      await stopped.save()
    },
  ],
  ['is checked out', (p, run) => p.git('checkout', '-q', run.branch)],
])('a local branch that %s stays', async (_, act) => {
  const { p, run, merge, cleanUp, left } = await opened()
  await act(p, run)
  await merge()
  await cleanUp()
  expect(left()).toEqual({ worktree: false, local: true, remote: false })
})

test('work for a squashed branch waits while the forge is down, and then gets a new pull request', async () => {
  const { p, run, merge } = await opened()
  const { forges } = p.tasks.context
  const squashed = p.git('ls-remote', 'origin', run.branch)
  await merge()
  // What was merged is on no branch but its own, as after a squash.
  p.git('push', '-qf', 'origin', 'main')
  p.pushElsewhere('main', { a: 'a' })
  const down = vi.spyOn(forges, 'open').mockRejectedValue(new ProblemError('forgeUnreachable'))
  const next = await p.run({ b: 'b' }, task)
  expect(next.publication).toMatchObject({ state: 'local', problem: { code: 'forgeUnreachable' } })
  down.mockRestore()
  expect(await next.publish()).toMatchObject({ state: 'opened', pullRequest: { number: 2 } })
  expect(p.git('ls-remote', 'origin', `refs/heads/${run.branch}`)).toBe(squashed)
})

test("a task's pull request is the only one that a hub can name", async () => {
  const { p } = await opened()
  const other = await p.run({ b: 'b' })
  const order = { ...task, number: other.pull.number, commit: other.publication.commit }
  expect((await problemOf(p.tasks.commands.merge(order))).code).toBe('noSuchPullRequest')
})

test('a pull request goes on after its repository was moved, also in the middle of a run', async () => {
  const { p, run } = await opened()
  const second = await p.start(task)
  const source = { folder: `${p.root}-moved`, setupCommand: null }
  renameSync(p.root, source.folder)
  second.write({ b: 'b' })
  second.git('add', 'b')
  second.git('commit', '-qm', 'Add b')
  const pull = { ...task, number: 1 }
  for (const ask of [second.save, () => p.tasks.commands.pullRequest(pull)]) {
    expect(await problemOf(ask())).toEqual({ code: 'repositoryMoved', params: { folder: p.root } })
  }

  const stranger = { folder: project({ files: { other: 'x' } }).root, setupCommand: null }
  expect([await p.tasks.move(stranger, ['task']), await p.tasks.move(source, ['task', 'unknown'])]).toEqual([
    [],
    ['task'],
  ])
  expect((await p.tasks.commands.pullRequest(pull)).state).toBe('open')
  const third = await p.run({ c: 'c' }, { ...task, source })
  expect(third).toMatchObject({
    worktree: run.worktree,
    branch: run.branch,
    publication: { state: 'opened', stat: { files: 3 }, pullRequest: { number: 1 } },
  })
})
