import { randomUUID } from 'node:crypto'
import { WebSocket } from 'ws'
import { LINK_PATH, LINK_VERSION, speak } from '../../src/protocol/wire.ts'

/**
 * A new person on the hub, with a machine that has no agent behind it: the test says what its sessions report.
 * Replace any of its `commands` to hold a step or to answer wrongly, as no real host does on request.
 */
export async function scriptedHost(thorp, name) {
  const { url } = await thorp.api.people.invite({ name })
  const code = url.split('#signin=')[1]
  const { hostId, hostToken, token } = await thorp.api.auth.join({ code, name, link: LINK_VERSION, version: '1' })
  const socket = new WebSocket(thorp.url + LINK_PATH, { headers: { authorization: `Bearer ${hostToken}` } })
  const nothing = async () => {}
  const prepared = (sessionId, worktree = `/work/${sessionId}`) => ({
    sessionId,
    projectPath: '/work',
    files: [],
    workspace: { worktree, cwd: worktree, branch: 'work', baseBranch: 'main', commit: 'a'.repeat(40), warning: null },
  })
  const commands = {
    hello: async () => ({ link: LINK_VERSION, version: '1' }),
    profile: async () => ({ version: '1', trusted: [], summaries: true, terminals: true }),
    sync: nothing,
    watchSessions: nothing,
    warm: nothing,
    checkCommand: async () => ({ program: 'agent' }),
    prepare: async ({ resident }) => prepared(resident?.sessionId ?? randomUUID(), resident?.worktree),
    prompt: nothing,
    endSession: nothing,
    save: async () => ({ state: 'none', branch: null }),
    removeWorktree: async () => true,
  }
  const hub = speak(socket, commands, { code: 'unreachable' })
  await new Promise((welcome) => Object.assign(commands, { welcome }))
  let cursor = 0
  return {
    hostId,
    token,
    socket,
    commands,
    prepared,
    hub,
    api: thorp.apiWith(() => token),
    report: ({ sessionId }, ...events) =>
      hub.report({ sessionId, batch: { cursor: ++cursor, at: Date.now(), events } }),
  }
}
