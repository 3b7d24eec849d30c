// What the stand-ins for GitHub and GitLab share: real git over HTTP, entity tags, and a way in for the test.
import { execFileSync, spawnSync } from 'node:child_process'
import { hash } from 'node:crypto'
import { existsSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { buffer } from 'node:stream/consumers'

const [dir, token] = process.argv.slice(2)

export const seen = { authorizations: [], breaches: [], calls: [] }

/** Runs git in a hosted repository; undefined if there is none. */
export function gitOf(name) {
  const cwd = join(dir, `${name}.git`)
  return existsSync(cwd) ? (...args) => execFileSync('git', args, { cwd, encoding: 'utf8' }).trim() : undefined
}

export const tipOf = (git, branch) => git('for-each-ref', '--format=%(objectname)', `refs/heads/${branch}`)

/** Undefined if the two conflict. */
export function mergedTree(git, head, base) {
  try {
    return git('merge-tree', '--write-tree', base, head)
  } catch {}
}

export const isBehind = (git, head, base) => git('rev-list', `${head}..${base}`) !== ''

export function squash(git, { title, head, base }) {
  const commit = git('commit-tree', '-m', title, '-p', base, mergedTree(git, head, base))
  git('update-ref', `refs/heads/${base}`, commit)
  return commit
}

export function pageOf(items, query, usualSize) {
  const size = Math.min(Number(query.get('per_page') ?? usualSize), 100)
  const start = (Number(query.get('page') ?? 1) - 1) * size
  return items.slice(start, start + size)
}

function serveGit(request, { pathname, search }, input, response) {
  const env = {
    ...process.env,
    GIT_PROJECT_ROOT: dir,
    GIT_HTTP_EXPORT_ALL: '1',
    REMOTE_USER: 'tester',
    REQUEST_METHOD: request.method,
    PATH_INFO: pathname,
    QUERY_STRING: search.slice(1),
    CONTENT_TYPE: request.headers['content-type'],
    HTTP_CONTENT_ENCODING: request.headers['content-encoding'],
    GIT_PROTOCOL: request.headers['git-protocol'],
  }
  const { stdout } = spawnSync('git', ['http-backend'], { env, input, maxBuffer: 1 << 28 })
  const end = stdout.indexOf('\r\n\r\n')
  const { Status = '200', ...headers } = Object.fromEntries(
    stdout
      .toString('latin1', 0, end)
      .split('\r\n')
      .map((line) => line.split(': ')),
  )
  response.writeHead(Number.parseInt(Status, 10), headers).end(stdout.subarray(end + 4))
}

const stored = []
// Another origin, as where a forge keeps its logs.
const store = createServer((request, response) => {
  if (request.headers.authorization) seen.breaches.push('The token went to another origin')
  response.end(stored[request.url.slice(1)])
})
await new Promise((listening) => store.listen(0, '127.0.0.1', listening))

export const redirectToStored = (text) => [
  302,
  undefined,
  { location: `http://127.0.0.1:${store.address().port}/${stored.push(text) - 1}` },
]

/** `serveApi` answers below `prefix` with a status, a value and any headers. The test calls `controls` by name. */
export async function serveForge({ prefix, headers, serveApi, controls }) {
  const server = createServer(async (request, response) => {
    const target = new URL(request.url, url)
    const input = await buffer(request)
    if (target.pathname === '/control') {
      const [name, ...args] = JSON.parse(input)
      return response.end(JSON.stringify({ seen: () => seen, copyRepository, ...controls }[name](...args) ?? null))
    }
    const [scheme, value = ''] = request.headers.authorization?.split(' ') ?? []
    const secret = scheme === 'Basic' ? atob(value).split(':')[1] : value
    if (scheme) seen.authorizations.push(secret)
    if (target.pathname.startsWith(prefix)) {
      const [status, reply, own] = serveApi(request, target, input, secret === token)
      const body = typeof reply === 'string' ? reply : (JSON.stringify(reply) ?? '')
      const etag = `W/"${hash('sha1', body)}"`
      const unchanged = status === 200 && request.headers['if-none-match'] === etag
      seen.calls.push({ path: request.url, status: unchanged ? 304 : status })
      response.writeHead(unchanged ? 304 : status, { 'content-type': 'application/json', etag, ...headers, ...own })
      response.end(unchanged ? undefined : body)
    } else if (!target.pathname.includes('.git/')) response.writeHead(404).end()
    else if (secret === token) serveGit(request, target, input, response)
    else response.writeHead(401, { 'www-authenticate': 'Basic realm="Forge"' }).end()
  })
  // A test that is waiting for git would not see its connection close, and would use it again.
  server.keepAliveTimeout = 0
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening))
  const url = `http://127.0.0.1:${server.address().port}`
  process.on('disconnect', () => process.exit())
  process.send(url)
  return url
}

/** A forge keeps the branch that a fork proposes in the repository itself, as `ref`. Gives its commit, or ''. */
export function fetchProposed(git, fork, branch, ref) {
  if (!tipOf(gitOf(fork), branch)) return ''
  git('fetch', '-q', join(dir, `${fork}.git`), `+refs/heads/${branch}:${ref}`)
  return git('rev-parse', ref)
}

export const copyRepository = (name, fork) => void gitOf(name)('clone', '-q', '--bare', '.', join(dir, `${fork}.git`))
