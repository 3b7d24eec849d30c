// Says what of a hub's command goes beyond the sandbox. It goes by the machine's own records, sessions and forge, and
// takes from the command only what the machine would then act on.
import type { Asked } from '../../protocol/confirmation-shapes.ts'
import { covers, type Scope, scopeOf } from '../../protocol/grants.ts'
import type { ChannelSource, HostCommands, SessionSpec } from '../../protocol/link.ts'
import type { Policy } from '../../protocol/policy.ts'
import { createProblem, type Problem, ProblemError } from '../../protocol/problem.ts'
import { providerNames } from '../../protocol/provider.ts'
import type { PullOfTask } from '../../protocol/pulls.ts'
import type { Answer, Edge, Subject } from '../../protocol/session-events.ts'
import type { Power } from '../../protocol/team.ts'
import type { Env } from '../environment/child-env.ts'
import { pullOf } from '../publishing/pull-request.ts'
import { whyNoSandbox } from '../sandbox/support.ts'
import type { Asking } from '../sessions/session.ts'
import type { Tasks } from '../tasks/tasks.ts'
import { type Change, findTask } from '../worktrees/records.ts'
import type { Approvals } from './approvals.ts'
import type { Gate } from './gate.ts'

export type Order<Name extends keyof HostCommands> = Parameters<HostCommands[Name]>[0]

/** One thing that the owner must confirm, unless they trust the hub with its `power`. */
export interface Need extends Omit<Asked, 'asks' | 'question'> {
  power: Power | 'terminals'
  ask: Problem
  /** What a confirmation adds to the approvals. Without this it holds once. */
  keep?(approvals: Approvals): Partial<Approvals>
  /** Makes it hold for the like of it in its task. */
  keepForTask?(): void
}

export interface Verdict<Sent> {
  needs: Need[]
  /** What is carried out in place of what was sent. */
  order?: Sent
  /** What is carried out if the owner says no. Without this, the command fails. */
  otherwise?: Sent
  /** Settles when there is nothing left to confirm. */
  over?: Promise<unknown>
}

export interface Machine {
  gate: Gate
  tasks: Tasks
  env: Env
  /** The open request of one of this hub's runs. Undefined for any other session. */
  askingIn(sessionId: string, requestId: string): Promise<Asking | undefined> | undefined
}

/** What a field of a command needs. `null`: no value of it leaves the sandbox, for the reason beside it. */
type Fields<Shape> = { [Field in keyof Shape]-?: ((whole: Shape, folder: string) => Need[]) | null }

const needsOf = <Shape>(fields: Fields<Shape>, whole: Shape, folder: string): Need[] =>
  Object.values<Fields<Shape>[keyof Shape]>(fields).flatMap((field) => field?.(whole, folder) ?? [])

/** A hub's words cannot pass for a sentence or a line of the machine's. */
const spelled = (text: string) => (/^[!-~]+$/.test(text) ? text : JSON.stringify(text))

const short = (commit: string) => commit.slice(0, 12)

function askAt(edge: Edge | undefined, subject: Subject, folder: string): Problem | undefined {
  if (edge?.type === 'host') return createProblem('askHost', { folder, host: spelled(edge.host) })
  if (edge?.type === 'folder')
    return createProblem(edge.access === 'read' ? 'askRead' : 'askWrite', { folder, path: spelled(edge.folder) })
  if (subject.type === 'tool') return createProblem('askTool', { folder, tool: spelled(subject.name) })
  return edge || subject.type === 'host' ? createProblem('askOutside', { folder }) : undefined
}

export function createNeeds({ gate, tasks, env, askingIn }: Machine) {
  const { context } = tasks
  /** By task, what the owner has confirmed for all of it. */
  const grants = new Map<string, Scope[]>()
  /** The tasks whose merge the owner has been asked about. What they were shown must stay true. */
  const merging = new Set<string>()

  const isPromised = (taskId: string, change: Change) => change.mergeLaterAt !== undefined || merging.has(taskId)

  function listed(list: 'hosts' | 'folders', wanted: string[]): Need[] {
    const added = [...new Set(wanted)].filter((item) => !gate.approvals()[list].includes(item))
    if (added.length === 0) return []
    const ask = createProblem(list === 'hosts' ? 'askHosts' : 'askFolders', undefined, added.map(spelled).join('\n'))
    return [{ power: 'runs', ask, keep: (approvals) => ({ [list]: [...approvals[list], ...added] }) }]
  }

  const reaching = ({ hosts, folders }: Pick<Policy, 'hosts' | 'folders'>) => [
    ...listed('hosts', hosts),
    ...listed('folders', gate.readFolders(folders)),
  ]

  const policyFields: Fields<Policy & Pick<SessionSpec, 'provider'>> = {
    // `read` and `edit` have no sandbox, and `Gate.launch` hides the home folder from them.
    reach: ({ reach, provider }, folder) =>
      reach === 'machine'
        ? [{ power: 'runs', ask: createProblem('askLevel', { provider: providerNames[provider], folder }) }]
        : [],
    hosts: ({ hosts }) => listed('hosts', hosts),
    folders: ({ folders }) => listed('folders', gate.readFolders(folders)),
    // Each of these two only leads to an `answer`, which has its own rule.
    edge: null,
    grants: null,
    // `Gate.launch` turns it off.
    ownSetup: null,
    provider: null,
  }

  const specFields: Fields<SessionSpec> = {
    provider({ provider, command }, folder) {
      const ask = createProblem('askAcp', { folder }, command ?? env.THORP_ACP_COMMAND)
      return provider === 'acp' ? [{ power: 'runs', ask }] : []
    },
    policy: ({ policy, provider }, folder) => needsOf(policyFields, { ...policy, provider }, folder),
    // `Gate.spec` takes only an approved command, and a conversation of this hub's.
    command: null,
    resume: null,
    // These reach the model or the hub, and nothing on the machine.
    model: null,
    effort: null,
    billing: null,
    brief: null,
    tools: null,
  }

  const sourceFields: Fields<ChannelSource> = {
    // The setup command runs unconfined on the base's files, so a hub could name a branch that its agent has written.
    base({ base, setupCommand }, folder) {
      const approved = (approvals: Approvals) => approvals.bases[folder] ?? []
      if (!base || !setupCommand || approved(gate.approvals()).includes(base)) return []
      const ask = createProblem('askBase', { branch: spelled(base), folder }, setupCommand)
      return [{ power: 'runs', ask, keep: (all) => ({ bases: { ...all.bases, [folder]: [...approved(all), base] } }) }]
    },
    // Its setup runs in the sandbox.
    taskBase: null,
    // A push to a branch that this machine did not make is held.
    branchName: null,
    // `Gate.source` takes only an approved clone and an approved command.
    channel: null,
    repo: null,
    setupCommand: null,
    ownRepo: null,
    ownSetup: null,
  }

  /** For making a worktree, and for starting a session in it if there is a `spec`. */
  async function working({ source, spec }: { source: ChannelSource; spec?: SessionSpec }) {
    if (spec) gate.spec(spec, [])
    const { folder } = await gate.source(source)
    const needs = [...(spec ? needsOf(specFields, spec, folder) : []), ...needsOf(sourceFields, source, folder)]
    return { needs, folder }
  }

  async function lookAt(pull: PullOfTask) {
    const { forge, change } = await pullOf(context, pull)
    const [status, { baseBranch }] = await Promise.all([forge.pullRequest(pull.number), forge.originOf(pull.number)])
    return { change, status, params: { url: status.url, branch: status.branch, base: baseBranch } }
  }

  type PullAsk = 'askClosePull' | 'askMarkReady' | 'askMarkDraft' | 'askCancelMerge' | 'askUpdateBranch' | 'askRetarget'

  /** A hub is free to change the pull request of a branch that this machine made for it, but not what will be merged. */
  async function changingPull(code: PullAsk, pull: PullOfTask, base?: string): Promise<Verdict<never>> {
    if (gate.trusts('merges')) return { needs: [] }
    const { change, status, params } = await lookAt(pull)
    const isOwn = status.branch === change.branch && !gate.guardsBranch(change, true)
    const altersMerge = ['askUpdateBranch', 'askRetarget'].includes(code)
    if (status.state !== 'open' || (isOwn && !(altersMerge && isPromised(pull.taskId, change)))) return { needs: [] }
    const pushed = code === 'askUpdateBranch' && { branch: change.branch, base: change.baseBranch }
    const ask = createProblem(code, { ...params, ...pushed, ...(base && { base: spelled(base) }) })
    return { needs: [{ power: 'merges', ask }] }
  }

  return {
    working,
    changingPull,

    app: async ({ policy }: Order<'startApp'>) => ({ needs: reaching(policy) }),

    async check(order: Order<'runCheck'>) {
      const { source, command, commit, agreed, taskId } = order
      gate.channelCommand('checkUnapproved', source.channel, command, order.own)
      const { needs, folder } = await working({ source })
      const isFree = agreed && (await whyNoSandbox(env)) !== null
      const root = findTask(context.records, taskId)?.change.root ?? folder
      const ask = createProblem('askCheck', { commit: spelled(short(commit)), folder: root }, command)
      return {
        needs: [...needs, ...(isFree ? [{ power: 'runs', ask } as const] : [])],
        order: { ...order, agreed: isFree },
      }
    },

    async takeOver({ source, session }: Order<'takeOver'>) {
      if (session) gate.allows('summaries')
      const { needs, folder } = await working({ source, spec: session?.spec })
      const ask = session?.spec
        ? createProblem('askTerminal', { provider: providerNames[session.provider], folder })
        : createProblem(session ? 'askShell' : 'askEditor', { folder })
      return { needs: [{ power: 'terminals', ask } as const, ...needs] }
    },

    async answer(order: Order<'answer'>): Promise<Verdict<typeof order>> {
      const looking = order.answer.type === 'approve' ? askingIn(order.sessionId, order.requestId) : undefined
      if (!looking) return { needs: [] }
      const denial: Answer = { type: 'deny', reason: 'The owner did not confirm this on their machine.' }
      const otherwise = { ...order, answer: denial }
      const asking = await looking
      // An approval must not lie in wait for a request that is yet to come.
      if (!asking) return { needs: [], order: otherwise }
      const { request, isConfined, worktree, closed } = asking
      if (request.kind !== 'permission') return { needs: [] }
      const { subject } = request
      const isFree = subject.type === 'command' && !isConfined
      const edge = request.edge ?? (isFree ? ({ type: 'outside' } as const) : undefined)
      const ask = askAt(edge, subject, worktree)
      const task = tasks.taskAt(worktree) ?? worktree
      const granted = () => grants.get(task) ?? []
      if (!ask || granted().some((scope) => covers(scope, { subject, edge }))) return { needs: [] }
      const scope = scopeOf({ subject, edge }) ?? undefined
      const keepForTask = () => void (scope && grants.set(task, [...granted(), scope]))
      return { needs: [{ power: 'answers', ask, subject, scope, keepForTask }], otherwise, over: closed() }
    },

    async publish(order: Order<'publish'>): Promise<Verdict<typeof order>> {
      if (!order.released || gate.trusts('merges')) return { needs: [] }
      const { held, tip, branch = '', root = '', released } = findTask(context.records, order.taskId)?.change ?? {}
      // Nothing can be released before it has been held, as there would be nothing to show for it.
      if (held?.commit !== order.released || tip !== held.commit || released === tip)
        return { needs: [], order: { ...order, released: undefined } }
      const ask = createProblem('askPush', { commit: short(held.commit), folder: root, branch })
      return { needs: [{ power: 'merges', ask, findings: held.findings }] }
    },

    async merge(order: Order<'merge'>): Promise<Verdict<typeof order>> {
      if (gate.trusts('merges')) return { needs: [] }
      merging.add(order.taskId)
      const { status, params } = await lookAt(order)
      const { head, number, state } = status
      if (!order.commit || !head.startsWith(order.commit))
        throw new ProblemError('pullRequestMoved', { number, head: head.slice(0, 7), commit: order.commit.slice(0, 7) })
      if (state === 'closed') throw new ProblemError('pullRequestEnded', { number, state })
      const ask = createProblem('askMerge', { ...params, commit: short(head) })
      // A few letters of a commit would also fit another that is pushed meanwhile.
      return { needs: state === 'merged' ? [] : [{ power: 'merges', ask }], order: { ...order, commit: head } }
    },

    /** The hub asks for this by itself, so nobody is asked: what would need the owner is not done. */
    async updateTask({ taskId }: Order<'updateTask'>) {
      const change = findTask(context.records, taskId)?.change
      if (change?.pushed && !gate.trusts('merges') && (gate.guardsBranch(change, true) || isPromised(taskId, change)))
        throw new ProblemError('notConfirmed')
      return { needs: [] }
    },

    async retarget({ taskId, to }: Order<'retarget'>) {
      const number = findTask(context.records, taskId)?.change.pullRequest?.number
      return number === undefined ? { needs: [] } : changingPull('askRetarget', { taskId, number }, to)
    },
  }
}

export type Needs = ReturnType<typeof createNeeds>
