import { afterAll, beforeAll, expect, test } from 'vitest'
import { startGitlab } from '../../../test/support/gitlab.ts'
import { problemOf, project } from '../../../test/support/project.ts'

let server
let count = 0
beforeAll(async () => {
  server = await startGitlab()
})
afterAll(() => server.close())

const task = { taskId: 'task' }
const after = ({ publication: { branch, pullRequest } }) => ({
  ...task,
  remoteWork: { branch, pullRequest, baseBranch: 'main' },
})

/** Two machines, each with a checkout and records of its own. */
async function machines() {
  const name = `repo-${++count}`
  const hosting = { remote: await server.createRepo(name), signIn: server.signIn }
  return { name, one: project(hosting), two: project({ ...hosting, cloned: true }) }
}

const filesOf = (p, { publication }) => p.git('ls-tree', '--name-only', publication.commit).split('\n').slice(1)

test('work goes to another machine and back, on one branch and pull request, with what was left unpushed', async () => {
  const { name, one, two } = await machines()
  const first = await one.run({ a: 'a' }, task)
  const stopped = await one.start(task)
  stopped.write({ unpushed: 'x' })
  await stopped.save()
  const second = await two.run({ b: 'b' }, { ...after(first), handle: 'codex' })
  const third = await one.run({ c: 'c' }, after(second))
  const { branch, pullRequest } = first.publication
  for (const run of [second, third]) {
    expect(run).toMatchObject({ continued: true, warning: null, publication: { state: 'opened', branch, pullRequest } })
  }
  expect(filesOf(one, third)).toEqual(['a', 'b', 'c', 'unpushed'])
  expect(await server.listPulls(name)).toHaveLength(1)
})

test('a machine with an older line of the task goes on with the newer one, until that is merged too', async () => {
  const { name, one, two } = await machines()
  const first = await one.run({ a: 'a' }, task)
  await server.mergePull(name, 1)
  const second = await two.run({ b: 'b' }, { ...after(first), handle: 'codex' })
  expect(second).toMatchObject({ continued: false, warning: null, publication: { pullRequest: { number: 2 } } })
  const third = await one.run({ c: 'c' }, after(second))
  expect(third.publication).toMatchObject({ branch: second.branch, pullRequest: { number: 2 } })
  expect(filesOf(one, third)).toEqual(['a', 'b', 'c'])

  await server.mergePull(name, 2)
  const stopped = await two.start(after(third))
  stopped.write({ d: 'd' })
  await stopped.save()
  expect((await two.start(after(third))).read('d')).toBe('d')
})

test("the person's own local branch of that name is not moved", async () => {
  const one = project()
  const two = project({ remote: one.origin, cloned: true })
  const first = await one.run({ a: 'a' }, task)
  two.git('branch', first.branch, 'main')
  const second = await two.run({ b: 'b' }, after(first))
  expect(second.publication).toMatchObject({ state: 'pushed', branch: first.branch })
  expect(two.git('rev-parse', first.branch)).toBe(two.git('rev-parse', 'main'))
})

test("a base, a default branch, a bad name or another pull request's branch is refused", async () => {
  const { one, two } = await machines()
  const { remoteWork } = after(await one.run({ a: 'a' }, task))
  one.pushElsewhere('release', { r: 'r' }, 'main')
  const names = ['main', 'MAIN', 'HEAD', '', '--force', 'a..b', 'a:main', 'a b', '*', 'refs/heads/main', 'a\0b']
  for (const change of [
    ...names.map((branch) => ({ branch, pullRequest: null })),
    { branch: 'main', baseBranch: 'release', pullRequest: null },
    { branch: 'release', baseBranch: 'release', pullRequest: null },
    { baseBranch: '-x' },
    { branch: 'release' },
  ]) {
    const problem = await problemOf(two.start({ ...task, remoteWork: { ...remoteWork, ...change } }))
    expect([change, problem?.code]).toEqual([change, 'handedBranchRefused'])
  }
  expect(two.branches()).toEqual(['main'])
})

test('a branch that the remote lacks is named in a warning', async () => {
  const run = await project().start({
    ...task,
    remoteWork: { branch: 'claude/gone', baseBranch: 'main', pullRequest: null },
  })
  expect(run).toMatchObject({ continued: false, warning: { code: 'handedBranchMissing' } })
})
