import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { startGithub } from '../../../test/support/github.ts'
import { startGitlab } from '../../../test/support/gitlab.ts'
import { problemOf, project } from '../../../test/support/project.ts'
import { ProblemError } from '../../protocol/problem.ts'
import { mergePullRequest } from '../publishing/pull-request.ts'
import { gather } from './snapshot.ts'

const servers = {}
beforeAll(async () => {
  ;[servers.github, servers.gitlab] = await Promise.all([startGithub(), startGitlab()])
})
afterAll(() => Promise.all(Object.values(servers).map((server) => server.close())))

async function opened(server, name) {
  const p = project({ remote: await server.createRepo(name), signIn: server.signIn })
  const { pull, publication } = await p.run({ a: 'a' })
  const pulls = p.tasks.commands
  return {
    pulls,
    context: p.tasks.context,
    pull,
    commit: publication.commit,
    look: () => pulls.lookAtPull(pull),
  }
}

test.each(['github', 'gitlab'])('a second look at %s is sent only what has changed', async (kind) => {
  const server = servers[kind]
  const { look, commit } = await opened(server, 'quiet')
  await server.addReview('quiet', 1, { by: 'writer', verdict: 'comment', text: 'Hm' })
  await look()
  const before = (await server.seen()).calls.length
  await server.setCheck('quiet', commit, { name: 'build', state: 'failed', url: 'javascript:alert(1)' })
  expect(await look()).toMatchObject({ checks: [{ name: 'build', url: null }], reviews: [{ text: 'Hm' }] })
  const calls = (await server.seen()).calls.slice(before)
  expect(calls.length).toBeGreaterThan(4)
  expect(calls.filter(({ status }) => status !== 304)).toMatchObject([{ path: expect.stringContaining('/status') }])
})

test("GitHub's check runs come with their annotations, and a draft review stays its author's", async () => {
  const { github } = servers
  const { look, commit } = await opened(github, 'runs')
  for (const run of [
    { name: 'a', conclusion: 'timed_out' },
    { name: 'b', conclusion: 'cancelled' },
    { name: 'c', conclusion: null, status: 'queued' },
    { name: 'd', conclusion: 'success' },
  ])
    await github.control('addCheckRun', 'tester/runs', commit, run)
  await github.addReview('runs', 1, { by: 'writer', verdict: 'draft', text: 'Unsent' })
  const { checks, reviews } = await look()
  expect([checks.map(({ state }) => state), reviews]).toEqual([['failed', 'skipped', 'pending', 'passed'], []])
  expect(checks[0].text).toMatch(/^README\.md:2: /m)
})

test('a workflow that has run again on GitHub counts once, and another with a job of the same name counts too', async () => {
  const { github } = servers
  const { look, commit } = await opened(github, 'again')
  const job = (name, conclusion) => ({ name, conclusion })
  for (const run of [
    { workflow: 1, jobs: [job('build', 'failure'), job('matrix', 'failure')] },
    { workflow: 2, jobs: [job('build', 'failure')] },
    { workflow: 1, jobs: [job('build', 'success')] },
  ])
    await github.control('addWorkflowRun', 'tester/again', commit, run)
  for (const conclusion of ['failure', 'success'])
    await github.control('addCheckRun', 'tester/again', commit, job('other app', conclusion))
  const states = (await look()).checks.map(({ name, state }) => `${name} ${state}`)
  expect(states).toEqual(['build failed', 'build passed', 'other app passed'])
})

test('a GitLab project that was renamed still gets a merge request, and its merge', async () => {
  const { gitlab } = servers
  const p = project({ remote: await gitlab.createRepo('renamed'), signIn: gitlab.signIn })
  await gitlab.control('changeProject', 'team/tools/renamed', { moved: true })
  const { pull, publication } = await p.run({ a: 'a' })
  await p.tasks.commands.merge({ ...pull, commit: publication.commit })
  expect(await p.tasks.commands.lookAtPull(pull)).toMatchObject({ state: 'merged' })
})

test('glab renews a sign-in through the browser that has run out', async () => {
  const { gitlab } = servers
  const p = project({ remote: await gitlab.createRepo('renewed'), signIn: gitlab.signIn })
  p.git('config', '--global', '--remove-section', `credential.${gitlab.url}`)
  const answer = { type: 'success', instance_url: gitlab.url, token: { type: 'oauth2', token: gitlab.token } }
  const glab = `#!/bin/sh
case "$*" in
  "config get token --host ${new URL(gitlab.url).host}") echo expired ;;
  "auth credential-helper --repo ${gitlab.url}/"*/*) echo '${JSON.stringify(answer)}' ;;
esac`
  writeFileSync(join(p.bin, 'glab'), glab, { mode: 0o755 })
  expect((await p.run({ a: 'a' })).publication).toMatchObject({ state: 'opened', problem: null })
})

test("GitLab's pipelines count for the merged result and without a failed job, but not for an older commit", async () => {
  const { gitlab } = servers
  const { look, commit } = await opened(gitlab, 'pipes')
  const states = async (head_pipeline) => {
    await gitlab.control('changeRequest', 'team/tools/pipes', 1, { head_pipeline })
    return (await look()).checks.map(({ name, state }) => `${name} ${state}`)
  }
  const other = { id: 1, sha: 'abc123', ref: 'claude/retry-limit-5', status: 'failed', web_url: gitlab.url }
  await gitlab.setCheck('pipes', commit, { name: 'audit', state: 'failed', allow_failure: true })
  await gitlab.setCheck('pipes', other.sha, { name: 'unit', state: 'failed' })
  expect(await states(other)).toEqual(['audit skipped'])
  expect(await states({ ...other, ref: 'refs/merge-requests/1/merge' })).toEqual(['audit skipped', 'unit failed'])
  expect(await states({ ...other, sha: commit })).toEqual(['audit skipped', 'pipeline failed'])
})

test('on GitLab a stranger has no write access, and a merge without the right is no lost sign-in', async () => {
  const { gitlab } = servers
  const { look, pulls, pull, commit } = await opened(gitlab, 'rights')
  await gitlab.addReview('rights', 1, { by: 'stranger', verdict: 'comment', text: 'Hello' })
  expect(await look()).toMatchObject({ reviews: [{ standing: 'other' }], gap: null })
  await gitlab.control('changeProject', 'team/tools/rights', { mayMerge: false })
  expect((await problemOf(pulls.merge({ ...pull, commit }))).code).toBe('mergeForbidden')
})

test.each([
  ['This branch must not contain merge commits.', ['merge', 'squash']],
  ['Base branch was modified. Review and try the merge again.', ['merge']],
  ['Please try again later', ['merge']],
])('after "%s" a merge has tried only %j', async (message, expected) => {
  const { context, pull, commit } = await opened(servers.github, `refused-${message.length}`)
  const tried = []
  const open = async (repository) => ({
    ...(await context.forges.open(repository)),
    mergeMethods: async () => ['merge', 'squash'],
    async merge(_number, _commit, method) {
      if (tried.push(method) === 1) throw new ProblemError('forgeRefused', { status: 405 }, message)
    },
  })
  await problemOf(mergePullRequest({ ...context, forges: { open } }, { ...pull, commit }))
  expect(tried).toEqual(expected)
})

test('checks that a token may not read are said to be missing, and hide no others', async () => {
  const check = { id: '1', name: 'build', state: 'passed', url: null, text: '' }
  const checks = [() => Promise.reject(new ProblemError('forgeDenied')), async () => [check]]
  expect(await gather({}, { checks, reviews: [] })).toMatchObject({
    checks: [check],
    gap: { code: 'pullPartlyHidden' },
  })
})
