import type { PullCheck } from '../../../protocol/pulls.ts'
import { type Api, unlessDenied } from '../api.ts'
import { logOf } from '../logs.ts'
import type { List } from '../pages.ts'
import type { Check } from '../snapshot.ts'

interface CheckRun {
  id: number
  name: string
  status: string
  conclusion: string | null
  html_url: string | null
  check_suite: { id: number } | null
  app: { id: number; slug?: string } | null
  output: { title: string | null; summary: string | null; text: string | null; annotations_count: number }
}

interface Annotation {
  path: string
  start_line: number
  message: string | null
}

interface WorkflowRun {
  id: number
  workflow_id: number
  event: string
  check_suite_id?: number
}

/** The other conclusions, such as `cancelled`, say nothing about the code. */
const CONCLUSIONS: Record<string, PullCheck['state']> = {
  success: 'passed',
  failure: 'failed',
  timed_out: 'failed',
  startup_failure: 'failed',
  action_required: 'pending',
}

const isAction = ({ app }: CheckRun) => app?.slug === 'github-actions'

/** The newest of those with each key. */
const newest = <Item extends { id: number }>(items: Item[], keyOf: (item: Item) => string) => [
  ...new Map(items.toSorted((a, b) => a.id - b.id).map((item) => [keyOf(item), item])).values(),
]

/**
 * A workflow that runs again for the same commit makes a new suite, and GitHub lists the old one's runs too. Names
 * alone cannot tell which are old, since two workflows may each have a job of one name.
 */
async function currentRuns(list: List, commit: string): Promise<CheckRun[]> {
  const runs = await list<CheckRun>(`commits/${commit}/check-runs`, 'check_runs')
  const suites = new Set(runs.filter(isAction).map(({ check_suite }) => check_suite?.id))
  const workflows =
    (suites.size > 1 && (await unlessDenied(list<WorkflowRun>(`actions/runs?head_sha=${commit}`, 'workflow_runs')))) ||
    []
  const latest = newest(workflows, ({ workflow_id, event }) => `${workflow_id} ${event}`)
  const superseded = workflows.filter((workflow) => !latest.includes(workflow)).map((old) => old.check_suite_id)
  return newest(
    runs.filter(({ check_suite }) => !check_suite || !superseded.includes(check_suite.id)),
    (run) => `${run.app?.id} ${isAction(run) && run.check_suite?.id} ${run.name}`,
  )
}

export async function checkRuns(api: Api, list: List, commit: string): Promise<Check[]> {
  const checks: Check[] = []
  for (const run of await currentRuns(list, commit)) {
    const { id, name, output } = run
    const state = run.status === 'completed' ? (CONCLUSIONS[run.conclusion ?? ''] ?? 'skipped') : 'pending'
    const lines = [output.title]
    if (state === 'failed') {
      const notes = output.annotations_count > 0 && (await unlessDenied(api(`check-runs/${id}/annotations`)))
      const places = ((notes || []) as Annotation[]).map((note) => `${note.path}:${note.start_line}: ${note.message}`)
      lines.push(output.summary, ...places, output.text)
    }
    // An action's check run has the id of its job.
    const readLog = isAction(run) ? () => logOf(api, `run:${id}`, () => `actions/jobs/${id}/logs`) : undefined
    checks.push({ id: `run:${id}`, name, state, url: run.html_url, text: lines.filter(Boolean).join('\n'), readLog })
  }
  return checks
}
