import { expect } from 'vitest'

export const WORKFLOW = {
  '.gitea/workflows/ci.yml': 'on: pull_request\njobs:\n  unit:\n    runs-on: any\n    steps:\n      - run: npm test\n',
}

/** Takes the next job of a repository as a runner does, by the runner's own protocol, and fails it with this output. */
export async function failNextJob(url, registrationToken, output) {
  let headers = {}
  async function call(method, body) {
    const response = await fetch(`${url}/api/actions/runner.v1.RunnerService/${method}`, {
      method: 'POST',
      headers: { ...headers, 'content-type': 'application/json' },
      body: JSON.stringify(body),
    })
    if (!response.ok) throw new Error(`${method}: ${await response.text()}`)
    return response.json()
  }
  const { runner } = await call('Register', { name: 'runner', token: registrationToken, labels: ['any'] })
  headers = { 'x-runner-uuid': runner.uuid, 'x-runner-token': runner.token }
  let task
  await expect.poll(async () => (task ??= (await call('FetchTask', {})).task)).toBeDefined()
  const time = new Date().toISOString()
  const lines = [
    ...output,
    '  ❌  Failure - Main npm test',
    "exitcode '1': failure",
    'Cleaning up container for job unit',
  ]
  await call('UpdateLog', { taskId: task.id, rows: lines.map((content) => ({ time, content })), noMore: true })
  await call('UpdateTask', { state: { id: task.id, result: 'RESULT_FAILURE', stoppedAt: time } })
}
