// The process behind startGitlab(). Its routes, parameters and fields follow https://docs.gitlab.com/api/.
import { fetchProposed, gitOf, isBehind, mergedTree, pageOf, seen, serveForge, squash, tipOf } from './forge-server.js'

const USERS = { tester: [1, 40], writer: [2, 30], reader: [3, 20], stranger: [4, null] }
const userOf = (username) => ({ id: USERS[username][0], username, name: username, state: 'active' })
const notFound = (what) => [404, { message: `404 ${what} Not Found` }]
const unauthorized = [401, { message: '401 Unauthorized' }]
const projects = new Map()
let ids = 0

function projectOf(name) {
  if (!projects.has(name)) projects.set(name, { id: ++ids, requests: [], jobs: [], mayMerge: true })
  return projects.get(name)
}

const nameOf = (id) => [...projects].find(([, project]) => project.id === id)[0]
/** A project outside the team's group is the stranger's, unless it is the tester's own. */
const ownerOf = (name) => (name.startsWith('stranger/') ? 'stranger' : 'tester')

function shown({ notes, approvers, reviewers, ...request }, git) {
  if (request.state !== 'opened') return request
  const { source_branch, target_branch: base, iid, title } = request
  const sha = fetchProposed(git, nameOf(request.source_project_id), source_branch, `refs/merge-requests/${iid}/head`)
  const conflicts = sha && isBehind(git, sha, base) && !mergedTree(git, sha, base)
  return {
    ...request,
    sha,
    ...(title.startsWith('Draft:') && { detailed_merge_status: 'draft_status' }),
    ...(conflicts && { detailed_merge_status: 'conflict' }),
  }
}

const PAGED = ['page', 'per_page']

/** Each is the route below a project, the parameters that it takes, and its answer. */
const routes = [
  [
    'GET',
    [],
    ({ project, name }) => [
      200,
      {
        path_with_namespace: name,
        default_branch: 'main',
        permissions: { project_access: ownerOf(name) === 'tester' ? { access_level: 40 } : null, group_access: null },
        id: project.id,
        merge_method: 'merge',
        squash_option: 'always',
      },
    ],
  ],
  [
    'GET /merge_requests',
    ['state', 'source_branch', 'target_branch', ...PAGED],
    ({ project, query, git }) => {
      const fits = (request) => (key) => [null, 'all', request[key]].includes(query.get(key))
      const found = project.requests.filter((request) =>
        ['state', 'source_branch', 'target_branch'].every(fits(request)),
      )
      return [200, pageOf(found, query, 20).map((request) => shown(request, git))]
    },
  ],
  [
    'POST /merge_requests',
    ['source_branch', 'target_branch', 'title', 'description', 'target_project_id'],
    ({ project: source, name: from, body }) => {
      const name = nameOf(body.target_project_id ?? source.id)
      const [project, git] = [projectOf(name), gitOf(name)]
      if (!tipOf(gitOf(from), body.source_branch)) return [400, { message: { source_branch: ['does not exist'] } }]
      if (
        project.requests.some(({ state, source_branch }) => state === 'opened' && source_branch === body.source_branch)
      )
        return [409, { message: ['Another open merge request already exists for this source branch'] }]
      if (/^\/(merge|close|approve)\b/m.test(body.description)) seen.breaches.push('A quick action would have run')
      const iid = project.requests.length + 1
      const request = {
        ...body,
        ...{
          id: ++ids,
          iid,
          state: 'opened',
          author: userOf(ownerOf(from)),
          source_project_id: source.id,
          target_project_id: project.id,
        },
        ...{
          web_url: `${url}/${name}/-/merge_requests/${iid}`,
          detailed_merge_status: 'mergeable',
          head_pipeline: null,
        },
        ...{ notes: [], approvers: [], reviewers: [] },
      }
      project.requests.push(request)
      return [201, shown(request, git)]
    },
  ],
  ['GET /merge_requests/:id', [], ({ request, git }) => [200, shown(request, git)]],
  [
    'PUT /merge_requests/:id',
    ['state_event', 'title', 'target_branch'],
    ({ request, git, body: { state_event, ...body } }) => [
      200,
      shown(Object.assign(request, body, state_event && { ...shown(request, git), state: 'closed' }), git),
    ],
  ],
  ['GET /issues/:id', [], ({ project }) => [200, project.issue]],
  ['GET /issues/:id/notes', ['sort', ...PAGED], ({ project, query }) => [200, pageOf(project.issueNotes, query, 20)]],
  [
    'PUT /merge_requests/:id/merge',
    ['sha', 'squash'],
    ({ project, request, body, git }) => {
      const { sha, title, target_branch: base } = shown(request, git)
      const head = sha
      if (!project.mayMerge) return unauthorized
      if (request.state !== 'opened' || title.startsWith('Draft:') || !mergedTree(git, head, base))
        return [405, { message: '405 Method Not Allowed' }]
      if (body.sha && body.sha !== sha) return [409, { message: 'SHA does not match HEAD of source branch' }]
      squash(git, { title, head, base })
      return [200, shown(Object.assign(request, { sha, state: 'merged' }), git)]
    },
  ],
  [
    'GET /merge_requests/:id/notes',
    ['sort', ...PAGED],
    ({ request: { notes }, query }) => [
      200,
      pageOf(query.get('sort') === 'asc' ? notes : notes.toReversed(), query, 20),
    ],
  ],
  ['GET /merge_requests/:id/approvals', [], ({ request }) => [200, { approved_by: request.approvers }]],
  ['GET /merge_requests/:id/reviewers', PAGED, ({ request, query }) => [200, pageOf(request.reviewers, query, 20)]],
  [
    'GET /repository/commits/:id/statuses',
    PAGED,
    ({ project, id, query }) => [
      200,
      pageOf(
        project.jobs.filter(({ sha }) => sha === id),
        query,
        20,
      ),
    ],
  ],
  [
    'GET /jobs/:id/trace',
    [],
    ({ project, id }) => {
      const trace = project.traces?.[id]
      return trace ? [200, trace, { 'content-type': 'text/plain' }] : notFound('Job')
    },
  ],
  [
    'GET /members/all/:id',
    [],
    ({ id }) => {
      const [username, [, level]] = Object.entries(USERS).find(([, [userId]]) => userId === Number(id))
      return level ? [200, { ...userOf(username), access_level: level }] : notFound('Member')
    },
  ],
]

function serveApi({ method }, { pathname, searchParams: query }, input, signedIn) {
  if (!signedIn) return unauthorized
  if (pathname === '/api/v4/user') return [200, userOf('tester')]
  const [, encoded = '', rest = ''] = /^\/api\/v4\/projects\/([^/]+)(.*)$/.exec(pathname) ?? []
  const id = /\/([\da-f]+)(?=\/|$)/.exec(rest)?.[1]
  const what = `${method} ${rest.replace(`/${id}`, '/:id')}`.trim()
  const [, parameters, answer] = routes.find(([route]) => route === what) ?? []
  const body = input.length > 0 ? JSON.parse(input) : {}
  const unknown = [...query.keys(), ...Object.keys(body)].filter((key) => !parameters?.includes(key))
  if (!answer || unknown.length > 0) {
    seen.breaches.push(`${method} ${pathname} ${unknown}: not described`)
    return [404, { error: '404 Not Found' }]
  }
  const byId = [...projects].find(([, project]) => String(project.id) === encoded)
  const name = byId?.[0] ?? decodeURIComponent(encoded)
  const git = gitOf(name)
  if (!git) return notFound('Project')
  const project = projectOf(name)
  if (project.moved && !byId) {
    if (method !== 'GET') return [405, { message: 'Non GET methods are not allowed for moved projects' }]
    return [
      301,
      'This resource has been moved permanently',
      { location: `${url}/api/v4/projects/${project.id}${rest}?${query}` },
    ]
  }
  const request = project.requests[id - 1]
  if (what.includes('merge_requests/:id') && !request) return notFound('Merge Request')
  return answer({ project, name, request, id, query, body, git })
}

const controls = {
  setCheck(repository, sha, { name, state, text = null, url: target_url = null, allow_failure = false }) {
    const status = { pending: 'running', passed: 'success', failed: 'failed' }[state]
    projectOf(repository).jobs.push({ id: ++ids, sha, name, status, description: text, target_url, allow_failure })
  },
  failJob(repository, sha, { name, output }) {
    controls.setCheck(repository, sha, { name, state: 'failed' })
    const section = (edge, id) => `section_${edge}:1735787045:${id}\r\u001b[0K`
    const trace = [
      `${section('start', 'step_script')}\u001b[36;1mExecuting "step_script" stage of the job script\u001b[0;m`,
      ...output,
      `${section('end', 'step_script')}${section('start', 'cleanup_file_variables')}Cleaning up project directory`,
      `${section('end', 'cleanup_file_variables')}\u001b[31;1mERROR: Job failed: exit code 1`,
      '\u001b[0;m',
    ]
    projectOf(repository).traces = { ...projectOf(repository).traces, [ids]: trace.join('\n') }
  },
  addComment(repository, iid, { by, text }) {
    projectOf(repository).requests[iid - 1].notes.push({
      id: ++ids,
      type: null,
      body: text,
      author: userOf(by),
      system: false,
    })
  },
  addReview(repository, iid, { by, verdict, text = '', comments = [] }) {
    const { notes, approvers, reviewers } = projectOf(repository).requests[iid - 1]
    const user = userOf(by)
    const note = (body, more) => notes.push({ id: ++ids, type: null, body, author: user, system: false, ...more })
    for (const { path, line, text } of comments) {
      const position = { position_type: 'text', old_path: path, new_path: path, old_line: null, new_line: line }
      note(text, { type: 'DiffNote', resolvable: true, resolved: false, position })
    }
    if (text) note(text, verdict === 'comment' && { type: 'DiscussionNote', resolvable: true, resolved: false })
    if (verdict === 'approved') approvers.push({ user })
    if (verdict === 'changes') reviewers.push({ user, state: 'requested_changes' })
    if (verdict !== 'comment')
      note(verdict === 'changes' ? 'requested changes' : 'approved this merge request', { system: true })
  },
  addIssue(repository, { title, text, comment }) {
    const author = userOf('tester')
    const issueNotes = [
      { author, body: comment, system: false },
      { author, body: 'changed the description', system: true },
    ]
    Object.assign(projectOf(repository), { issue: { iid: 1, title, description: text, author }, issueNotes })
    return `${url}/${repository}/-/issues/1`
  },
  changeProject: (repository, change) => void Object.assign(projectOf(repository), change),
  changeRequest: (repository, iid, change) => void Object.assign(projectOf(repository).requests[iid - 1], change),
}

const url = await serveForge({ prefix: '/api/v4/', headers: {}, serveApi, controls })
