import { once } from 'node:events'
import { createServer } from 'node:http'
import { expect, onTestFinished, test } from 'vitest'
import { problemOf } from '../../../test/support/project.ts'
import { createApi } from './api.ts'
import { gitea } from './gitea/gitea.ts'
import { github } from './github/github.ts'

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
])('a token goes only to its own site (%#)', async (driver, site, env, sent) => {
  const tokens = []
  for await (const token of driver.tokens(new URL(site), env, async () => '')) tokens.push(token)
  expect(tokens.includes('t')).toBe(sent)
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

const apiAt = (url, timeoutMs = 60_000) =>
  createApi({
    ...github,
    url,
    timeoutMs,
    signal: new AbortController().signal,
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
  expect((await problemOf(apiAt(await serve(() => {}), 50)('pulls'))).code).toBe('forgeUnreachable')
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
