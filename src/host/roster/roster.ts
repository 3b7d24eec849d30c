import { hash } from 'node:crypto'
import { dirname, join } from 'node:path'
import type { Conversation, HubCalls, RosterCommands } from '../../protocol/link.ts'
import { ProblemError, toProblem } from '../../protocol/problem.ts'
import type { SessionSummary } from '../../protocol/village.ts'
import { createArchive } from '../archive/index.ts'
import type { Env } from '../environment/child-env.ts'
import { createExternals } from '../external/index.ts'
import { resolveFolder } from '../git/repository.ts'
import type { MachineOptions } from '../options.ts'
import type { SessionSource, StartOrder } from '../sessions/sources.ts'
import type { Transport } from '../sessions/transport.ts'
import { createTerminals } from '../terminals/index.ts'
import { sessionAt } from './caller.ts'
import { uncommitted } from './changes.ts'

type Watcher = Pick<HubCalls, 'observe' | 'showTerminal'>

/** A hub records calls in order, so waiting for this one waits for all before it. */
const caughtUp = (hub: Watcher) => hub.observe({ summaries: [], complete: false })

/** The machine's sessions that are no channel's runs, as one list, for each hub that it serves. */
export function createRoster({ dataDir, privateDir, worktreesDir, keeperPath, env }: MachineOptions) {
  const watchers = new Map<Watcher, (summary: SessionSummary) => unknown>()
  const viewers = new Map<string, Watcher>()
  /** The environment of the latest terminal session in each folder. */
  const environments = new Map<string, Env>()
  const learners = new Set<(env: Env) => void>()
  const terminals = createTerminals({
    dir: join(privateDir, 'terminals'),
    privateDir,
    worktreesDir,
    keeperPath,
    env,
    onEnv(folder, variables) {
      environments.set(folder, variables)
      for (const learn of learners) learn(variables)
    },
    calls: { showTerminal: async (call) => viewers.get(call.viewerId)?.showTerminal(call) },
  })
  const externals = createExternals({ stateDir: join(privateDir, 'external'), dataDir, env })
  const archive = createArchive({ stateDir: join(privateDir, 'archive'), dataDir, workDir: dirname(worktreesDir), env })
  const live = new Map<string, SessionSummary>()
  /** The terminal session that was last told to resume each conversation; its CLI takes a moment to name it. */
  const resumedIn = new Map<string, string>()
  const starting = new Set<string>()

  function note(summary: SessionSummary): void {
    if (summary.state.activity === 'exited') live.delete(summary.id)
    else live.set(summary.id, summary)
  }

  function onChange(summary: SessionSummary): void {
    note(summary)
    for (const tell of watchers.values()) tell(summary)
  }

  function sourceOf(id: string): SessionSource {
    const kind = live.get(id)?.kind
    if (!kind) throw new ProblemError('sessionOver')
    return kind === 'terminal' ? terminals : externals
  }

  /** The same for a session that may have ended. */
  const sourceOfAny = async (id: string): Promise<SessionSource> =>
    (await terminals.outboxOf(id)) ? terminals : externals

  async function claim(conversation: Conversation, id: string): Promise<void> {
    const { provider, providerSessionId } = conversation
    const holder = resumedIn.get(providerSessionId) ?? ''
    const unnamed = starting.has(holder) || live.get(holder)?.state.providerSessionId === null
    const open = [...live.values()].some(
      (other) => other.provider === provider && other.state.providerSessionId === providerSessionId,
    )
    if (unnamed || open) throw new ProblemError('sessionLive')
    resumedIn.set(providerSessionId, id)
    starting.add(id)
    if (await externals.isLive(conversation)) throw new ProblemError('sessionLive')
  }

  async function startTerminal(hub: Watcher, order: StartOrder): Promise<void> {
    const { id, provider, resume } = order
    const cwd = await resolveFolder(order.cwd, env)
    if (live.has(id) || starting.has(id)) throw new ProblemError('sessionLive')
    try {
      if (resume) await claim({ provider, providerSessionId: resume }, id)
      const summary = await terminals.start({ ...order, cwd })
      // A later state may have been reported already.
      onChange(live.get(id) ?? summary)
      await caughtUp(hub)
    } finally {
      starting.delete(id)
    }
  }

  const transportFor = (hub: Watcher): Transport => ({
    send: async (id, key, text) => sourceOf(id).send(id, key, text),
    answer: async (id, requestId, answer) => sourceOf(id).answer(id, requestId, answer),
    interrupt: async (id) => sourceOf(id).interrupt(id),
    async stop(id) {
      await sourceOf(id).stop(id)
      await caughtUp(hub)
    },
  })

  const commandsFor = (hub: Watcher): RosterCommands => ({
    ...terminals.commands,

    async openTerminal(order) {
      viewers.set(order.viewerId, hub)
      await terminals.commands.openTerminal(order)
    },
    async closeTerminal(order) {
      viewers.delete(order.viewerId)
      await terminals.commands.closeTerminal(order)
    },

    async watchSessions() {
      const first = new Map<string, SessionSummary>()
      watchers.set(hub, (summary) => first.set(summary.id, summary))
      for (const summary of (await Promise.all([terminals.watch(onChange), externals.watch(onChange)])).flat()) {
        if (first.has(summary.id)) continue
        note(summary)
        first.set(summary.id, summary)
      }
      watchers.set(hub, (summary) => hub.observe({ summaries: [summary], complete: false }).catch(console.error))
      await hub.observe({ summaries: [...first.values()], complete: true })
    },

    startTerminal: (order) => startTerminal(hub, { ...order, resume: undefined, inTask: undefined }),
    resume: ({ sessionId: id, providerSessionId, provider, cwd, mode }) =>
      startTerminal(hub, { id, provider, cwd, mode, resume: providerSessionId ?? undefined }).catch((error) => {
        const { code, params } = toProblem(error)
        throw code === 'folderMissing' ? new ProblemError('terminalFolderGone', { folder: `${params?.folder}` }) : error
      }),

    async resendMessage({ sessionId: id, messageId, to }) {
      const from = await sourceOfAny(id)
      const key = `again-${hash('sha256', messageId).slice(0, 20)}`
      const target = sourceOf(to)
      try {
        await target.send(to, key, (await from.outboxOf(id))?.textOf(messageId) ?? '')
      } finally {
        // Also if the resent copy is lost too, since the copy then has the text.
        if ((await target.outboxOf(to))?.deliveryOf(key)) await from.dismiss(id, messageId)
      }
    },
    dismissMessage: async ({ sessionId: id, messageId }) => (await sourceOfAny(id)).dismiss(id, messageId),
    history: ({ provider, providerSessionId, ...range }) => archive.history({ provider, providerSessionId }, range),
    changes: ({ cwd }) => uncommitted(cwd, join(privateDir, 'scratch'), env),
    listPast: (query) => archive.list(query),
    listSpending: ({ since }) => archive.spending(since),
    sessionAt: ({ port }) => sessionAt(port),
    findPast: async ({ id }) => (await archive.find(id)) ?? null,
  })

  return {
    isLive: (id: string) => live.has(id),
    serve: (hub: Watcher) => ({
      commands: commandsFor(hub),
      transport: transportFor(hub),
      /** For a task's folder, which the caller has vetted. */
      startInTask: (order: StartOrder) => startTerminal(hub, order),
    }),
    endTakeover: terminals.endTakeover,
    /** Tells `learn` the environments that terminal sessions have been given and will be, until `signal` aborts. */
    watchEnvironments(learn: (env: Env) => void, signal: AbortSignal): void {
      for (const variables of environments.values()) learn(variables)
      learners.add(learn)
      signal.addEventListener('abort', () => learners.delete(learn))
    },
    close: () => Promise.all([terminals.close(), externals.close(), archive.close()]),
  }
}

export type Roster = ReturnType<typeof createRoster>
