import { randomBytes } from 'node:crypto'
import { join } from 'node:path'
import type { HostCommands, HubCalls } from '../protocol/link.ts'
import { ProblemError } from '../protocol/problem.ts'
import { unlessUnreadable } from '../system/json-file.ts'
import { noApprovals } from './approvals/approvals.ts'
import { createGate } from './approvals/gate.ts'
import { personalSessions } from './approvals/personal.ts'
import { checkFolder } from './git/folders.ts'
import { createEarlySessions } from './link/early-sessions.ts'
import { type Followed, follow } from './link/followed.ts'
import { preparingCommands } from './link/preparing.ts'
import { callsWithoutSecrets, commandsWithoutSecrets } from './link/secrets.ts'
import type { HostOptions } from './options.ts'
import type { Roster } from './roster/roster.ts'
import { openSecrets } from './secrets/known.ts'
import { createSessions } from './sessions/index.ts'
import type { Launch } from './sessions/session.ts'
import { storageCommands } from './storage/index.ts'
import { createWorktrees } from './worktrees/index.ts'
import { taskCommands } from './worktrees/task-commands.ts'

/** Thorp on one machine: carries out the hub's commands with that machine's repositories and CLIs. */
export function createHost(options: HostOptions, link: HubCalls, roster: Roster) {
  const { privateDir, stateDir, worktreesDir, keeperPath, env, remote, version } = options
  const secrets = openSecrets(join(stateDir, 'secrets.json'), env)
  const hub = callsWithoutSecrets(link, secrets)
  const gate = createGate(options)
  const sessions = createSessions({
    dir: join(stateDir, 'sessions'),
    privateDir,
    keeperPath,
    env,
    onProjectEnv: secrets.learnEnv,
  })
  const worktrees = createWorktrees({ dir: worktreesDir, stateDir: join(stateDir, 'git'), env, secrets })
  const open = new Map<string, Followed>()
  const early = createEarlySessions(start, discard, sessions.hasCurrentEnv)
  const begun = new Map<string, string>()
  let detected = ''
  const closing = new AbortController()
  const { signal } = closing
  roster.watchEnvironments(secrets.learnEnv, signal)

  async function start(launch: Launch): Promise<Followed> {
    signal.throwIfAborted()
    const followed = follow(await sessions.start(`ses_${randomBytes(7).toString('hex')}`, launch), hub, secrets, signal)
    open.set(followed.session.id, followed)
    return followed
  }

  async function discard(id: string): Promise<void> {
    await open.get(id)?.session.stop()
    open.delete(id)
    for (const [runId, sessionId] of begun) if (sessionId === id) begun.delete(runId)
    await sessions.discard(id)
  }

  function get(id: string): Followed {
    const followed = open.get(id)
    if (!followed) throw new ProblemError('sessionLost')
    return followed
  }

  async function reattach(id: string): Promise<void> {
    const session = await sessions.attach(id)
    if (session) {
      open.set(id, follow(session, hub, secrets, signal))
      return get(id).report()
    }
    const events = [{ type: 'exited', problem: { code: 'sessionLost' } } as const]
    await hub.report({ sessionId: id, batch: { cursor: Number.MAX_SAFE_INTEGER, at: Date.now(), events } })
  }

  const commands: HostCommands = {
    ...(remote ? personalSessions(roster, hub, gate) : roster.commandsFor(hub)),
    ...preparingCommands({ hub, gate, worktrees, early, begun, discard, signal }),
    ...taskCommands(worktrees, gate.source),
    ...storageCommands(options, worktrees),
    async profile() {
      // Unreadable approvals fail each run by their file's name, and need not keep this machine's own hub from starting.
      const approvals = remote ? gate.approvals() : unlessUnreadable(gate.approvals)
      const { trusted, summaries, terminals } = approvals ?? noApprovals()
      return { version, trusted, summaries: summaries || !remote, terminals: terminals || !remote }
    },
    async detect() {
      const found = await sessions.detect()
      // A CLI that was started before a sign-in or an upgrade would not know of it.
      if (detected && detected !== JSON.stringify(found)) early.dropAll()
      detected = JSON.stringify(found)
      return found
    },
    async checkCommand({ command }) {
      gate.command(command)
      return sessions.checkCommand(command)
    },
    listFolders: ({ path }) => gate.listFolders(path),
    checkFolder: async ({ path }) => checkFolder(await gate.folder(path), env),
    checkSource: async ({ source }) => checkFolder((await gate.source(source)).folder, env),

    async sync({ sessionIds }) {
      early.dropAll()
      for (const id of await sessions.list()) {
        if (!sessionIds.includes(id)) discard(id).catch(console.error)
      }
      await Promise.all(sessionIds.filter((id) => !open.has(id)).map(reattach))
    },

    async prompt({ sessionId, runId, prompt }) {
      const followed = get(sessionId)
      begun.delete(runId)
      await followed.session.prompt(runId, prompt).finally(followed.report)
    },

    answer: async ({ sessionId, requestId, answer }) => get(sessionId).session.answer(requestId, answer),
    interrupt: async ({ sessionId }) => get(sessionId).session.interrupt(),
    endSession: ({ sessionId }) => discard(sessionId),
  }

  return {
    commands: commandsWithoutSecrets(commands, secrets),
    /** Ends every session and saves its work, for when no hub is left to ask for that. */
    async abandon(): Promise<void> {
      closing.abort()
      await Promise.all((await sessions.list()).map(discard))
      for (const { role, runId } of worktrees.context.records.trees.all()) {
        if (role === 'working' && runId) await worktrees.save({ runId, title: '' }).catch(console.error)
      }
    },
    /** Ends what was only started in advance. Sessions with a run stay under their keepers. */
    async close(): Promise<void> {
      closing.abort()
      await Promise.all([early.close(), worktrees.close()])
      sessions.close()
    },
  }
}
