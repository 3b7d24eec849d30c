import { execFileSync } from 'node:child_process'
import { randomInt } from 'node:crypto'
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished } from 'vitest'
import { createSessions } from '../../src/host/sessions/index.ts'
import { presetOf } from '../../src/protocol/policy.ts'
import { initialSession, reduceSession } from '../../src/protocol/session-state.ts'
import { bundle } from './bundle.ts'
import { modelHome } from './models.ts'
import { gate } from './scenes.ts'
import { gitIn, jsonLines, makeRepo, writeFiles } from './scratch.ts'

/** Bundles the keeper into `dir` and returns its path. */
export const bundleKeeper = (dir) => bundle('keeper/main.ts', join(dir, 'keeper.mjs'))

/** Why a part of the conformance suite does not apply to ACP. */
export const ACP_LACKS = {
  policy: 'an ACP agent takes no policy from its client',
  questions: 'Thorp offers an ACP agent no way to ask a question',
  subagents: 'Thorp does not follow an ACP agent’s sub-agents',
  plainText: 'an ACP agent decides for itself what a prompt’s text means',
  background: 'ACP says nothing of commands in the background',
  causes: 'ACP gives no cause for a failure or a retry, only words',
  toolStatus: 'ACP does not say whether an MCP server connected',
  product: 'ACP has no one program or sign-in; acp.cli.test.ts covers its command',
}

export const readJournal = (dir) => jsonLines(join(dir, 'journal.jsonl'))

export function isRunning(pid) {
  try {
    return !execFileSync('ps', ['-o', 'state=', '-p', String(pid)], { encoding: 'utf8' }).includes('Z')
  } catch {
    return false
  }
}

/** A long command that no other test runs. A sandbox has pids of its own, so it is known by its text. */
export const uniqueSleep = () => `sleep ${randomInt(1e6, 1e8)}`

/** A step that starts a command and does not wait for it. */
export const inBackground = (command) => ({
  claude: { name: 'Bash', input: { command, run_in_background: true } },
  codex: { name: 'exec_command', args: { cmd: command, login: false, yield_time_ms: 250 } },
})

export const isCommandRunning = (command) =>
  execFileSync('ps', ['-A', '-o', 'args='], { encoding: 'utf8' })
    .split('\n')
    .some((line) => line.trim() === command)

/** A step that holds the model: `reached` resolves when the model is asked, and `release` lets it play `step`. */
export function hold(step = { text: 'ok' }) {
  const { reached, open, step: wait } = gate()
  return { reached, step: wait, release: () => open(step) }
}

/** Listens to a session and keeps all that it says. */
export function watch(session, onToolCall = (_) => ({ text: 'Posted.' })) {
  const seen = {
    batches: [],
    events: [],
    calls: [],
    state: initialSession(0),
    of: (...types) => seen.events.filter(({ type }) => types.includes(type)),
    /** The types of the events that mark a turn's course. */
    course: () => seen.of('working', 'failed', 'idle', 'exited').map(({ type }) => type),
    texts: () => seen.of('text').flatMap(({ text, subagentId }) => (subagentId ? [] : [text])),
    /** Waits for the `count`th event of a type, and fails at once if the session ends without it. */
    async next(type, count = 1) {
      await expect.poll(() => seen.of(type).length >= count || seen.state.activity === 'exited').toBe(true)
      expect(seen.of(type).length, JSON.stringify(seen.events.at(-1))).toBeGreaterThanOrEqual(count)
      return seen.of(type)[count - 1]
    },
  }
  session.listen({
    async onEvents(batch) {
      seen.batches.push(batch)
      seen.events.push(...batch.events)
      for (const event of batch.events) seen.state = reduceSession(seen.state, event, batch.at)
    },
    async onToolCall(call) {
      seen.calls.push(call)
      return onToolCall(call)
    },
  })
  return seen
}

/** A home, a repository with a worktree, scripted models and sessions, all removed when the test ends. */
export async function sessionWorld({ files = {}, data = 'data', worktreeName = 'work tree-é' } = {}) {
  const { dir, home, bin, env, models, close } = await modelHome()
  const [root, worktree, privateDir] = [join(dir, 'repo'), join(dir, worktreeName), join(dir, data)]
  makeRepo(root, env, { files: { 'README.md': '# Sample\n', ...files } })
  const store = join(dir, 'store')
  gitIn(dir, env)('clone', '-q', '--bare', root, store)
  gitIn(dir, env)('clone', '-q', '--shared', store, worktree)
  const git = gitIn(worktree, env)
  git('checkout', '-qb', 'run')
  const place = { worktree, cwd: worktree, root, gitDir: join(worktree, '.git'), store }
  mkdirSync(privateDir, { recursive: true, mode: 0o700 })
  writeFiles(privateDir, { token: 'private-token' })
  const options = { dir: join(privateDir, 'sessions'), privateDir, keeperPath: await bundleKeeper(dir), env }

  let started = 0
  let bridge
  const world = {
    dir,
    home,
    bin,
    env,
    models,
    git,
    place,
    privateDir,
    sessions: createSessions(options),
    folderOf: (session) => join(options.dir, session.id),
    /** Does what a restart of Thorp does, which also takes in changes to `env`. */
    restart() {
      world.sessions.close()
      world.sessions = createSessions(options)
    },
    launchOf: (provider, { permissions = 'ask', policy = {}, ...launch } = {}) => ({
      provider,
      place,
      policy: { ...presetOf(permissions), ...policy },
      model: null,
      billing: 'auto',
      brief: 'The brief.',
      command: provider === 'acp' ? models.acpCommand() : null,
      tools: ['channel_post', 'channel_history'],
      ...launch,
    }),
    async start(provider, launch = {}) {
      if (provider === 'acp') bridge ??= bundle('host/providers/acp/bridge/main.ts', join(dir, 'acp-bridge.js'))
      await bridge
      return world.sessions.start(`s${++started}`, world.launchOf(provider, launch))
    },
    /** Starts a session and prompts it with a script. */
    async play(provider, steps, launch = {}) {
      const session = await world.start(provider, launch)
      const seen = watch(session)
      await session.prompt('first', { context: '', request: models.script(steps) })
      return { session, seen }
    },
    /** As `play`, with the script's first command free to run. For ACP, which can only ask, it is approved. */
    async playFreely(provider, steps) {
      if (provider !== 'acp') return world.play(provider, steps, { permissions: 'run' })
      const played = await world.play(provider, steps)
      await played.session.answer((await played.seen.next('request-opened')).request.id, { type: 'approve' })
      return played
    },
  }
  onTestFinished(async () => {
    world.restart()
    for (const id of await world.sessions.list()) await world.sessions.discard(id)
    close()
  })
  return world
}
