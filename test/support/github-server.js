// The process behind startGithub(): real git over HTTP, and the pull request API with GitHub's own examples as replies.
import { readFileSync } from 'node:fs'
import Ajv from 'ajv'
import { fetchProposed, gitOf, isBehind, mergedTree, seen, serveForge, squash, tipOf } from './forge-server.js'
import { feedback } from './github-feedback.js'
import { serveGraphql } from './github-graphql.js'

const file = new URL('../tools/node_modules/@octokit/openapi/generated/ghes-3.19.json', import.meta.url)
// OpenAPI 3.0 allows `nullable` without a type or beside an enum, and ajv does not.
const description = JSON.parse(readFileSync(file, 'utf8'), (_, value) =>
  value?.nullable === true && (!value.type || value.enum)
    ? { anyOf: [{ type: 'null' }, { ...value, nullable: undefined }] }
    : value,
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

const pulls = []
const issues = {}

// Compiling a schema takes far longer than a call.
const compiled = {}

function check(what, schema, value) {
  if (!schema) return seen.breaches.push(`${what}: not described`)
  const rooted = JSON.stringify(schema).replaceAll('"#/', '"github#/')
  compiled[rooted] ??= ajv.compile(JSON.parse(rooted))
  if (!compiled[rooted](value)) seen.breaches.push(`${what}: ${ajv.errorsText(compiled[rooted].errors)}`)
}

// The examples' labels and teams lack fields that the description requires.
const unassigned = { labels: [], requested_teams: [] }
const refusal = (message) => ({ message, documentation_url: 'https://docs.github.com/rest' })
const invalid = (error) => [422, { ...refusal('Validation Failed'), errors: [{ resource: 'PullRequest', ...error }] }]

/** By repository: `queue`, `autoMerge`, `blocked` by a required check, `upToDate` branches only, and `lag` in reads. */
const rules = {}
const entryOf = (pull) => pulls.find((entry) => entry.pull === pull)

function withHead(pull, git) {
  if (pull.state !== 'open') return pull
  const own = rules[entryOf(pull).name] ?? {}
  const base = pull.base.ref
  const tip = fetchProposed(git, pull.head.repo.full_name, pull.head.ref, `refs/pull/${pull.number}/head`)
  const head = tip
  // GitHub moves a pull request to a pushed commit only after a moment.
  if (tip !== pull.head.sha && own.lag-- > 0) return pull
  pull.head.sha = tip
  const behind = tip && isBehind(git, head, base)
  pull.mergeable = !behind || Boolean(mergedTree(git, head, base))
  const ruled = behind && own.upToDate ? 'behind' : own.blocked ? 'blocked' : 'clean'
  pull.mergeable_state = pull.mergeable ? ruled : 'dirty'
  return pull
}

function findNode(id) {
  const entry = pulls.find(({ pull }) => pull.node_id === id)
  withHead(entry.pull, gitOf(entry.name))
  return { entry, rules: rules[entry.name] ?? {} }
}

const { handlers: more, controls } = feedback(example)

const handlers = {
  ...more,
  'repos/get': ({ name }) => {
    const { parent, source, template_repository, ...repository } = example('full-repository-default-response')
    const allowed = { allow_merge_commit: false, allow_rebase_merge: false, allow_squash_merge: true }
    return [
      200,
      {
        ...repository,
        language: null,
        ...allowed,
        permissions: { admin: false, pull: true, push: name.startsWith('tester/') },
        allow_auto_merge: Boolean(rules[name]?.autoMerge),
      },
    ]
  },
  'meta/get': () => [200, example('api-overview')],
  'pulls/list': ({ own, query }) => [
    200,
    own
      .filter(({ state }) => ['all', state].includes(query.get('state') ?? 'open'))
      .filter(({ head }) => !query.get('head')?.includes(':') || query.get('head') === head.label)
      .filter(({ base }) => [null, base.ref].includes(query.get('base')))
      // The examples of the two forms differ in more than their extra fields.
      .map(({ number, html_url, state, title, body, head, base, draft }) => ({
        ...example('pull-request-simple-items')[0],
        ...unassigned,
        ...{ number, html_url, state, title, body, head, base, draft },
      })),
  ],
  'pulls/create': ({ own, body: { head: label, base, title, body, draft = false }, git, name, owner }) => {
    const [from, head] = label.includes(':') ? label.split(':') : [owner, label]
    const source = name.replace(owner, from)
    const tip = fetchProposed(git, source, head, `refs/pull/${own.length + 1}/head`)
    if (!tip || !tipOf(git, base)) return invalid({ field: tip ? 'base' : 'head', code: 'invalid' })
    if (own.some((pull) => pull.state === 'open' && pull.head.ref === head && pull.base.ref === base)) {
      return invalid({ code: 'custom', message: `A pull request already exists for ${head}.` })
    }
    if (!git('rev-list', `${base}..${tip}`))
      return invalid({ code: 'custom', message: `No commits between ${base} and ${head}` })
    const number = own.length + 1
    const pull = { ...example('pull-request'), ...unassigned, number, title, body, state: 'open', merged: false }
    pull.html_url = `${url}/${name}/pull/${number}`
    pull.node_id = `PR_${pulls.length}`
    const repo = (full_name) => ({ ...pull.base.repo, full_name, default_branch: 'main' })
    Object.assign(pull, { draft, user: { ...pull.user, login: from } })
    Object.assign(pull.head, { ref: head, label: `${from}:${head}`, repo: repo(source) })
    Object.assign(pull.base, { ref: base, repo: repo(name) })
    pulls.push({ name, pull })
    return [201, pull]
  },
  'pulls/get': ({ pull, git }) => [200, withHead(pull, git)],
  'pulls/update': ({ pull, git, body: { base = pull.base.ref, ...body } }) => [
    200,
    Object.assign(withHead(pull, git), body, { base: { ...pull.base, ref: base } }),
  ],
  'issues/get': ({ name, params: { issue_number: number } }) => [
    200,
    { ...example('issue'), number: Number(number), ...issues[`${name} ${number}`] },
  ],
  // As in a repository that allows only squashing.
  'pulls/merge': ({ name, pull, git, body }) => {
    if (rules[name]?.queue) return [405, refusal('Changes must be made through the merge queue')]
    if (body.merge_method !== 'squash') return [405, refusal('Merge commits are not allowed on this repository.')]
    withHead(pull, git)
    if (body.sha && body.sha !== pull.head.sha) return [409, refusal('Head branch was modified.')]
    if (pull.draft) return [405, refusal('Pull Request is still a draft')]
    if (pull.mergeable_state !== 'clean') return [405, refusal('Pull Request is not mergeable')]
    const sha = squash(git, { title: pull.title, head: pull.head.sha, base: pull.base.ref })
    Object.assign(pull, { state: 'closed', merged: true })
    return [200, { sha, merged: true, message: 'Pull Request successfully merged' }]
  },
}

const routes = Object.entries(description.paths).flatMap(([template, operations]) => {
  const pattern = new RegExp(
    `^/api/v3${template.replace(/{([\w-]+)}/g, (_, name) => `(?<${name.replaceAll('-', '_')}>[^/]+)`)}$`,
  )
  return Object.entries(operations)
    .filter(([, { operationId }]) => handlers[operationId])
    .map(([method, operation]) => ({ method, pattern, operation }))
})

function serveApi(request, { pathname, searchParams: query }, input, signedIn) {
  // Thorp asks for the other forges' APIs to tell which this is.
  if (!/^\/api\/(v3\/|graphql$)/.test(pathname)) return [404, refusal('Not Found')]
  if (pathname === '/api/graphql')
    return signedIn ? [200, serveGraphql(JSON.parse(input), findNode)] : [401, refusal('Bad credentials')]
  const { pattern, operation } =
    routes.find(({ method, pattern }) => method === request.method.toLowerCase() && pattern.test(pathname)) ?? {}
  const params = pattern?.exec(pathname).groups ?? {}
  const { owner, repo, pull_number: number } = params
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
  if (pathname !== '/api/v3/meta' && !signedIn) return general(401, 'Bad credentials')
  const name = `${owner}/${repo}`
  const git = gitOf(name)
  const own = pulls.filter((entry) => entry.name === name).map(({ pull }) => pull)
  if (owner && (!git || (number && !own[number - 1]))) return general(404, 'Not Found')
  const [status, reply, headers] = handlers[operation.operationId]({
    owner,
    name,
    own,
    pull: own[number - 1],
    params,
    query,
    body,
    git,
  })
  const described = resolve(operation.responses[status])
  if (reply || !described) check(`${what} ${status}`, described?.content['application/json'].schema, reply)
  return [status, reply, headers]
}

const url = await serveForge({
  prefix: '/api/',
  headers: { 'x-github-enterprise-version': '3.19.0' },
  serveApi,
  controls: {
    ...controls,
    addIssue(repository, { title, text, comment }) {
      issues[`${repository} 100`] = { title, body: text }
      controls.addComment(repository, 100, { by: 'tester', text: comment })
      return `${url}/${repository}/issues/100`
    },
    setRules: (repository, given) => void Object.assign(rules, { [repository]: given }),
  },
})
