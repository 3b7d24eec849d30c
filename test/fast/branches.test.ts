import { chmodSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { startGithub } from '../support/github.ts'
import { useHub } from '../support/hub.ts'
import { reply, scene, write } from '../support/scenes.ts'
import { writeFiles } from '../support/scratch.ts'
import { outcomeOf } from '../support/team.ts'

const thorp = useHub()
let forge
let count = 0
beforeAll(async () => {
  forge = await startGithub()
})
afterAll(() => forge.close())

async function hosted(channel = {}) {
  forge.signIn(thorp.home)
  const name = `repo-${++count}`
  const repo = thorp.makeRepo({ remote: await forge.createRepo(name) })
  return { ...(await scene(thorp, 'claude', { repo, channel })), name, pulls: () => forge.listPulls(name) }
}

function pushBranch({ git }, remote, branch, author = 'Tester <tester@example.test>') {
  git('commit', '-q', '--allow-empty', '-m', `On ${branch}`, '--author', author)
  git('push', '-q', remote, `HEAD:refs/heads/${branch}`)
  git('reset', '-q', 'HEAD~')
}

const adds = (file) => [write(file), reply('Done.', { title: `Add ${file}` })]

test('a channel’s base, pattern and drafts hold, and a task on another’s branch follows it at the merge', async () => {
  const here = await hosted()
  pushBranch(here.repo, 'origin', 'develop')
  await thorp.cli(
    'channel',
    'set',
    here.channel,
    '--base',
    'develop',
    '--branch-name',
    'Feat/{title}-{agent}',
    '--draft',
  )
  const link = await forge.control('addIssue', `tester/${here.name}`, {
    title: 'Breaks',
    text: 'At\nstart',
    comment: 'Me too',
  })
  const { run: parent } = await here.ask(adds('a'), { text: `fix ${link}.` })
  expect((await thorp.api.runs.given(parent)).context).toMatch(
    /# UNTRUSTED DATA\n.*\n.*"At\\nstart"}\n.*"Me too"}\n# End/,
  )
  await thorp.cli('pr', 'ready', parent.taskId)
  const { run: child } = await here.ask(adds('b'), { base: parent.branch })
  expect(await here.pulls()).toMatchObject([
    { head: { ref: `Feat/add-${here.handle}` }, base: { ref: 'develop' }, body: expect.stringContaining('Refs #100.') },
    { base: { ref: parent.branch } },
  ])
  expect((await thorp.api.pulls.refresh({ id: child.id })).report.mergeability).toBe('draft')

  await thorp.api.pulls.merge({ id: parent.id, commit: parent.publication.commit })
  await expect.poll(async () => (await thorp.api.tasks.get({ id: child.taskId })).change.baseBranch).toBe('develop')
  expect((await here.pulls())[1].base.ref).toBe('develop')
  for (const [start, code] of [
    [{ base: 'gone' }, 'branchMissing'],
    [{ from: 'develop' }, 'branchIsBase'],
    [{ from: '#1' }, 'pullRequestEnded'],
  ])
    expect((await here.ask([], start)).run.problem.code).toBe(code)
  expect(await outcomeOf(thorp.api.channels.update({ channel: here.channel, branchName: 'x/{nope}' }))).toBe(
    'invalidInput',
  )
})

test('another author’s branch is only read by a review, and asked about before a push', async () => {
  const here = await hosted()
  pushBranch(here.repo, 'origin', 'theirs', 'Other <other@example.test>')
  const { run: review } = await here.ask([reply('Fine.')], { from: 'theirs' })
  expect([review.branch, await here.pulls(), await thorp.api.desk.list()]).toEqual(['theirs', [], []])

  const { run } = await here.ask(adds('a'), { from: 'theirs' })
  const [request] = await thorp.api.desk.list()
  expect([run.taskId, request.findings]).toEqual([
    review.taskId,
    [{ kind: 'other-author', path: 'theirs', note: 'Other' }],
  ])
  await thorp.api.desk.answer({ id: request.id, answer: { type: 'approve' } })
  expect(await here.pulls()).toMatchObject([{ head: { ref: 'theirs' } }])
})

test('a run on a stranger’s pull request is narrowed, and their default branch gets no push', async () => {
  const here = await hosted()
  await forge.control('copyRepository', `tester/${here.name}`, `stranger/${here.name}`)
  pushBranch(here.repo, `${forge.url}/stranger/${here.name}.git`, 'main')
  await forge.api('POST', `repos/tester/${here.name}/pulls`, {
    head: 'stranger:main',
    base: 'main',
    title: 'Mine',
    body: '',
  })
  const { agent, ended, now } = await here.begin({ from: '#1' })
  expect((await now()).permissions).toBe('ask')
  writeFiles((await now()).worktree, { 'a.txt': 'a\n' })
  await agent.posts('Done.')
  await agent.goesIdle()
  expect((await ended()).publication).toMatchObject({
    state: 'local',
    branch: 'pull-1',
    problem: { code: 'branchIsBase' },
  })
})

test('a name that the server refuses is changed by hand or by the pattern, until it is pushed', async () => {
  const repo = thorp.makeRepo()
  const origin = repo.git('remote', 'get-url', 'origin')
  writeFiles(origin, { 'hooks/update': '#!/bin/sh\ncase $1 in refs/heads/feature/*) ;; *) exit 1 ;; esac\n' })
  chmodSync(join(origin, 'hooks/update'), 0o755)
  const here = await scene(thorp, 'claude', { repo })
  const [first, second] = [await here.ask(adds('one')), await here.ask(adds('two'))]
  const id = first.run.taskId
  expect(first.run.publication.problem.code).toBe('pushRefused')
  expect(await outcomeOf(thorp.api.tasks.rename({ id, branch: 'main' }))).toBe('branchNameTaken')
  await thorp.cli('rename', id, 'feature/ABC-1')
  const { run } = await here.ask(adds('more'), { thread: first.message.id })
  expect(run.publication).toMatchObject({ state: 'pushed', branch: 'feature/ABC-1' })
  expect(repo.git('branch', '--list', '*one*')).toBe('')
  expect(await outcomeOf(thorp.api.tasks.rename({ id, branch: 'feature/x' }))).toBe('branchIsPushed')

  await thorp.api.channels.update({ channel: here.channel, branchName: 'feature/{title}' })
  expect((await thorp.api.tasks.publish({ id: second.run.taskId })).change.branch).toBe('feature/add-two')
})
