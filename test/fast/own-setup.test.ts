import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { useHub } from '../support/hub.ts'
import { reply, scene } from '../support/scenes.ts'
import { writeFiles } from '../support/scratch.ts'

const thorp = useHub()

async function post(api, { channel }, text, more = {}) {
  const { message, runs } = await api.messages.post({ channel, text, ...more })
  return { message, order: thorp.host.orderOf(await api.runs.wait({ id: runs[0].id })) }
}

test('a model and an effort hold for one task, and come from the CLI’s list', async () => {
  const here = await scene(thorp, 'claude')
  const mention = `@${here.handle} go`
  const first = await thorp.cli('post', here.channel, mention, '--model', 'Large', '--effort', 'HIGH', '--wait')
  expect(thorp.host.orderOf(first.runs[0])).toMatchObject({ model: 'large', effort: 'high' })
  const inThread = async (more) => (await post(thorp.api, here, mention, { thread: first.id, ...more })).order
  expect(await inThread()).toMatchObject({ model: 'large', effort: 'high' })
  expect(await inThread({ effort: 'low' })).toMatchObject({ model: 'large', effort: 'low' })
  expect(await inThread({ model: 'small' })).toMatchObject({ model: 'small', effort: undefined })
  expect((await post(thorp.api, here, mention)).order).toMatchObject({ model: null, effort: undefined })

  const refusal = (text, more) => post(thorp.api, here, text, more).catch(({ problem }) => problem)
  expect(await refusal(mention, { model: 'huge' })).toMatchObject({
    code: 'modelNotOffered',
    detail: 'large, large-2, small',
  })
  expect(await refusal(mention, { model: 'small', effort: 'low' })).toMatchObject({ code: 'effortNotOffered' })
  expect(await refusal('nobody', { model: 'small' })).toMatchObject({ code: 'choiceNeedsOwnAgent' })
  expect(await here.runs()).toHaveLength(5)
})

test('only its owner names an agent’s skill or model', async () => {
  const here = await scene(thorp, 'claude')
  const { api } = await thorp.addPerson('sam')
  await api.channels.addMember({ channel: here.channel, person: 'sam' })
  const text = `@${here.handle} /deploy now`
  expect((await post(thorp.api, here, text)).order.invocation).toEqual({ name: 'deploy', args: 'now' })
  expect((await post(api, here, text)).order.invocation).toBeUndefined()
  await expect(post(api, here, text, { model: 'large' })).rejects.toMatchObject({
    problem: { code: 'choiceNeedsOwnAgent' },
  })
})

test('what a resident has loaded is listed for each of its runs, and is no part of the run itself', async () => {
  const here = await scene(thorp, 'claude', { memory: 'resident' })
  const { agent, ended } = await here.begin()
  const items = [{ kind: 'server', name: 'tracker', leftOut: 'failed' }]
  await thorp.host.loads((await here.runs())[0], items)
  await agent.posts('Done')
  await agent.goesIdle()
  await ended()
  const { run } = await here.ask([reply('Again')])
  expect(await thorp.api.setup.loaded({ id: run.id })).toEqual(items)
  expect(JSON.stringify(await here.runs())).not.toContain('tracker')
})

test('a folder’s setup command, submodules and ignored files are proposed, and taken in one step', async () => {
  const files = {
    '.gitignore': '.env*\nnode_modules\n',
    '.gitmodules': '',
    'web/pnpm-lock.yaml': '',
    'go.sum': '',
    '.mcp.json': '{}',
  }
  const { path: repo } = thorp.makeRepo({ files })
  writeFiles(repo, { 'web/.env': 'PORT=1', '.env.production': '', 'node_modules/a/.env': '', 'uv.lock': '' })
  const top = (command) => `(cd "$(git rev-parse --show-toplevel)" && ${command})`
  expect(await thorp.api.setup.propose({ path: join(repo, 'web') })).toMatchObject({
    setupCommand: `${top('git submodule update --init --recursive')} && pnpm install --frozen-lockfile && ${top('go mod download')}`,
    files: ['web/.env'],
    needingTrust: ['.mcp.json'],
  })
  await expect(thorp.api.setup.accept({ path: repo, included: ['../secret'] })).rejects.toThrow('../secret')

  const { stdout } = await thorp.run(['channel', 'create', 'shop', '--repo', repo])
  expect(stdout).toContain('To accept: thorp channel set shop --proposed --trust')
  expect(await thorp.cli('channel', 'set', 'shop', '--proposed', '--trust')).toMatchObject({
    setupCommand: 'git submodule update --init --recursive && go mod download',
  })
  expect(await thorp.api.setup.propose({ path: repo })).toMatchObject({ trusted: true, included: ['web/.env'] })

  const here = await scene(thorp, 'claude', { repo: { path: repo } })
  await here.begin()
  const [{ worktree }] = await here.runs()
  expect(readFileSync(join(worktree, 'web/.env'), 'utf8')).toBe('PORT=1')
  expect(existsSync(join(worktree, '.env.production'))).toBe(false)
})
