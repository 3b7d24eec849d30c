import { once } from 'node:events'
import { type AddressInfo, createServer } from 'node:net'
import { join, relative } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import type { App } from '../../protocol/app-shapes.ts'
import { tail } from '../../protocol/ends.ts'
import type { HostCommands, HubCalls } from '../../protocol/link.ts'
import { createLocks } from '../../protocol/locks.ts'
import { describeProblem, errorOf, toProblem } from '../../protocol/problem.ts'
import type { Gate } from '../approvals/gate.ts'
import { projectEnv } from '../environment/project-env.ts'
import type { HostOptions } from '../options.ts'
import type { Place } from '../sandbox/confinement.ts'
import { runConfined } from '../sandbox/run.ts'
import { whyNoSandbox } from '../sandbox/support.ts'
import type { Secrets } from '../secrets/known.ts'
import { BEATS, LAUNCHER } from './launcher.ts'

const LOG_LENGTH = 64_000

/** Part of a secret would not be recognised, so unfinished lines and lines whose start was cut off are left out. */
const wholeLines = (log: string) =>
  log.slice(log.length < LOG_LENGTH / 2 ? 0 : log.indexOf('\n') + 1, log.lastIndexOf('\n') + 1)

type Order = Parameters<HostCommands['startApp']>[0]

interface Started {
  worktree: string
  state: App['state']
  log: string
  stopping: AbortController
  ended?: Promise<void>
}

interface Parts {
  hub: HubCalls
  gate: Gate
  secrets: Secrets
  /** Throws unless it is a worktree of this hub's. */
  placeOf(worktree: string): Place
}

/** Runs tasks' apps in their sandboxes. None outlives this process. */
export function createApps(options: HostOptions, { hub, gate, secrets, placeOf }: Parts) {
  const apps = new Map<string, Started>()
  const locks = createLocks()
  const tell = (taskId: string, app: App | null) => hub.appChanged({ taskId, app }).catch(console.error)

  async function start({ taskId, worktree, channel, command, own, policy }: Order): Promise<void> {
    if ((apps.get(taskId)?.state ?? 'exited') !== 'exited') return
    gate.channelCommand('devUnapproved', channel, command, own)
    const place = placeOf(worktree)
    for (const folder of [place.root, ...policy.folders]) await gate.folder(folder)
    const problem = await whyNoSandbox(options.env)
    if (problem) throw errorOf(problem)
    const env = await projectEnv(options.env, join(place.root, relative(worktree, place.cwd)))
    secrets.learnEnv(env)

    const server = createServer((early) => early.destroy())
    await once(server.listen(0, '127.0.0.1'), 'listening')
    const { port } = server.address() as AddressInfo
    const forwards = process.platform === 'linux'
    if (!forwards) server.close()
    const app: Started = { worktree, state: 'starting', log: '', stopping: new AbortController() }
    apps.set(taskId, app)

    function become(state: App['state']) {
      app.state = state
      return app.stopping.signal.aborted ? undefined : tell(taskId, { state, port })
    }

    function onOutput(text: string) {
      // The launcher has the socket by now, and must be the only one to accept its connections.
      server.close()
      if (app.state === 'starting' && text.includes(BEATS.running)) void become('running')
      app.log = tail(app.log + text.replaceAll(BEATS.starting, '').replaceAll(BEATS.running, ''), LOG_LENGTH)
    }

    await become('starting')
    app.ended = runConfined(options, [process.execPath, '-e', LAUNCHER, '--', command, forwards ? 'forwards' : ''], {
      place,
      policy,
      env: { ...env, PORT: String(port) },
      ...(forwards && { input: server }),
      signal: app.stopping.signal,
      onOutput,
    })
      .then(
        ({ code }) => `The command ended with status ${code}.`,
        (error: unknown) => describeProblem(toProblem(error)),
      )
      .then((ending) => {
        onOutput(`\n${ending}\n`)
        void become('exited')
      })
  }

  const end = (taskId: string) =>
    locks(taskId, async () => {
      const app = apps.get(taskId)
      app?.stopping.abort()
      await app?.ended
      apps.delete(taskId)
    })

  async function stop(taskId: string): Promise<void> {
    await end(taskId)
    await tell(taskId, null)
  }

  const inside = (worktree: string) => [...apps].filter(([, app]) => app.worktree === worktree)

  return {
    commands: {
      startApp: (order) => locks(order.taskId, () => start(order)),
      stopApp: ({ taskId }) => stop(taskId),
      appLog: async ({ taskId }) => secrets.hide(stripVTControlCharacters(wholeLines(apps.get(taskId)?.log ?? ''))),
    } satisfies Partial<HostCommands>,
    runsIn: (worktree: string) => inside(worktree).some(([, { state }]) => state !== 'exited'),
    stopIn: (worktree: string) => Promise.all(inside(worktree).map(([taskId]) => stop(taskId))),
    /** The hub forgets a machine's apps whenever that connects. */
    endAll: () => Promise.all([...apps.keys()].map(end)),
  }
}
