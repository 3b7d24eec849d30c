import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest'
import { giteaMissing, startGitea } from '../../../test/support/gitea.ts'
import { WORKFLOW } from '../../../test/support/gitea-runner.ts'
import { startGithub } from '../../../test/support/github.ts'
import { startGitlab } from '../../../test/support/gitlab.ts'
import { problemOf, project } from '../../../test/support/project.ts'
import { drivers } from './drivers.ts'

const STARTS = { github: startGithub, gitlab: startGitlab, gitea: () => startGitea({ actions: true }) }

describe.each(Object.keys(drivers))('%s', (kind) => {
  const missing = kind === 'gitea' ? giteaMissing : ''
  let server
  let count = 0
  beforeAll(async () => {
    if (!missing) server = await STARTS[kind]()
  })
  beforeEach(({ skip }) => skip(Boolean(missing), missing))
  afterAll(() => server?.close())

  async function opened(files, options = {}) {
    const name = `repo-${++count}`
    const p = project({ remote: await server.createRepo(name), signIn: server.signIn, ...options })
    const { pull, publication, branch } = await p.run(files, { taskId: 'task' })
    const { commands } = p.tasks
    return { p, name, pull, branch, commands, commit: publication.commit, look: () => commands.lookAtPull(pull) }
  }

  test("a look has the end of a failed job's log, and the plain comments", async () => {
    const { name, commit, look } = await opened({ a: 'a' }, { files: WORKFLOW })
    const passed = Array.from({ length: 500 }, (_, n) => `ok ${n}`)
    await server.failJob(name, commit, { name: 'unit', output: [...passed, '\u001b[31mExpected 5, got 3\u001b[0m'] })
    await server.addComment(name, 1, { by: 'tester', text: 'Is this urgent?' })
    const failed = async () => (await look()).checks.find(({ state }) => state === 'failed')
    await expect
      .poll(failed)
      .toMatchObject({ log: expect.stringMatching(/^ok 3\d\d\n.*ok 499\nExpected 5, got 3\n[^\n]+$/s) })
    expect(await look()).toMatchObject({
      reviews: [{ author: 'tester', standing: 'self', text: 'Is this urgent?', plain: true }],
      gap: null,
    })
  })

  test('a clean update merges the base, and a conflict is named with its files', async () => {
    const { p, pull, commit, commands, look } = await opened({ 'é.txt': 'ours' })
    const base = p.pushElsewhere('main', { other: 'x' })
    const updated = (await commands.updateBranch(pull)).commit
    expect(p.git('log', '-1', '--format=%P', updated)).toBe(`${commit} ${base}`)
    p.pushElsewhere('main', { 'é.txt': 'theirs' })
    await expect.poll(look).toMatchObject({ head: updated, mergeability: 'conflict', conflicts: ['é.txt'] })
    const named = { code: 'pullConflicts', params: { base: 'main', files: 'é.txt' } }
    expect(await problemOf(commands.updateBranch(pull))).toMatchObject(named)
    expect(await problemOf(commands.merge({ ...pull, commit: updated }))).toMatchObject(named)
  })

  test('work that waited out a squash merge is proposed without the merged commits', async () => {
    const { p, name } = await opened({ a: 'one\n' })
    const second = await p.start({ taskId: 'task' })
    second.write({ a: 'two\n' })
    await server.mergePull(name, 1)
    await second.save('Second')
    const { branch, ...published } = await second.publish()
    expect(published).toMatchObject({ problem: null, pullRequest: { number: 2 } })
    await p.run({ b: 'b' }, { taskId: 'task' })
    expect(p.git('log', '--format=%s', `origin/main..origin/${branch}`)).toBe('Raise the limit\nSecond')
    expect([p.git('show', `origin/${branch}:a`), p.git('rev-list', `origin/${branch}..origin/main`)]).toEqual([
      'two',
      '',
    ])
  })
})
