import { existsSync } from 'node:fs'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { startGitlab } from '../../../test/support/gitlab.ts'
import { project } from '../../../test/support/project.ts'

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
    cleanUp: (held = []) => p.worktrees.pulls.cleanUpPull({ runId: run.runId, held }),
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
