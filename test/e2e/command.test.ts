import { once } from 'node:events'
import { createServer } from 'node:net'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { PROVIDERS, reply, scene, write } from '../support/scenes.ts'
import { gitIn } from '../support/scratch.ts'
import { startThorp } from '../support/thorp.ts'

let thorp
beforeAll(async () => {
  thorp = await startThorp()
})
afterAll(() => thorp.close())

async function nextRequest() {
  await expect.poll(async () => (await thorp.api.desk.list()).filter(({ answerable }) => answerable)).toHaveLength(1)
  return (await thorp.cli('desk')).find(({ answerable }) => answerable)
}

describe.each(PROVIDERS)('with %s', (provider) => {
  test('a mention, a denial, an approval and an answer lead to a pushed branch', async () => {
    const repo = thorp.makeRepo({ name: `dépôt ~ ${provider}` })
    expect(await thorp.cli('channel', 'create', `#${provider}`, '--repo', `dépôt ~ ${provider}`)).toMatchObject({
      name: provider,
    })
    expect(await thorp.cli('agent', 'add', provider, '--provider', provider)).toMatchObject({ handle: provider })
    const marker = thorp.models.script([
      { shell: 'touch denied.txt' },
      { shell: 'echo 5 > limit.txt' },
      { ask: { question: 'Which colour?', options: ['Red', 'Blue'] } },
      reply('The limit is 5 now.', { title: 'Raise the retry limit' }),
    ])
    const posted = thorp.cli('post', provider, `@${provider} retry limit 5 ${marker}`, '--wait')

    const first = await nextRequest()
    expect(first).toMatchObject({ kind: 'permission', summary: expect.stringContaining('touch denied.txt') })
    expect(first.sessionId).toBeTruthy()
    expect(await thorp.cli('runs', provider)).toMatchObject([{ state: 'waiting', publish: 'none' }])
    expect((await thorp.run(['answer', first.id, 'yes'])).stderr).toContain('Approve or deny it')
    await thorp.cli('deny', first.id)
    await thorp.cli('approve', (await nextRequest()).id)
    expect((await thorp.run(['approve', first.id])).exitCode).toBe(1)
    await thorp.cli('answer', (await nextRequest()).id, 'A deep green')

    expect(await posted).toMatchObject({ woke: [provider] })
    expect(JSON.stringify(thorp.models.requests(provider).at(-1).body)).toContain('A deep green')
    const [run] = await thorp.cli('runs', provider)
    expect(run).toMatchObject({ handle: provider, state: 'done', publish: 'pushed', pullRequestUrl: null })
    expect(run.branch).toBe(`${provider}/raise-retry-limit`)
    const remote = gitIn(repo.remote, thorp.env)
    expect(remote('show', '--format=%s', '--name-only', run.branch)).toBe('Raise the retry limit\n\nlimit.txt')
    expect(await thorp.cli('history', provider)).toMatchObject([
      { kind: 'person', threadId: null, runId: null },
      { kind: 'agent', author: provider, text: 'The limit is 5 now.', runId: run.id },
    ])
    expect((await thorp.run(['diff', run.id])).stdout).toContain('+5')
    expect(await thorp.cli('desk')).toEqual([])
    expect(repo.git('status', '--porcelain')).toBe('')
  })
})

test('an idempotency key: repeating it posts nothing new and wakes once', async () => {
  const here = await scene(thorp, 'claude')
  const args = ['post', here.channel, `@${here.handle} hello`, '--key', 'k1', '--wait']
  const [first, second] = await Promise.all([thorp.cli(...args), thorp.cli(...args)])
  expect(second).toMatchObject({ id: first.id, woke: [here.handle] })
  expect(await thorp.cli('runs', here.channel)).toHaveLength(1)
  expect(await here.history()).toHaveLength(2)
})

test('post --wait exits 1 and gives the cause when a run fails', async () => {
  const here = await scene(thorp, 'claude')
  const marker = thorp.models.script([write('a.txt'), { status: 401 }])
  const { exitCode, stdout } = await thorp.run(['post', here.channel, `@${here.handle} ${marker}`, '--wait'])
  expect(exitCode).toBe(1)
  expect(stdout).toMatch(/sign/i)
  expect(stdout).toContain(`Saved on the local branch ${here.handle}/`)
})

test('text from standard input, as Windows saves it, is stored clean; escapes are printed inert', async () => {
  await thorp.cli('channel', 'create', 'Plain Text')
  const { id } = await thorp.cli('post', 'plain-text', '- a list')
  await thorp.run(['post', '＃Plain-Text', '-', '--thread', id], {
    input: '\uFEFF\r\none\r\n\u001b]0;two\u0007\u009b\r\n\r\n',
  })
  const history = await thorp.cli('history', 'plain-text')
  expect(history).toMatchObject([{ text: '- a list' }, { text: 'one\n\u001b]0;two\u0007\u009b', threadId: id }])
  expect(await thorp.cli('history', 'plain-text', '--limit', '1')).toEqual(history.slice(1))
  expect((await thorp.run(['history', 'plain-text'])).stdout).toContain('\\u001b]0;two\\u0007\\u009b')
})

test.each([
  [['nonsense'], 2, 'unknown command'],
  [['post', 'plain-text'], 2, 'missing required argument'],
  [['post', 'plain-text', '  '], 2, 'empty'],
  [['agent', 'add', 'plain-text', '--provider', 'other'], 2, 'claude, codex'],
  [['history', 'plain-text', '--limit', '0'], 2, 'whole number'],
  [['channel', 'create', 'a/b'], 2, 'letters'],
  [['channel', 'create', 'plain-text'], 1, 'already a channel'],
  [['channel', 'create', 'x', '--repo', 'missing'], 1, 'missing'],
  [['history', 'nowhere'], 1, 'no channel #nowhere'],
  [['post', 'plain-text', 'hi', '--thread', 'msg_0'], 1, 'no message msg_0'],
  [['approve', 'req_0'], 1, 'no open request'],
])('%j exits with %i and names the cause', async (args, exitCode, cause) => {
  const result = await thorp.run([...args, '--json'])
  expect(result).toMatchObject({ exitCode, stdout: '', stderr: expect.stringContaining(cause) })
})

test('a second Thorp on the same data is refused, and the first goes on', async () => {
  const { exitCode, stderr } = await thorp.run(['serve'], { env: { THORP_PORT: '0' } })
  expect([exitCode, stderr]).toEqual([1, expect.stringContaining('Another Thorp is using')])
  expect(await thorp.cli('status')).toMatchObject({ url: thorp.url, pid: thorp.address().pid })
})

test.each(['THORP_PORT', 'THORP_MAX_RUNS', 'THORP_INDEX_MB'])(
  'a bad %s is named, and nothing stays running',
  async (name) => {
    const env = { THORP_HOME: join(thorp.dir, 'bad-setting'), THORP_PORT: '0', [name]: 'many' }
    expect(await thorp.run(['serve'], { env })).toMatchObject({ exitCode: 1, stderr: expect.stringContaining(name) })
  },
)

test('a taken port is named, in the foreground and in the background', async () => {
  const other = createServer().listen(0, '127.0.0.1')
  await once(other, 'listening')
  const env = { THORP_HOME: join(thorp.dir, 'port-taken'), THORP_PORT: String(other.address().port) }
  for (const args of [['serve'], ['open', '--print']]) {
    expect(await thorp.run(args, { env })).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('THORP_PORT') })
  }
  other.close()
})

test('two commands at once start one Thorp in the background, and "down" ends it', async () => {
  const env = { THORP_HOME: join(thorp.dir, 'background'), THORP_PORT: '0' }
  const run = (...args) => thorp.run([...args, '--json'], { env })
  expect(await run('status')).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('not running') })
  try {
    const links = await Promise.all([run('open', '--print'), run('open', '/desk', '--print')])
    const { url } = JSON.parse((await run('status')).stdout)
    expect(links.map(({ stdout }) => JSON.parse(stdout).url.split('#')[0])).toEqual([`${url}/`, `${url}/desk`])
  } finally {
    await run('down')
  }
  expect((await run('status')).exitCode).toBe(1)
})
