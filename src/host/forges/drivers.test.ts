import { once } from 'node:events'
import { createServer } from 'node:http'
import { connect } from 'node:net'
import { expect, onTestFinished, test } from 'vitest'
import { problemOf } from '../../../test/support/project.ts'
import { createApi } from './api.ts'
import { gitea } from './gitea/gitea.ts'
import { github } from './github/github.ts'
import { gitlab } from './gitlab/gitlab.ts'
import { createMemory } from './memory.ts'
import { proxyOf } from './proxy.ts'

test.each([
  [github, 'https://github.com', { GH_TOKEN: 't' }, true],
  [github, 'https://github.com', { GITHUB_TOKEN: 't', GH_HOST: 'git.example.test' }, true],
  [github, 'http://github.com', { GH_TOKEN: 't' }, false],
  [github, 'https://github.com.example.test', { GH_TOKEN: 't' }, false],
  [github, 'https://other.ghe.com', { GH_TOKEN: 't' }, false],
  [github, 'https://ours.ghe.com', { GH_TOKEN: 't', GH_HOST: 'ours.ghe.com' }, true],
  [github, 'https://github.com', { GITHUB_TOKEN: 't', GITHUB_SERVER_URL: 'https://git.example.test' }, false],
  [github, 'https://git.example.test', { GH_ENTERPRISE_TOKEN: 't' }, false],
  [gitea, 'https://codeberg.org', { GITEA_TOKEN: 't' }, false],
  [gitea, 'http://localhost:3000', { GITEA_TOKEN: 't' }, true],
  [gitea, 'https://codeberg.org', { FORGEJO_TOKEN: 't', FORGEJO_URL: 'Codeberg.org' }, true],
  [gitea, 'http://git.example.test', { GITEA_TOKEN: 't', GITEA_URL: 'https://git.example.test' }, false],
  [gitea, 'https://example.test/git', { GITEA_TOKEN: 't', GITEA_URL: 'https://example.test/git/' }, true],
  [gitlab, 'https://gitlab.com', { GITLAB_TOKEN: 't' }, true],
  [gitlab, 'http://gitlab.com', { GITLAB_TOKEN: 't' }, false],
  [gitlab, 'https://git.example.test', { GITLAB_TOKEN: 't' }, false],
  [gitlab, 'https://git.example.test', { GITLAB_TOKEN: 't', GITLAB_HOST: 'git.example.test' }, true],
  [gitlab, 'https://gitlab.com', { GITLAB_TOKEN: 't', GITLAB_HOST: 'git.example.test' }, false],
])('a token goes only to its own site (%#)', async (driver, site, env, sent) => {
  const tokens = []
  for await (const token of driver.tokens(new URL(site), env, async () => '')) tokens.push(token)
  expect(tokens.includes('t')).toBe(sent)
})

test("glab's general token is not taken for that of an unknown host", async () => {
  const tokens = []
  for await (const token of gitlab.tokens(new URL('https://git.example.test'), {}, async () => 't')) tokens.push(token)
  expect(tokens).toEqual([])
})

test('each site has its API where its documentation says', () => {
  expect(github.apiOf(new URL('https://github.com'))).toBe('https://api.github.com')
  expect(github.apiOf(new URL('https://ours.ghe.com'))).toBe('https://api.ours.ghe.com')
  expect(gitea.apiOf(new URL('https://example.test:8443/git'))).toBe('https://example.test:8443/git/api/v1')
})

async function serve(answer) {
  const server = createServer(answer).listen(0, '127.0.0.1')
  await once(server, 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  return `http://127.0.0.1:${server.address().port}`
}

const apiAt = (url, more = {}) =>
  createApi({
    ...github,
    url,
    repository: '',
    memory: createMemory(),
    timeoutMs: 60_000,
    signal: new AbortController().signal,
    ...more,
    names: { host: 'forge', repository: 'a/b' },
    async *credentials() {
      yield { username: 'me', password: 'hunter2' }
    },
  })

test.each([
  [401, '{}', 'githubSignedOut'],
  [403, '{"message":"API rate limit exceeded"}', 'forgeRateLimited'],
  [403, '{"message":"hunter2 may not"}', 'forgeDenied'],
  [502, '<html>', 'forgeRefused'],
])('status %i with %s is %s', async (status, body, code) => {
  const problem = await problemOf(apiAt(await serve((_, response) => response.writeHead(status).end(body)))('pulls'))
  expect(problem.code).toBe(code)
  expect(JSON.stringify(problem)).not.toContain('hunter2')
})

test('a forge that never answers is given up on', async () => {
  expect((await problemOf(apiAt(await serve(() => {}), { timeoutMs: 50 })('pulls'))).code).toBe('forgeUnreachable')
})

test('once Thorp is closing, no new call holds it up', async () => {
  const api = apiAt(await serve((_, response) => response.end('{}')), { signal: AbortSignal.abort() })
  expect((await problemOf(api('pulls'))).code).toBe('forgeUnreachable')
})

test('a redirect is followed within the site, and never to another', async () => {
  const visits = []
  const other = await serve((request, response) => response.end(String(visits.push(request.url))))
  const url = await serve((request, response) => {
    const location = { '/renamed': '/new', '/away': other }[request.url]
    response.writeHead(location ? 307 : 200, location ? { location } : {}).end(`"${request.method}"`)
  })
  expect(await apiAt(url)('renamed', {})).toBe('POST')
  expect((await problemOf(apiAt(url)('away'))).code).toBe('forgeRefused')
  expect(visits).toEqual([])
})

const inSeconds = (seconds) => String(Math.floor(Date.now() / 1000) + seconds)

test.each([
  [429, () => ({ 'retry-after': '600' })],
  [403, () => ({ 'x-ratelimit-limit': '5000', 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': inSeconds(600) })],
  [200, () => ({ 'ratelimit-limit': '2000', 'ratelimit-remaining': '150', 'ratelimit-reset': inSeconds(600) })],
])(
  'after status %i near the rate limit polling rests for as long as it is told, and a person is still served',
  async (status, headers) => {
    let calls = 0
    const url = await serve((_, response) => {
      response.writeHead(++calls === 1 ? status : 200, headers()).end('{"message":"API rate limit exceeded"}')
    })
    const memory = createMemory()
    const poll = () => problemOf(apiAt(url, { memory, polling: true })('pulls'))
    await poll()
    const { code, params } = await poll()
    expect([code, calls]).toEqual(['forgeRateLimited', 1])
    expect(Math.abs(params.seconds - 600)).toBeLessThan(60)
    expect(await problemOf(apiAt(url, { memory })('pulls'))).toBeNull()
  },
)

test('a call goes through the proxy that the environment names, unless its host is exempt', async () => {
  const url = await serve((_, response) => response.end('"answer"'))
  const tunnels = []
  const server = createServer().listen(0, '127.0.0.1')
  server.on('connect', (request, near) => {
    tunnels.push(request.url)
    near.on('error', () => {}).write('HTTP/1.1 200 OK\r\n\r\n')
    near.pipe(connect(Number(new URL(url).port), '127.0.0.1').on('error', () => {})).pipe(near)
  })
  await once(server, 'listening')
  onTestFinished(() => void server.close())
  const env = { HTTP_PROXY: `127.0.0.1:${server.address().port}` }
  for (const exempt of ['', '127.0.0.1']) {
    expect(await apiAt(url, { proxy: proxyOf({ ...env, NO_PROXY: exempt }) })('pulls')).toBe('answer')
    expect(tunnels).toEqual([new URL(url).host])
  }
})
