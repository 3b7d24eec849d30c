import { execFileSync } from 'node:child_process'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { request as httpRequest } from 'node:http'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import {
  hold,
  isCommandRunning,
  isRunning,
  readJournal,
  sessionWorld,
  uniqueSleep,
  watch,
} from '../../../test/support/keeper.ts'
import { serveJson } from '../../../test/support/mock-server.ts'
import { providerIds } from '../../protocol/provider.ts'

const post = { tool: 'channel_post', input: { text: 'Done' } }
const pidsOf = (folder) => readJournal(folder)[0].processes.map(({ pid }) => pid)
const tokenOf = (folder) => JSON.parse(readFileSync(join(folder, 'session.json'), 'utf8')).token

describe.each(providerIds)('%s', (provider) => {
  test('is taken over after a restart with its request open, however deep the data folder', async () => {
    const world = await sessionWorld({ data: `${'deep/'.repeat(30)}data` })
    const before = await world.play(provider, [{ write: { path: 'README.md', content: 'New\n' } }, { text: 'Done' }])
    const { request } = await before.seen.next('request-opened')
    world.restart()

    expect(await world.sessions.list()).toEqual([before.session.id])
    const session = await world.sessions.attach(before.session.id)
    const seen = watch(session)
    await seen.next('request-opened')
    expect(seen.batches).toEqual(before.seen.batches)
    await session.prompt('first', { context: '', request: 'A repeat' })
    await session.answer(request.id, { type: 'approve' })
    await seen.next('idle')
    expect(seen.texts()).toEqual(['Done'])
    expect(world.models.requests(provider)).toHaveLength(2)
  })

  test('holds a tool call while Thorp is away, and delivers it again with the same id', async () => {
    const world = await sessionWorld()
    const first = await world.start(provider)
    const before = watch(first, () => new Promise(() => {}))
    await first.prompt('first', { context: '', request: world.models.script([post, { text: 'Done' }]) })
    await expect.poll(() => before.calls).toHaveLength(1)
    world.restart()

    const seen = watch(await world.sessions.attach(first.id))
    await seen.next('idle')
    expect(seen.calls).toEqual(before.calls)
    expect(world.models.requests(provider).at(-1).toolResults.join()).toContain('Posted.')
  })

  test('can be read after it finished and its CLI ended while Thorp was away', async () => {
    const world = await sessionWorld()
    const model = hold({ text: 'Finished alone' })
    const { session } = await world.play(provider, [model.step])
    await model.reached
    world.restart()
    model.release()
    const folder = world.folderOf(session)
    await expect
      .poll(() => JSON.stringify(readJournal(folder)))
      .toMatch(/Finished.*alone.*(turn\/completed|state\\":\\"idle|stopReason\\":\\"end_turn)/)
    const [keeper, cli] = pidsOf(folder)
    process.kill(cli, 'SIGKILL')
    await expect.poll(() => isRunning(keeper)).toBe(false)

    const seen = watch(await world.sessions.attach(session.id))
    const { problem } = await seen.next('exited')
    expect([seen.course(), seen.texts()]).toEqual([['working', 'idle', 'exited'], ['Finished alone']])
    expect(problem).toMatchObject({ code: 'cliCrashed', params: { status: 'SIGKILL' } })
  })

  test.each(['there', 'away'])('leaves nothing running when its keeper is killed with Thorp %s', async (thorp) => {
    const world = await sessionWorld()
    const command = uniqueSleep()
    let { session, seen } = await world.playFreely(provider, [{ shell: `true; ${command}` }])
    await expect.poll(() => isCommandRunning(command)).toBe(true)
    const [keeper, cli] = pidsOf(world.folderOf(session))
    if (thorp === 'away') world.restart()
    process.kill(keeper, 'SIGKILL')
    if (thorp === 'away') seen = watch(await world.sessions.attach(session.id))
    expect(await seen.next('exited')).toEqual({ type: 'exited', problem: { code: 'keeperLost' } })
    expect([isRunning(cli), isCommandRunning(command)]).toEqual([false, false])
  })

  test('leaves nothing running when its keeper died before its first entry', async () => {
    const world = await sessionWorld()
    const command = uniqueSleep()
    const { session } = await world.playFreely(provider, [{ shell: `true; ${command}` }])
    await expect.poll(() => isCommandRunning(command)).toBe(true)
    const [keeper, cli] = pidsOf(world.folderOf(session))
    world.restart()
    process.kill(keeper, 'SIGKILL')
    await expect.poll(() => isRunning(keeper)).toBe(false)
    writeFileSync(join(world.folderOf(session), 'journal.jsonl'), '')
    await world.sessions.discard(session.id)
    expect([isRunning(cli), isCommandRunning(command)]).toEqual([false, false])
  })

  test('stop ends a detached server that ignores SIGTERM, and spares another session', async () => {
    const world = await sessionWorld()
    const serve = async (command) => {
      const server = `require("child_process").spawn("sh", ["-c", "trap \\"\\" TERM; exec ${command}"], { detached: true, stdio: "ignore" }).unref()`
      const played = await world.playFreely(provider, [{ shell: `node -e '${server}'; sleep 1000` }])
      await expect.poll(() => isCommandRunning(command)).toBe(true)
      return played
    }
    const commands = [uniqueSleep(), uniqueSleep()]
    const [{ session, seen }, other] = await Promise.all(commands.map(serve))
    await session.stop()
    expect(seen.events.at(-1)).toEqual({ type: 'exited' })
    expect(commands.map(isCommandRunning)).toEqual([false, true])
    await expect.poll(() => pidsOf(world.folderOf(session)).filter(isRunning)).toEqual([])
    expect(other.seen.state.status).toBe('working')

    await world.sessions.discard(other.session.id)
    expect([isCommandRunning(commands[1]), existsSync(world.folderOf(other.session))]).toEqual([false, false])
    expect(await world.sessions.attach(other.session.id)).toBeUndefined()
  })

  test('gives commands the user’s environment and no marker, secret or token', async () => {
    const world = await sessionWorld()
    const secrets = [
      'THORP_TOKEN',
      'GH_TOKEN',
      'GITEA_TOKEN',
      'CLAUDE_CODE_SESSION_ID',
      'CODEX_THREAD_ID',
      'npm_execpath',
      'npm_config_prefix',
    ]
    Object.assign(world.env, { MY_SETTING: 'kept' }, Object.fromEntries(secrets.map((name) => [name, 'must-not-leak'])))
    world.restart()
    const { session, seen } = await world.playFreely(provider, [{ shell: 'env' }, post])
    await seen.next('idle')
    const [printed] = world.models.requests(provider).at(-1).toolResults
    expect(printed).toContain('MY_SETTING=kept')
    expect(printed).toContain(`THORP_SESSION=${session.id}`)
    expect(printed).not.toContain('must-not-leak')

    const folder = world.folderOf(session)
    const commandLines = execFileSync('ps', ['-ww', '-o', 'args=', '-p', pidsOf(folder).join()], { encoding: 'utf8' })
    expect([printed, commandLines, JSON.stringify(readJournal(folder))].join()).not.toContain(tokenOf(folder))
  })

  test('reaches Thorp’s tools directly when a proxy is set', async () => {
    const world = await sessionWorld()
    const proxied = []
    const proxy = await serveJson(({ path }, response) => {
      proxied.push(path)
      response.writeHead(502).end()
    })
    onTestFinished(proxy.close)
    Object.assign(world.env, { HTTP_PROXY: proxy.url, http_proxy: proxy.url })
    world.restart()
    const { seen } = await world.play(provider, [post])
    await seen.next('idle')
    expect([seen.calls.length, proxied.filter((path) => path.endsWith('/mcp'))]).toEqual([1, []])
  })

  test('carries a huge reply whole', async () => {
    const text = '日本語\u2028🎉'.repeat(100_000)
    const { seen } = await (await sessionWorld()).play(provider, [{ text }])
    await seen.next('idle')
    expect(seen.texts()[0] === text).toBe(true)
  })
})

test('a call to the tools needs the session’s token and host, and no origin', async () => {
  const world = await sessionWorld()
  const [folder, other] = [await world.start('claude'), await world.start('claude')].map(world.folderOf)
  const { port } = readJournal(folder)[0]
  const statusWith = (extra) =>
    new Promise((resolve) => {
      const accept = 'application/json, text/event-stream'
      const headers = {
        accept,
        'content-type': 'application/json',
        authorization: `Bearer ${tokenOf(folder)}`,
        ...extra,
      }
      httpRequest({ host: '127.0.0.1', port, path: '/mcp', method: 'POST', headers }, (response) =>
        resolve(response.resume().statusCode),
      ).end(JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/list' }))
    })
  const calls = [
    {},
    { authorization: '' },
    { authorization: `Bearer ${tokenOf(other)}` },
    { host: `thorp.example:${port}` },
    { origin: 'http://thorp.example' },
  ]
  expect(await Promise.all(calls.map(statusWith))).toEqual([200, 401, 401, 403, 403])
})

test('an id names one session, and never a folder elsewhere', async () => {
  const world = await sessionWorld()
  const session = await world.start('claude')
  expect(await world.sessions.attach(session.id)).toBe(session)
  await expect(world.sessions.discard('..')).rejects.toThrow('Not a session id')
  expect(existsSync(world.privateDir)).toBe(true)
})

test('a journal cut off in mid-line gives what it has, and one of another version is refused', async () => {
  const world = await sessionWorld()
  const { session, seen: before } = await world.play('claude', [{ text: 'Kept' }])
  await before.next('idle')
  await session.stop()
  const file = join(world.folderOf(session), 'journal.jsonl')
  writeFileSync(file, readFileSync(file, 'utf8').slice(0, -9))
  const seen = watch(await world.sessions.attach(session.id))
  expect([(await seen.next('exited')).problem.code, seen.texts()]).toEqual(['keeperLost', ['Kept']])

  writeFileSync(file, readFileSync(file, 'utf8').replace(/"version":\d+/, '"version":999'))
  await expect(world.sessions.attach(session.id)).rejects.toMatchObject({ problem: { code: 'keeperVersion' } })
})
