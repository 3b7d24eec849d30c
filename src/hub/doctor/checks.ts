import { planWakes } from '../../protocol/mentions.ts'
import type { Agent, Channel, Handle, Host, Message, Person } from '../../protocol/model.ts'
import { type CodeWith, createProblem, describeProblem, type Problem, toProblem } from '../../protocol/problem.ts'
import { gitProblems } from '../../protocol/problems/git.ts'
import type { Check } from '../../protocol/reports.ts'
import { checkSource } from '../agents/clone.ts'
import type { Hub } from '../core/hub.ts'
import { markRetired, noticeFor } from '../messages/addressees.ts'
import { getPerson } from '../records/people.ts'
import type { RequestRecord } from '../records/requests.ts'
import type { RunRecord } from '../records/runs.ts'

const found = (check: Check['check'], ok: boolean, finding: Problem, runId?: string): Check => ({
  check,
  ok,
  detail: describeProblem(finding),
  finding,
  ...(runId && { runId }),
})

export function checkHost(host: Host | undefined): Check {
  if (!host) return found('host', false, createProblem('hostMissing'))
  const { name, connected, problem } = host
  return found('host', connected, problem ?? createProblem(connected ? 'checkHost' : 'hostOffline', { name }))
}

/** The CLIs that these agents use, an ACP agent's by its own command; with no agents, whether any CLI would do. */
export async function checkClis(hub: Hub, { id: hostId, providers }: Host, agents: Agent[]): Promise<Check[]> {
  const used = (providers ?? []).filter(({ id, state }) =>
    agents.length > 0 ? agents.some(({ provider }) => provider === id) : state === 'ready',
  )
  if (used.length === 0) return [found('cli', false, createProblem('checkNoCli'))]
  const commands = agents.length > 0 ? agents.filter((it) => it.provider === 'acp').map((it) => it.command) : [null]
  const checkCommand = (command: string | null) =>
    hub.hosts
      .commands(hostId)
      .checkCommand({ command })
      .then(
        (params) => found('cli', true, createProblem('acpCheck', params)),
        (error) => found('cli', false, toProblem(error)),
      )
  return Promise.all(
    used.flatMap(({ id, name, problem }) =>
      id === 'acp'
        ? [...new Set(commands)].map(checkCommand)
        : Promise.resolve(found('cli', !problem, problem ?? createProblem('checkCli', { name }))),
    ),
  )
}

/** Only for agents that would not have to ask if their host had a sandbox. */
export function checkSandbox({ providers }: Host, agents: Agent[]): Check[] {
  const confined = agents.filter(({ permissions }) => permissions === 'sandbox')
  const status = providers?.find(({ id }) => confined.some(({ provider }) => provider === id))
  return status ? [found('permission', !status.noSandbox, status.noSandbox ?? createProblem('checkSandbox'))] : []
}

export function checkAgents({ name }: Channel, agents: Agent[]): Check {
  const handles = agents.map(({ handle }) => `@${handle}`).join(', ')
  return found(
    'handle',
    agents.length > 0,
    createProblem(handles ? 'checkAgents' : 'checkNoAgents', { channel: name, handles }),
  )
}

export const checkHalt = ({ name }: Channel): Check => found('handle', false, createProblem('roomStopped', { name }))

/** Whether a message's handles woke the agents that it seems to be meant for. */
export function checkHandles(
  message: Message,
  agents: Agent[],
  known: Handle[],
  people: Person[],
  runs: RunRecord[],
): Check[] {
  if (message.kind !== 'person' && runs.length > 0)
    return runs.map(({ handle }) => found('handle', true, createProblem('checkHandle', { handle })))
  if (message.kind !== 'person') return [found('handle', false, createProblem('checkNotPerson'))]
  const here = agents.map(({ handle }) => handle)
  const { woke, missed } = planWakes(
    message.text,
    here,
    known.map(({ handle }) => handle),
    people.filter(({ revoked }) => !revoked),
  )
  const ran = [...new Set(runs.map(({ handle }) => handle))]
  const problems = [
    ...woke.filter((handle) => !ran.includes(handle)).map((handle) => createProblem('checkNotWoken', { handle })),
    ...markRetired(missed, known).flatMap((miss) => {
      if (ran.length > 0) return (!ran.includes(miss.handle) && noticeFor(miss)) || []
      return (
        noticeFor(miss) ??
        createProblem(miss.reason === 'quoted' ? 'checkQuoted' : 'agentNotHere', { handle: miss.handle })
      )
    }),
  ]
  if (ran.length === 0 && problems.length === 0 && here[0])
    problems.push(createProblem('checkNoMention', { handle: here[0] }))
  return [
    ...problems.map((problem) => found('handle', false, problem)),
    ...ran.map((handle) => found('handle', true, createProblem('checkHandle', { handle }))),
  ]
}

export async function checkWorktree(hub: Hub, host: Host, channel: Channel, runs: RunRecord[]): Promise<Check> {
  let folder: string
  try {
    folder = (await checkSource(hub, channel, host.id)).folder
  } catch (error) {
    return found('worktree', false, toProblem(error))
  }
  // A sound folder can still fail to give a worktree, as when its setup command fails.
  const failed = runs.find(({ problem }) => problem && problem.code in gitProblems)
  return found('worktree', !failed, failed?.problem ?? createProblem('checkWorktree', { folder }), failed?.id)
}

export async function checkRequests({ store }: Hub, requests: RequestRecord[]): Promise<Check[]> {
  if (requests.length === 0) return [found('permission', true, createProblem('checkNoRequest'))]
  return Promise.all(
    requests.map(async ({ name, summary, ownerId, runId }) => {
      const { name: owner } = await getPerson(store.db, ownerId)
      return found('permission', false, createProblem('checkWaiting', { name, summary, owner }), runId ?? undefined)
    }),
  )
}

export function checkSession({ settings }: Hub, run: RunRecord): Check {
  const { id, handle, step, session, problem } = run
  const is = (ok: boolean, code: CodeWith<'handle' | 'max'>, detail?: string) =>
    found('session', ok, createProblem(code, { handle, max: settings.maxRuns }, detail), id)
  if (problem) return found('session', false, problem, id)
  if (run.replyId) return is(true, 'checkReplied')
  if (step === 'queued') return is(false, run.queuedBehind ? 'checkQueuedBehind' : 'checkQueuedFull')
  if (step !== 'working') return is(true, step === 'preparing' ? 'checkPreparing' : 'checkPublishing')
  if (session?.retrying) return is(false, 'checkRetrying', session.retrying)
  return session && session.status !== 'unknown' ? is(true, 'checkWorking') : is(false, 'checkUnknown')
}
