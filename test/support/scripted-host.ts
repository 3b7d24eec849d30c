// The only file of the tests' support that knows the link's commands. Tests speak of what an agent or a machine does.

import { randomUUID } from 'node:crypto'
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { WebSocket } from 'ws'
import { checkFolder } from '../../src/host/git/folders.ts'
import { choicesFor } from '../../src/host/git/repository-choices.ts'
import { proposalCommands } from '../../src/host/link/own-setup.ts'
import { openSecrets } from '../../src/host/secrets/known.ts'
import { createTasks } from '../../src/host/tasks/index.ts'
import { ProblemError } from '../../src/protocol/problem.ts'
import { initialSession } from '../../src/protocol/session-state.ts'
import { powers } from '../../src/protocol/team.ts'
import { abilities } from '../../src/protocol/village.ts'
import { LINK_PATH, LINK_VERSION, speak } from '../../src/protocol/wire.ts'
import { gate } from './scenes.ts'
import { scriptedAgent, scriptedModels } from './scripted-agent.ts'

/** A channel's folder that is on no disk. Its runs start no git and change nothing, which makes them quick. */
export const NO_REPO = '/nowhere'

export const NO_CHANGE = {
  state: 'none',
  branch: null,
  commit: null,
  stat: null,
  pullRequest: null,
  findings: [],
  problem: null,
}

/** The command behind each thing that a test can hold up or make fail. */
const COMMAND_FOR = {
  preparing: 'prepare',
  saving: 'save',
  publishing: 'publish',
  checking: 'checkCommand',
  taking: 'takeOver',
  handingBack: 'saveTask',
}

const ALL_LEVELS = ['sandbox', 'ask', 'read', 'edit', 'run']

const PROVIDERS = [
  { id: 'claude', name: 'Claude Code', levels: ALL_LEVELS },
  { id: 'codex', name: 'Codex', levels: ALL_LEVELS },
  { id: 'acp', name: 'ACP agent', levels: ['ask'] },
].map((provider) => ({
  state: 'ready',
  path: provider.id,
  version: '1',
  billing: [],
  noSandbox: null,
  caveats: [],
  installCommand: '',
  signInCommand: '',
  problem: null,
  ...provider,
}))

const CHOICES = {
  skills: [
    { name: 'deploy', description: 'Ship the app to staging or production' },
    { name: 'review', description: 'Read a change as our reviewers would' },
  ],
  models: [
    { id: 'large', name: 'Large', aliases: ['large-2'], efforts: ['low', 'high'] },
    { id: 'small', name: 'Small', aliases: [], efforts: [] },
  ],
}

const nothing = async () => {}
const onDisk = (path) => !path.startsWith(NO_REPO)

function prepared(sessionId, worktree = `${NO_REPO}/${sessionId}`) {
  const workspace = {
    worktree,
    cwd: worktree,
    root: NO_REPO,
    store: `${NO_REPO}/store`,
    gitDir: `${worktree}/.git`,
    branch: 'work',
    baseBranch: 'main',
    commit: 'a'.repeat(40),
    continued: false,
    warning: null,
  }
  return { sessionId, projectPath: NO_REPO, files: [], workspace }
}

/** What a host says of a terminal session. */
export function summaryOf(id, state = {}, more = {}) {
  const place = { cwd: '/work', projectPath: '/work', branch: null }
  const can = Object.fromEntries(abilities.map((ability) => [ability, { ok: true, note: null }]))
  const rest = { task: '', lastWords: '', source: 'hooks', mode: 'ask', outbox: [], startedAt: 1, ...more }
  return { id, kind: 'terminal', provider: 'claude', ...place, can, ...rest, state: { ...initialSession(1), ...state } }
}

/**
 * A machine whose agents are scripted, and whose git is the real host's. Like a keeper, it outlives its link:
 * what an agent does while the hub is away arrives once `connect` is called again.
 */
export function createScriptedHost({ dir, env, models = scriptedModels(), now = Date.now, silent = false }) {
  mkdirSync(dir, { recursive: true })
  const secrets = openSecrets(join(dir, 'secrets.json'), env)
  const chosenFiles = (root) => choicesFor(dir, root).included
  const tasks = createTasks({ chosenFiles, dir: join(dir, 'worktrees'), stateDir: join(dir, 'git'), env, secrets })
  const sessions = new Map()
  const orders = new Map()
  /** Those of take-overs. */
  const terminals = new Map()
  const prompted = new Set()
  /** The prompts of each conversation, by the provider's id. */
  const conversations = new Map()
  const inRepository = new Set()
  const profile = { version: '1', trusted: [], summaries: true, terminals: true, trustedWith: [...powers] }
  let link = gate()
  let calls

  async function toHub(name, call) {
    for (;;) {
      const used = link
      const hub = await used.step()
      try {
        return await hub[name](call)
      } catch (error) {
        if (used === link) throw error
      }
    }
  }

  function startSession(spec, { cwd }) {
    const sessionId = randomUUID()
    let sent = Promise.resolve()
    let cursor = 0
    function report(events) {
      const batch = { cursor: ++cursor, at: now(), events }
      sent = sent.then(() => toHub('report', { sessionId, batch }))
      return sent
    }
    const callTool = (call) => sent.then(() => toHub('callTool', { sessionId, call }))
    const place = { cwd: onDisk(cwd) ? cwd : dir, inRepository: onDisk(cwd) }
    sessions.set(sessionId, { ...scriptedAgent({ spec, place, env, models, conversations, report, callTool }), report })
    return sessionId
  }

  function controlsOf(sessionId) {
    if (!sessions.has(sessionId)) throw new ProblemError('sessionLost')
    return sessions.get(sessionId).controls
  }

  const folderAt = async (path) =>
    onDisk(path) ? checkFolder(path, env) : { folder: path, root: path, defaultBranch: 'main', remote: null }

  function sourceOf({ channel, repo, ...settings }) {
    if (!repo && !silent) throw new ProblemError('noFolder', { channel })
    return { ...settings, folder: repo ?? NO_REPO }
  }

  /** Tells the hub of a terminal session in this state. */
  const shows = (id, state, more) => toHub('observe', { summaries: [summaryOf(id, state, more)], complete: false })

  const work = tasks.commands
  const commands = {
    hello: async () => ({ link: LINK_VERSION, version: '1' }),
    profile: async () => profile,
    detect: async () => PROVIDERS,
    sync: nothing,
    watchSessions: nothing,
    warm: nothing,
    startApp: ({ taskId }) => calls.appChanged({ taskId, app: { state: 'running', port: 5173 } }),
    stopApp: ({ taskId }) => calls.appChanged({ taskId, app: null }),
    appLog: async () => 'ready',
    sessionAt: async () => null,
    listSpending: async () => [],
    listPast: async () => ({ sessions: [], more: false, index: { done: 0, total: 0, full: false } }),
    checkSandbox: async () => null,
    checkCommand: async () => ({ program: 'agent' }),
    checkFolder: ({ path }) => folderAt(path),
    checkSource: async ({ source }) => folderAt(sourceOf(source).folder),
    ...proposalCommands({ privateDir: dir, env, remote: false }, { folder: async (path) => path }),
    listChoices: async () => CHOICES,
    ...work,
    findExisting: async ({ source, from }) => tasks.findExisting(sourceOf(source), from),
    readIssue: async ({ source, url }) => tasks.readIssue(sourceOf(source), url),
    runCheck: async ({ source, ...order }) => tasks.check(sourceOf(source), order),
    moveTasks: async ({ source, taskIds }) => tasks.move(sourceOf(source), taskIds),

    async prepare({ spec, resident, attachments, askedBy, ...order }) {
      const source = sourceOf(order.source)
      orders.set(order.runId, { model: spec.model, effort: spec.effort })
      if (onDisk(source.folder)) inRepository.add(order.runId)
      const workspace = onDisk(source.folder)
        ? await tasks.prepare({ ...order, source, policy: spec.policy, reuse: resident?.worktree })
        : prepared(order.runId, resident?.worktree).workspace
      const sessionId = resident?.worktree === workspace.worktree ? resident.sessionId : startSession(spec, workspace)
      return { workspace, sessionId, projectPath: workspace.root, files: attachments.map(({ name }) => name) }
    },
    fetchFiles: async ({ attachments }) => attachments.map(({ name }) => name),
    async send({ sessionId, key, text, context = '', steers, invocation }) {
      orders.set(key, { ...orders.get(key), invocation })
      const once = `${sessionId} ${key}`
      // A script that throws fails the test run, as an unhandled rejection.
      if (!silent && !prompted.has(once)) void controlsOf(sessionId).prompt(`${context}\n${text}`, steers && key)
      prompted.add(once)
      return 'sent'
    },
    answer: async ({ sessionId, requestId, answer }) => controlsOf(sessionId).answer(requestId, answer),
    interrupt: async ({ sessionId }) => controlsOf(sessionId).interrupt(),
    async stop({ sessionId }) {
      if (!silent) await sessions.get(sessionId)?.controls.stop()
      sessions.delete(sessionId)
    },

    async takeOver({ takeoverId, session, ...order }) {
      const source = sourceOf(order.source)
      const workspace = onDisk(source.folder)
        ? await tasks.prepareForPerson({ ...order, source, runId: takeoverId })
        : prepared(takeoverId).workspace
      if (!session) return workspace
      terminals.set(session.id, {
        takeoverId,
        conversation: session.spec ? (session.spec.resume ?? randomUUID()) : null,
      })
      await shows(session.id, { activity: 'idle', providerSessionId: terminals.get(session.id).conversation })
      return workspace
    },
    async endTakeover({ takeoverId }) {
      const own = [...terminals].filter(([, terminal]) => terminal.takeoverId === takeoverId)
      for (const [id] of own) await shows(id, { activity: 'exited', status: 'done', since: now() })
      return own.findLast(([, { conversation }]) => conversation)?.[1].conversation ?? null
    },

    save: async (order) => (inRepository.has(order.runId) ? work.save(order) : { ...NO_CHANGE, notes: [] }),
    diff: async ({ runId }) => (inRepository.has(runId) ? work.diff({ runId }) : { patch: '', truncated: false }),
    removeWorktree: async ({ worktree }) => !onDisk(worktree) || tasks.remove(worktree),
  }

  return {
    /** For tests of the link itself, which make a host answer as no real one does on request. */
    commands,
    prepared,
    profile,

    connect(hub) {
      calls = hub
      link.open(hub)
    },
    disconnect() {
      if (calls) link = gate()
      calls = undefined
    },

    /** The agent of a run, while its session is open. */
    agentOf: ({ sessionId }) => sessions.get(sessionId)?.agent,

    /** The model, effort and skill that a run was begun with. */
    orderOf: ({ id }) => orders.get(id),

    /** Says what a run's agent has loaded of its owner's set-up. */
    loads: ({ sessionId }, items) => sessions.get(sessionId).report([{ type: 'loaded', items }]),

    /** Deletes the providers' records. */
    losesConversations: () => conversations.clear(),

    /** Shows the text that a run's agent has written so far. */
    types: ({ sessionId }, text) => toHub('stream', { sessionId, text }),

    shows,

    /** Holds up the next `preparing`, `saving`, `publishing`, `checking`, `taking` or `handingBack`: `reached` resolves there, and `open()` lets it go on. */
    holds(what) {
      const [name, held] = [COMMAND_FOR[what], gate()]
      const usual = commands[name]
      commands[name] = async (order) => {
        commands[name] = usual
        await held.step()
        return usual(order)
      }
      return held
    },

    /** Makes the next of these fail with a problem's code. */
    failsAt(what, code, params) {
      const name = COMMAND_FOR[what]
      const usual = commands[name]
      commands[name] = async () => {
        commands[name] = usual
        throw new ProblemError(code, params)
      }
    },

    async close() {
      link = gate()
      for (const { controls } of sessions.values()) controls.abandon()
      await tasks.close()
    },
  }
}

/**
 * A new person on the hub, or its owner, with a scripted machine that is linked by a socket. `own` replaces commands.
 * Unless it `plays` scripts, its sessions do nothing by themselves, and the test says what they `report`.
 */
export async function scriptedHost(thorp, name, own = {}, { ofOwner = false, plays = false } = {}) {
  const { url } = await (ofOwner ? thorp.api.auth.link({}) : thorp.api.people.invite({ name }))
  const code = url.split('#signin=')[1]
  const joined = await thorp.api.auth.join({ code, name, link: LINK_VERSION, version: '1' })
  const { dir, env, models, clock } = thorp
  const parts = { dir: join(dir, name), env, now: clock?.now, silent: !plays, ...(plays && { models }) }
  const host = createScriptedHost(parts)
  const commands = Object.assign(host.commands, own)
  let cursor = 0

  const machine = {
    ...host,
    id: joined.personId,
    hostId: joined.hostId,
    token: joined.token,
    api: thorp.apiWith(() => joined.token),
    report: ({ sessionId }, ...events) =>
      machine.hub.report({ sessionId, batch: { cursor: ++cursor, at: Date.now(), events } }),
    goesAway() {
      host.disconnect()
      machine.socket.terminate()
    },
    async comesBack() {
      const headers = { authorization: `Bearer ${joined.hostToken}` }
      const socket = new WebSocket(thorp.url + LINK_PATH, { headers })
      socket.on('close', () => socket === machine.socket && host.disconnect())
      Object.assign(machine, { socket, hub: speak(socket, commands, { code: 'unreachable' }) })
      machine.refusal = await new Promise((greeted) => Object.assign(commands, { welcome: greeted, refused: greeted }))
      host.connect(machine.hub)
    },
  }
  await machine.comesBack()
  return machine
}
