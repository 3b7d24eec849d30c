import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { startGithub } from '../support/github.ts'
import { guarded, reply, scene, write } from '../support/scenes.ts'
import { BUILT, startThorp } from '../support/thorp.ts'

const RELEASE = process.env.THORP_TEST_RELEASE

test.skipIf(!RELEASE)('all that was under way in the first release goes on', { timeout: 300_000 }, async () => {
  const github = await startGithub()
  const thorp = await startThorp({ entry: RELEASE, before: ({ home }) => github.signIn(home) })
  onTestFinished(() => Promise.all([thorp.close(), github.close()]))
  const { api } = thorp
  const repo = thorp.makeRepo({ remote: await github.createRepo('shop') })
  const onForge = () => repo.git('ls-remote', '--heads', 'origin')
  const filesOf = (branch) => {
    repo.git('fetch', '-q', 'origin')
    return repo.git('diff', '--name-only', 'origin/main', `origin/${branch}`).split('\n')
  }

  const chat = await scene(thorp, 'claude', { repo })
  const opened = await chat.ask([write('a.txt'), reply('Opened', { title: 'Add the files' })])
  const thread = opened.run.replyId
  await chat.ask([write('b.txt'), reply('Added')], { thread })
  const local = await scene(thorp, 'codex', { repo, channel: { keepLocal: true } })
  const saved = await local.ask([write('saved.txt'), reply('Saved')])
  await api.channels.update({ channel: local.channel, keepLocal: false })
  const home = await scene(thorp, 'claude', { repo, memory: 'resident' })
  const settled = await home.ask([write('one.txt'), reply('Remember the heron')])
  const waiting = []
  for (const provider of ['claude', 'codex']) {
    const here = await scene(thorp, provider, { repo, permissions: 'ask' })
    const run = await here.mention([guarded('echo yes > approved.txt'), reply('Approved')])
    waiting.push({ ...run, asked: await run.request() })
  }
  const exported = join(thorp.dir, 'first.thorp')
  await thorp.cli('export', exported)
  const [before, listed] = [onForge(), await thorp.cli('runs')]

  await thorp.kill('SIGTERM')
  thorp.entry = BUILT
  await thorp.start()

  await expect
    .poll(() => thorp.cli('tasks'))
    .toMatchObject([
      {
        state: 'review',
        title: 'Add the files',
        pullRequestUrl: opened.run.publication.pullRequest.url,
        change: { stat: { files: 2 } },
      },
      { state: 'review', pullRequestUrl: null, change: { pushed: null } },
      { state: 'review', worktree: settled.run.worktree },
      { state: 'needs-you' },
      { state: 'needs-you' },
    ])
  const documented = ({ id, handle, state, publish, branch, worktree, pullRequestUrl }) => [
    id,
    handle,
    state,
    publish,
    branch,
    worktree,
    pullRequestUrl,
  ]
  expect((await thorp.cli('runs')).map(documented)).toEqual(listed.map(documented))
  expect((await api.runs.diff(opened)).patch).toContain('+++ b/a.txt')
  expect(onForge()).toBe(before)

  for (const { asked, ended } of waiting) {
    await thorp.cli('approve', asked.id)
    expect(filesOf((await ended()).branch)).toEqual(['approved.txt'])
  }
  const more = await chat.ask([write('c.txt'), reply('More')], { thread })
  expect(more.run.publication.pullRequest).toEqual(opened.run.publication.pullRequest)
  expect(filesOf(more.run.branch)).toEqual(['a.txt', 'b.txt', 'c.txt'])
  const again = await home.ask([write('two.txt'), reply('Still here')])
  expect([again.run.sessionId, filesOf(again.run.branch)]).toEqual([settled.run.sessionId, ['one.txt', 'two.txt']])
  expect(filesOf((await thorp.cli('publish', saved.id)).branch)).toEqual(['saved.txt'])
  expect(await github.listPulls('shop')).toHaveLength(5)

  const env = { THORP_HOME: join(thorp.dir, 'imported'), THORP_PORT: '0' }
  expect(await thorp.run(['import', exported], { env })).toMatchObject({ exitCode: 0 })
  await thorp.run(['up'], { env })
  onTestFinished(() => thorp.run(['down', '--all'], { env }))
  expect(JSON.parse((await thorp.run(['tasks', '--json'], { env })).stdout)).toHaveLength(5)
})
