// The checks and reviews of the GitHub stand-in.
import { pageOf, redirectToStored } from './forge-server.js'

const PERMISSIONS = { tester: 'admin', writer: 'write', reader: 'read' }
const VERDICTS = { approved: 'APPROVED', changes: 'CHANGES_REQUESTED', comment: 'COMMENTED', draft: 'PENDING' }

export function feedback(example) {
  const kept = { statuses: [], runs: [], reviews: [], comments: [], plain: [], workflows: [] }
  const logs = new Map()
  let ids = 0
  const keep = (kind, key, item) => kept[kind].push({ key, item: { ...item, id: ++ids } })
  const all = (kind, key) => kept[kind].filter((entry) => entry.key === key).map(({ item }) => item)
  const userOf = (login) => ({ ...example('pull-request').user, login })

  const handlers = {
    'users/get-authenticated': () => [
      200,
      { ...example('private-user-response-with-public-profile-information'), login: 'tester' },
    ],
    'repos/get-combined-status-for-ref': ({ name, params, query }) => {
      const latest = new Map(all('statuses', `${name} ${params.ref}`).map((status) => [status.context, status]))
      return [200, { ...example('combined-commit-status'), statuses: pageOf([...latest.values()], query, 30) }]
    },
    'checks/list-for-ref': ({ name, params, query }) => {
      const runs = all('runs', `${name} ${params.ref}`)
      return [200, { total_count: runs.length, check_runs: pageOf(runs, query, 30) }]
    },
    'actions/list-workflow-runs-for-repo': ({ name, query }) => {
      const runs = all('workflows', `${name} ${query.get('head_sha')}`).toReversed()
      return [200, { total_count: runs.length, workflow_runs: pageOf(runs, query, 30) }]
    },
    'actions/download-job-logs-for-workflow-run': ({ params }) => redirectToStored(logs.get(Number(params.job_id))),
    'issues/list-comments': ({ name, params, query }) => [
      200,
      pageOf(all('plain', `${name} ${params.issue_number}`), query, 30),
    ],
    'checks/list-annotations': () => [200, example('check-annotation-items')],
    'pulls/list-reviews': ({ name, pull, query }) => [200, pageOf(all('reviews', `${name} ${pull.number}`), query, 30)],
    'pulls/list-review-comments': ({ name, pull, query }) => [
      200,
      pageOf(all('comments', `${name} ${pull.number}`), query, 30),
    ],
    'repos/get-collaborator-permission-level': ({ params: { username } }) => {
      const permission = PERMISSIONS[username] ?? 'none'
      return [200, { permission, role_name: permission, user: null }]
    },
  }

  const controls = {
    setCheck(repository, commit, { name, state, text = null, url = null }) {
      const status = {
        ...example('combined-commit-status').statuses[0],
        context: name,
        description: text,
        target_url: url,
      }
      keep('statuses', `${repository} ${commit}`, {
        ...status,
        state: { passed: 'success', failed: 'failure' }[state] ?? state,
      })
    },
    addCheckRun(repository, commit, run) {
      const [usual] = example('check-run-paginated').check_runs
      keep('runs', `${repository} ${commit}`, { ...usual, app: null, ...run })
    },
    /** Each run of a workflow is a suite of its own, with a check run for each job. */
    addWorkflowRun(repository, commit, { workflow = 1, event = 'pull_request', jobs }) {
      const [[usual], [{ app }]] = [
        example('workflow-run-paginated').workflow_runs,
        example('check-run-paginated').check_runs,
      ]
      const suite = { id: ++ids }
      keep('workflows', `${repository} ${commit}`, { ...usual, workflow_id: workflow, event, check_suite_id: suite.id })
      for (const { log = '', ...job } of jobs) {
        const output = { title: null, summary: null, text: null, annotations_count: 0, annotations_url: '' }
        controls.addCheckRun(repository, commit, {
          ...job,
          output,
          check_suite: suite,
          app: { ...app, slug: 'github-actions' },
        })
        logs.set(ids, log)
      }
    },
    failJob(repository, commit, { name, output }) {
      const lines = ['##[group]Run npm test', '##[endgroup]', ...output, '##[error]Process completed with exit code 1.']
      const after = ['Post job cleanup.', '[command]/usr/bin/git version', 'Cleaning up orphan processes']
      const log = [...lines, ...after].map((line) => `2025-01-02T03:04:05.1234567Z ${line}\n`).join('')
      controls.addWorkflowRun(repository, commit, { jobs: [{ name, conclusion: 'failure', log: `\ufeff${log}` }] })
    },
    addComment(repository, number, { by, text }) {
      keep('plain', `${repository} ${number}`, { ...example('issue-comment-items')[0], user: userOf(by), body: text })
    },
    addReview(repository, number, { by, verdict, text = '', comments = [] }) {
      const [key, user] = [`${repository} ${number}`, userOf(by)]
      keep('reviews', key, { ...example('pull-request-review-items')[0], user, body: text, state: VERDICTS[verdict] })
      const pull_request_review_id = ids
      for (const { path, line, text: body } of comments) {
        const [usual] = example('pull-request-review-comment-items')
        keep('comments', key, { ...usual, user, pull_request_review_id, path, line, body })
      }
    },
  }
  return { handlers, controls }
}
