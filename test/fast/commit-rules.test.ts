import { chmodSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { startGithub } from '../support/github.ts'
import { useHub } from '../support/hub.ts'
import { reply, scene, write } from '../support/scenes.ts'
import { writeFiles } from '../support/scratch.ts'

const thorp = useHub()
let forge
let count = 0
beforeAll(async () => {
  forge = await startGithub()
})
afterAll(() => forge.close())

/** A repository whose hook wants conventional subjects, and prints the script for the agent that it wakes. */
async function strict(afterRefusal) {
  forge.signIn(thorp.home)
  const name = `repo-${++count}`
  const files = { '.github/pull_request_template.md': '## Why' }
  const repo = thorp.makeRepo({ remote: await forge.createRepo(name), files })
  const hook = `#!/bin/sh\ngrep -q '^feat: ' "$1" || { echo 'No type ${thorp.models.script(afterRefusal)}'; exit 1; }\n`
  writeFiles(repo.path, { '.git/hooks/commit-msg': hook })
  chmodSync(join(repo.path, '.git/hooks/commit-msg'), 0o755)
  return { ...(await scene(thorp, 'claude', { repo, permissions: 'run' })), pulls: () => forge.listPulls(name) }
}

test('a refusal goes back to the agent, and the pull request has its new title and its first body', async () => {
  const here = await strict([reply('Reworded.', { title: 'feat: add a' })])
  const { run } = await here.ask([
    write('a.txt'),
    reply('Done, see you.', { title: 'Add a', body: '## Why\nIt was missing.' }),
  ])
  expect((await thorp.api.runs.given(run)).request).toMatch(/\["First commit"\].*"## Why"/s)
  expect(run.publication).toMatchObject({ state: 'local', problem: { code: 'hookRefused' } })

  const { publication, taskId } = await here.nth(2)
  expect(publication).toMatchObject({ state: 'opened', problem: null })
  const [{ title, body }] = await here.pulls()
  expect([title, body.split('\n\n---')[0]]).toEqual(['feat: add a', '## Why\nIt was missing.'])
  expect(here.repo.git('log', '--format=%s', `main..origin/${publication.branch}`)).toBe('feat: add a')
  expect(await thorp.api.tasks.get({ id: taskId })).toMatchObject({ title: 'feat: add a', problem: null })
  expect(await thorp.api.desk.list()).toEqual([])
})

test('a refused fix for a failed check goes back to the owner’s conversation', async () => {
  const here = await strict([])
  const { run } = await here.ask([write('a.txt'), reply('Done.', { title: 'feat: add a' })])
  const fix = ({ agent }) => {
    writeFiles(agent.cwd, { 'b.txt': 'b' })
    return reply('Fixed.', { title: 'Add b' })
  }
  const check = { name: 'unit', state: 'failed', text: thorp.models.script([fix]) }
  await forge.setCheck(`repo-${count}`, run.publication.commit, check)
  await thorp.api.pulls.refresh({ id: run.id })
  // At the level `ask` a hook needs the sandbox, which these tests do not have.
  const { save } = thorp.host.commands
  thorp.host.commands.save = async (order) => {
    thorp.host.commands.save = save
    return { ...(await save(order)), problem: { code: 'hookRefused', params: { hook: 'commit-msg' } } }
  }
  await thorp.api.pulls.handOver({ id: run.id })
  await expect.poll(async () => (await here.runs())[2]).toMatchObject({ trusted: true, permissions: 'ask' })
  const sentBack = (await here.runs())[2]
  await thorp.api.runs.wait(await thorp.api.runs.stop(sentBack))
})

test('after two tries it is at the desk, until a person publishes it as it is', async () => {
  const here = await strict([reply('I cannot.')])
  await here.ask([write('a.txt'), reply('Added a.', { title: 'Add a' })])
  const { taskId: id } = await here.nth(3)
  expect(await thorp.api.desk.list()).toMatchObject([{ kind: 'failure', problem: { code: 'hookRefused' } }])
  expect([(await here.runs()).length, (await thorp.api.tasks.get({ id })).state, await here.pulls()]).toEqual([
    3,
    'needs-you',
    [],
  ])

  expect(await thorp.api.tasks.publish({ id })).toMatchObject({ state: 'review', problem: null })
  expect((await here.pulls())[0].body).toMatch(/^Added a\./)
  expect(await thorp.api.desk.list()).toEqual([])
})

test('work that cannot be signed is at the desk once, until it is pushed', async () => {
  const here = await scene(thorp, 'claude', { repo: thorp.makeRepo() })
  here.repo.git('config', 'commit.gpgSign', 'true')
  const { taskId: id } = (await here.ask([write('a.txt'), reply('Done.')])).run
  await thorp.api.tasks.publish({ id })
  expect(await thorp.api.desk.list()).toMatchObject([{ kind: 'failure', problem: { code: 'signingFailed' } }])
  here.repo.git('config', 'commit.gpgSign', 'false')
  expect((await thorp.api.tasks.publish({ id })).change.pushed).not.toBeNull()
  expect(await thorp.api.desk.list()).toEqual([])
})

test('a channel has one repository', async () => {
  const [one, other] = [thorp.makeRepo(), thorp.makeRepo()]
  const { stderr } = await thorp.run(['channel', 'create', 'two', '--repo', one.path, '--repo', other.path])
  expect(stderr).toContain('a channel has one repository')
  expect((await thorp.api.channels.list()).map(({ name }) => name)).not.toContain('two')
})
