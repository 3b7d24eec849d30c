import { join } from 'node:path'
import type { HostCommands, HubCalls } from '../protocol/link.ts'
import { ProblemError } from '../protocol/problem.ts'
import { powers } from '../protocol/team.ts'
import { unlessUnreadable } from '../system/json-file.ts'
import { noApprovals, powersOf } from './approvals/approvals.ts'
import { createConfirmations } from './approvals/confirmations.ts'
import { openConversations } from './approvals/conversations.ts'
import { createGate } from './approvals/gate.ts'
import { guardCommands } from './approvals/guard.ts'
import { personalSessions } from './approvals/personal.ts'
import { createApps } from './apps/index.ts'
import { checkFolder } from './git/folders.ts'
import { choicesFor } from './git/repository-choices.ts'
import { createEarlySessions } from './link/early-sessions.ts'
import { ownSetupCommands } from './link/own-setup.ts'
import { postingFiles } from './link/posted-files.ts'
import { preparingCommands } from './link/preparing.ts'
import { createRunSessions } from './link/run-sessions.ts'
import { callsWithoutSecrets, commandsWithoutSecrets } from './link/secrets.ts'
import { takeoverCommands } from './link/takeovers.ts'
import type { HostOptions } from './options.ts'
import type { Roster } from './roster/roster.ts'
import type { Place } from './sandbox/confinement.ts'
import { whyNoSandbox } from './sandbox/support.ts'
import { openSecrets } from './secrets/known.ts'
import { createSessions } from './sessions/index.ts'
import { hasSessionIn, readRecord } from './sessions/record.ts'
import { sessionCommands } from './sessions/transport.ts'
import { storageCommands } from './storage/index.ts'
import { createTasks } from './tasks/index.ts'
import { pathsOf } from './worktrees/prepare.ts'

/** Thorp on one machine: carries out the hub's commands with that machine's repositories and CLIs. */
export function createHost(options: HostOptions, link: HubCalls, roster: Roster) {
  const { privateDir, stateDir, worktreesDir, keeperPath, env, remote, version } = options
  const secrets = openSecrets(join(stateDir, 'secrets.json'), env)
  const hub = postingFiles(callsWithoutSecrets(link, secrets), secrets, (id) =>
    placeOf(readRecord(join(sessionsDir, id))?.worktree),
  )
  const gate = createGate(options)
  const sessionsDir = join(stateDir, 'sessions')
  const sessions = createSessions({
    dir: sessionsDir,
    privateDir,
    keeperPath,
    env,
    onProjectEnv: secrets.learnEnv,
  })
  const tasks = createTasks({
    dir: worktreesDir,
    stateDir: join(stateDir, 'git'),
    privateDir,
    env,
    secrets,
    chosenFiles: (root) => choicesFor(privateDir, root).included,
    guardsBranch: gate.guardsBranch,
    isInUse: (worktree) => apps.runsIn(worktree) || hasSessionIn(sessionsDir, worktree),
    onRemoved: (paths) => hub.worktreesRemoved({ paths }),
  })
  function placeOf(path: string | undefined): Place {
    const worktree = tasks.context.records.worktrees.all().find((known) => known.path === path)
    if (!worktree) throw new ProblemError('appHasNoFolder')
    return pathsOf(worktree)
  }
  const apps = createApps(options, { hub, gate, secrets, placeOf })
  let detected = ''
  const closing = new AbortController()
  const { signal } = closing
  roster.watchEnvironments(secrets.learnEnv, signal)
  const conversations = openConversations(stateDir)
  const runs = createRunSessions(sessions, {
    hub,
    secrets,
    conversations,
    closing: signal,
  })
  const { begun, stop: discard } = runs
  const early = createEarlySessions(runs.start, discard, sessions.isCurrent)
  const personal = remote ? personalSessions(roster, hub, gate) : roster.serve(hub)
  const confirmations = createConfirmations((all) => {
    options.onConfirmations?.(all)
    hub.confirming({ confirmations: all }).catch(console.error)
  })

  const commands: HostCommands = {
    withdraw: async ({ id }) => confirmations.withdraw(id),
    ...sessionCommands((id) => (roster.isLive(id) ? personal.transport : runs)),
    ...personal.commands,
    ...preparingCommands({ hub, gate, tasks, early, begun, discard, signal }),
    ...tasks.commands,
    ...apps.commands,
    removeWorktree: (order) => apps.stopIn(order.worktree).then(() => tasks.commands.removeWorktree(order)),
    ...takeoverCommands({ gate, tasks, roster, personal, conversations, env }),
    changes(order) {
      // Thorp starts no git on a task's git directory.
      const taskId = tasks.taskAt(order.cwd)
      return taskId ? tasks.commands.diffTask({ taskId }) : personal.commands.changes(order)
    },
    findExisting: async ({ source, from }) => tasks.findExisting(await gate.source(source), from),
    readIssue: async ({ source, url }) => tasks.readIssue(await gate.source(source), url),
    async runCheck({ source, ...order }) {
      gate.channelCommand('checkUnapproved', source.channel, order.command, order.own)
      return tasks.check(await gate.source(source), order)
    },
    moveTasks: async ({ source, taskIds }) => tasks.move(await gate.source(source), taskIds),
    ...storageCommands(options, tasks),
    ...ownSetupCommands(options, gate, sessions),
    async profile() {
      // If the approvals cannot be read, each run fails and names the file. That need not keep this machine's own hub
      // from starting.
      const approvals = remote ? gate.approvals() : unlessUnreadable(gate.approvals)
      const { trusted, summaries, terminals } = approvals ?? noApprovals()
      if (!remote || !approvals) return { version, trusted, summaries: true, terminals: true, trustedWith: [...powers] }
      return { version, trusted, summaries, terminals, trustedWith: powersOf(approvals) }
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
    checkSandbox: () => whyNoSandbox(env),
    listFolders: ({ path }) => gate.listFolders(path),
    checkFolder: async ({ path }) => checkFolder(await gate.folder(path), env),
    checkSource: async ({ source }) => checkFolder((await gate.source(source)).folder, env),

    async sync({ sessionIds, name }) {
      gate.setName(name)
      early.dropAll()
      await apps.endAll()
      await runs.keepOnly(sessionIds)
    },
  }

  const askingIn = (id: string, requestId: string) => (roster.isLive(id) ? undefined : runs.asking(id, requestId))
  const guarded = remote ? guardCommands(commands, { gate, tasks, env, askingIn }, confirmations) : commands

  return {
    commands: commandsWithoutSecrets(guarded, secrets),
    /** The owner's answer on this machine. No link leads here. */
    decide: confirmations.decide,
    /** Ends every session and saves its work, for when no hub is left to ask for that. */
    async abandon(): Promise<void> {
      closing.abort()
      confirmations.close()
      await Promise.all((await sessions.list()).map(discard))
      await apps.endAll()
      await tasks.saveAll()
    },
    /** Ends what was only started in advance. Sessions with a run stay under their keepers. */
    async close(): Promise<void> {
      closing.abort()
      confirmations.close()
      await Promise.all([apps.endAll(), early.close(), tasks.close()])
      sessions.close()
    },
  }
}
