import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { sessionWorld, watch } from '../../../test/support/keeper.ts'
import { serveJson } from '../../../test/support/mock-server.ts'
import { trustFolders } from '../../../test/support/models.ts'
import { writeFiles } from '../../../test/support/scratch.ts'
import { terminalWorld } from '../../../test/support/terminal.ts'

const post = { tool: 'channel_post', input: { text: 'Done' } }
const statusOf = async (world, provider) => (await world.sessions.detect()).find(({ id }) => id === provider)
const writeJson = (folder, path, value) => writeFiles(folder, { [path]: JSON.stringify(value) })

function lastCredentials(world, provider) {
  const { headers } = world.models.requests(provider).at(-1)
  return [headers['x-api-key'], headers.authorization].filter(Boolean)
}

/** What a run says that it pays with, and the credentials that the model was sent. */
async function billed(world, provider, billing = 'auto') {
  const { seen } = await world.play(provider, [], { billing })
  await seen.next('turn-ended')
  return [seen.state.billing, ...lastCredentials(world, provider)]
}

/** A proxy that lets nothing through. */
async function startProxy() {
  const paths = []
  const proxy = await serveJson(({ path }, response) => {
    paths.push(path)
    response.writeHead(502).end()
  })
  onTestFinished(proxy.close)
  return { url: proxy.url, paths }
}

describe('Claude Code', () => {
  function subscribe({ home }) {
    const claudeAiOauth = {
      accessToken: 'sk-ant-oat01-made-up',
      expiresAt: Date.now() + 1e9,
      scopes: ['user:inference'],
      subscriptionType: 'max',
    }
    writeJson(home, '.claude/.credentials.json', { claudeAiOauth })
  }

  /** Takes the mock's address out of the environment. Whatever is then meant for Anthropic ends at a proxy. */
  async function takeAddress({ env, home }) {
    // With none cached, Claude Code keeps asking Anthropic for its organization's settings.
    writeJson(home, '.claude/remote-settings.json', {})
    const { ANTHROPIC_BASE_URL } = env
    delete env.ANTHROPIC_BASE_URL
    env.HTTPS_PROXY = (await startProxy()).url
    return { ANTHROPIC_BASE_URL }
  }

  test('pays Anthropic by subscription rather than by a key in the environment, unless the owner chose the key', async () => {
    const world = await sessionWorld()
    subscribe(world)
    await takeAddress(world)
    world.restart()
    expect((await statusOf(world, 'claude')).billing).toEqual(['subscription', 'key'])
    const payer = async (billing) => (await watch(await world.start('claude', { billing })).next('info')).billing
    expect([await payer('auto'), await payer('key')]).toEqual(['subscription', 'key'])
  })

  test.for(['the environment', '.claude/settings.json', '.claude.json'])(
    'sends a gateway in %s its key, and not the subscription’s token',
    async (place) => {
      const world = await sessionWorld()
      subscribe(world)
      if (place !== 'the environment') writeJson(world.home, place, { env: await takeAddress(world) })
      world.restart()
      expect((await statusOf(world, 'claude')).billing).toEqual(['key'])
      expect(await billed(world, 'claude')).toEqual(['key', world.env.ANTHROPIC_API_KEY])
    },
  )

  test('uses the gateway and key helper of a checkout once the person trusts it, and never the worktree’s', async () => {
    const world = await sessionWorld()
    const { root, worktree } = world.place
    subscribe(world)
    const env = await takeAddress(world)
    writeJson(root, '.claude/settings.local.json', { env, apiKeyHelper: 'cat key' })
    writeJson(worktree, '.claude/settings.json', { env: { ANTHROPIC_API_KEY: 'sk-agent' } })
    writeFiles(root, { key: 'sk-project' })
    writeFiles(worktree, { key: 'sk-agent' })
    world.restart()
    const untrusted = await world.start('claude')
    expect((await watch(untrusted).next('info')).billing).toBe('subscription')

    // A running CLI would write its own state over the trust.
    await world.sessions.discard(untrusted.id)
    trustFolders(world.env, [root])
    expect(await billed(world, 'claude')).toEqual(['key', world.env.ANTHROPIC_API_KEY, 'Bearer sk-project'])
  })

  test('signs in through the user’s apiKeyHelper', async () => {
    const world = await sessionWorld()
    delete world.env.ANTHROPIC_API_KEY
    writeJson(world.home, '.claude/settings.json', { apiKeyHelper: 'echo sk-helper' })
    world.restart()
    expect(await billed(world, 'claude', 'key')).toEqual(['key', 'sk-helper', 'Bearer sk-helper'])
  })

  test('reaches Thorp’s tools past a proxy in its settings, and keeps their exceptions', async () => {
    const [world, proxy] = [await sessionWorld(), await startProxy()]
    writeJson(world.home, '.claude/settings.json', { env: { HTTP_PROXY: proxy.url, NO_PROXY: 'inside.test' } })
    const { seen } = await world.playFreely('claude', [{ shell: 'echo "$NO_PROXY $no_proxy"' }, post])
    await seen.next('idle')
    expect([seen.calls.length, proxy.paths]).toEqual([1, []])
    expect(seen.of('tool-ended')[0].output).toContain('inside.test,127.0.0.1 inside.test,127.0.0.1')
  })

  test('in a terminal, sends a project’s gateway its key, and its hooks past the project’s proxy', async () => {
    const [world, proxy] = [await terminalWorld(), await startProxy()]
    subscribe(world)
    const env = { ...(await takeAddress(world)), HTTP_PROXY: proxy.url, no_proxy: 'inside.test' }
    writeJson(world.repo, '.claude/settings.local.json', { env })
    const session = await world.ready('claude')
    await session.play([{ text: 'Hello' }])
    await expect.poll(() => session.now().lastWords).toBe('Hello')
    expect([lastCredentials(world, 'claude'), proxy.paths]).toEqual([[world.env.ANTHROPIC_API_KEY], []])
  })
})

describe('Codex', () => {
  /** A world with a key in the environment. `change` gets the text of config.toml and the mock's address. */
  async function worldWith(change) {
    const world = await sessionWorld()
    const text = readFileSync(join(world.home, '.codex/config.toml'), 'utf8')
    Object.assign(world.env, { OPENAI_API_KEY: 'sk-environment', HTTPS_PROXY: (await startProxy()).url })
    writeFiles(world.home, { '.codex/config.toml': change(text, /base_url = "(.*)"/.exec(text)[1], world.env) })
    world.restart()
    return world
  }
  const [MOCK, MOCK_KEY] = ['model_provider = "mock"', 'env_key = "MOCK_API_KEY"']
  const useOpenai = (text, url) => text.replace(MOCK, `openai_base_url = "${url}"`)

  function subscribe({ home }) {
    const claims = { email: 'tester@example.test', 'https://api.openai.com/auth': { chatgpt_plan_type: 'plus' } }
    const jwt = `e30.${Buffer.from(JSON.stringify(claims)).toString('base64url')}.made-up`
    const tokens = { id_token: jwt, access_token: jwt, refresh_token: 'made-up' }
    writeJson(home, '.codex/auth.json', { tokens, last_refresh: new Date() })
  }

  test('uses a key in the environment when it has no login, and else only if the owner chose it', async () => {
    const world = await worldWith(useOpenai)
    expect(await billed(world, 'codex')).toEqual(['key', 'Bearer sk-environment'])

    execFileSync('codex', ['login', '--with-api-key'], { env: world.env, input: 'sk-login', stdio: 'pipe' })
    expect((await statusOf(world, 'codex')).billing).toEqual(['key'])
    expect(await billed(world, 'codex')).toEqual(['key', 'Bearer sk-login'])
    expect(await billed(world, 'codex', 'key')).toEqual(['key', 'Bearer sk-environment'])
  })

  test('lists a ChatGPT login before a key in the environment', async () => {
    const world = await worldWith(useOpenai)
    subscribe(world)
    expect((await statusOf(world, 'codex')).billing).toEqual(['subscription', 'key'])
  })

  test('sends a key to the address and organization that were exported with it', async () => {
    const world = await worldWith((text, url, env) => {
      Object.assign(env, { OPENAI_BASE_URL: url, OPENAI_ORGANIZATION: 'org-mine' })
      return text.replace(MOCK, '')
    })
    expect(await billed(world, 'codex')).toEqual(['key', 'Bearer sk-environment'])
    expect(world.models.requests('codex')[0].headers['openai-organization']).toBe('org-mine')
  })

  test.for([
    ['auto', 'requires_openai_auth = true'],
    ['key', ''],
  ])('sends the key of a provider of its own to that provider: billing %s, %s', async ([billing, more]) => {
    const world = await worldWith((text) => text.replace(MOCK_KEY, `env_key = "OPENAI_API_KEY"\n${more}`))
    expect(await statusOf(world, 'codex')).toMatchObject({ state: 'ready', billing: ['other'] })
    expect(await billed(world, 'codex', billing)).toEqual(['other', 'Bearer sk-environment'])
  })

  test('gives the key to nobody when its provider takes only a sign-in', async () => {
    const world = await worldWith((text) => text.replace(MOCK_KEY, 'requires_openai_auth = true'))
    expect((await statusOf(world, 'codex')).state).toBe('signed-out')
    subscribe(world)
    expect((await statusOf(world, 'codex')).billing).toEqual(['subscription'])
    await expect(world.start('codex', { billing: 'key' })).rejects.toMatchObject({ problem: { code: 'apiKeyUnused' } })
  })

  test('reaches Thorp’s tools past a proxy in its .env, and does not start if that file forbids it', async () => {
    const [world, proxy] = [await sessionWorld(), await startProxy()]
    writeFiles(world.home, { '.codex/.env': `HTTP_PROXY=${proxy.url}\nno_proxy=inside.test\n` })
    const { seen } = await world.play('codex', [post])
    await seen.next('idle')
    expect([seen.calls.length, proxy.paths]).toEqual([1, []])

    writeFiles(world.home, { '.codex/.env': `HTTP_PROXY=${proxy.url}\nNO_PROXY=inside.test\n` })
    await expect(world.start('codex')).rejects.toMatchObject({
      problem: { code: 'loopbackProxied', params: { path: join(world.home, '.codex/.env') } },
    })
  })
})
