// The process behind startGithub(): real git over HTTP, and the pull request API with GitHub's own examples as replies.
import { execFileSync, spawnSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import Ajv from 'ajv'

const [dir, token] = process.argv.slice(2)
const file = new URL('../tools/node_modules/@octokit/openapi/generated/ghes-3.19.json', import.meta.url)
// OpenAPI 3.0 allows `nullable` without a type, and ajv does not.
const description = JSON.parse(readFileSync(file, 'utf8'), (_, value) =>
  value?.nullable === true && !value.type ? { anyOf: [{ type: 'null' }, { ...value, nullable: undefined }] } : value,
)
const ajv = new Ajv({ strict: false, validateFormats: false, validateSchema: false, logger: false })
ajv.addSchema({ components: { schemas: description.components.schemas } }, 'github')
const resolve = (node) =>
  node?.$ref
    ? node.$ref
        .split('/')
        .slice(1)
        .reduce((at, key) => at[key], description)
    : node
const example = (name) => structuredClone(description.components.examples[name].value)

const seen = { authorizations: [], breaches: [] }
const pulls = []

function check(what, schema, value) {
  if (!schema) return seen.breaches.push(`${what}: not described`)
  const rooted = JSON.parse(JSON.stringify(schema).replaceAll('"#/', '"github#/'))
  if (!ajv.validate(rooted, value)) seen.breaches.push(`${what}: ${ajv.errorsText()}`)
}

// The examples' labels and teams lack fields that the description requires.
const unassigned = { labels: [], requested_teams: [] }
const refusal = (message) => ({ message, documentation_url: 'https://docs.github.com/rest' })
const invalid = (error) => [422, { ...refusal('Validation Failed'), errors: [{ resource: 'PullRequest', ...error }] }]

function withHead(pull, git) {
  if (pull.state === 'open')
    pull.head.sha = git('for-each-ref', '--format=%(objectname)', `refs/heads/${pull.head.ref}`)
  return pull
}

const handlers = {
  'meta/get': () => [200, example('api-overview')],
  'pulls/list': ({ own, query, owner }) => [
    200,
    own
      .filter(({ state }) => ['all', state].includes(query.get('state') ?? 'open'))
      .filter(({ head }) => !query.get('head')?.includes(':') || query.get('head') === `${owner}:${head.ref}`)
      // The examples of the two forms differ in more than their extra fields.
      .map(({ number, html_url, state, title, body, head, base }) => ({
        ...example('pull-request-simple-items')[0],
        ...unassigned,
        ...{ number, html_url, state, title, body, head, base },
      })),
  ],
  'pulls/create': ({ own, body: { head, base, title, body }, git, name }) => {
    for (const [field, ref] of Object.entries({ head, base })) {
      if (!git('for-each-ref', `refs/heads/${ref}`)) return invalid({ field, code: 'invalid' })
    }
    if (own.some((pull) => pull.state === 'open' && pull.head.ref === head && pull.base.ref === base)) {
      return invalid({ code: 'custom', message: `A pull request already exists for ${head}.` })
    }
    if (!git('rev-list', `${base}..${head}`))
      return invalid({ code: 'custom', message: `No commits between ${base} and ${head}` })
    const number = own.length + 1
    const pull = { ...example('pull-request'), ...unassigned, number, title, body, state: 'open', merged: false }
    pull.html_url = `${url}/${name}/pull/${number}`
    pull.head.ref = head
    pull.base.ref = base
    pulls.push({ name, pull })
    return [201, pull]
  },
  'pulls/get': ({ pull, git }) => [200, withHead(pull, git)],
  'pulls/update': ({ pull, body }) => [200, Object.assign(pull, body)],
  // As in a repository that allows only squashing.
  'pulls/merge': ({ pull, git, body }) => {
    if (body.merge_method !== 'squash') return [405, refusal('Merge commits are not allowed on this repository.')]
    if (body.sha && body.sha !== withHead(pull, git).head.sha) return [409, refusal('Head branch was modified.')]
    const sha = git('commit-tree', '-m', pull.title, '-p', pull.base.ref, `${pull.head.ref}^{tree}`)
    git('update-ref', `refs/heads/${pull.base.ref}`, sha)
    Object.assign(pull, { state: 'closed', merged: true })
    return [200, { sha, merged: true, message: 'Pull Request successfully merged' }]
  },
}

function serveApi(request, { pathname, searchParams: query }, input, signedIn) {
  const [, owner, repo, number, rest] =
    /^\/api\/v3\/repos\/([^/]+)\/([^/]+)\/pulls(?:\/(\d+))?(.*)$/.exec(pathname) ?? []
  const template = owner ? `/repos/{owner}/{repo}/pulls${number ? '/{pull_number}' : ''}${rest}` : pathname.slice(7)
  const operation = description.paths[template]?.[request.method.toLowerCase()]
  const what = `${request.method} ${pathname}`
  if (!handlers[operation?.operationId]) {
    seen.breaches.push(`${what}: no such operation`)
    return [404, refusal('Not Found')]
  }
  if (!request.headers['user-agent']) seen.breaches.push(`${what}: no User-Agent`)
  for (const [key, value] of query) {
    const { schema } = operation.parameters.map(resolve).find((one) => one.in === 'query' && one.name === key) ?? {}
    check(`${what} ?${key}`, schema, schema?.type === 'integer' ? Number(value) : value)
  }
  const body = input.length > 0 ? JSON.parse(input) : undefined
  if (body || operation.requestBody?.required) {
    const schema = operation.requestBody?.content['application/json'].schema
    check(`${what} body`, schema && { ...schema, additionalProperties: false }, body)
  }

  // GitHub gives these two for any operation, without listing them for each.
  const general = (status, message) => {
    check(`${what} ${status}`, { $ref: '#/components/schemas/basic-error' }, refusal(message))
    return [status, refusal(message)]
  }
  if (owner && !signedIn) return general(401, 'Bad credentials')
  const name = `${owner}/${repo}`
  const cwd = join(dir, `${name}.git`)
  const own = pulls.filter((entry) => entry.name === name).map(({ pull }) => pull)
  if (owner && (!existsSync(cwd) || (number && !own[number - 1]))) return general(404, 'Not Found')
  const git = (...args) => execFileSync('git', args, { cwd, encoding: 'utf8' }).trim()
  const [status, reply] = handlers[operation.operationId]({ owner, name, own, pull: own[number - 1], query, body, git })
  check(`${what} ${status}`, resolve(operation.responses[status])?.content['application/json'].schema, reply)
  return [status, reply]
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

const server = createServer(async (request, response) => {
  const target = new URL(request.url, url)
  const input = await buffer(request)
  if (target.pathname === '/seen') return response.end(JSON.stringify(seen))
  const [scheme, value = ''] = request.headers.authorization?.split(' ') ?? []
  const secret = scheme === 'Basic' ? atob(value).split(':')[1] : value
  if (scheme) seen.authorizations.push(secret)
  if (target.pathname.startsWith('/api/v3/')) {
    const [status, reply] = serveApi(request, target, input, secret === token)
    response.writeHead(status, { 'content-type': 'application/json', 'x-github-enterprise-version': '3.19.0' })
    response.end(JSON.stringify(reply))
  } else if (secret === token) serveGit(request, target, input, response)
  else response.writeHead(401, { 'www-authenticate': 'Basic realm="GitHub"' }).end()
})
await new Promise((listening) => server.listen(0, '127.0.0.1', listening))
const url = `http://127.0.0.1:${server.address().port}`
process.on('disconnect', () => process.exit())
process.send(url)
