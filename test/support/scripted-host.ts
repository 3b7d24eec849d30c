import { randomUUID } from 'node:crypto'
import { WebSocket } from 'ws'
import { LINK_PATH, LINK_VERSION, speak } from '../../src/protocol/wire.ts'

export const NO_CHANGE = {
  state: 'none',
  branch: null,
  commit: null,
  stat: null,
  pullRequest: null,
  findings: [],
  problem: null,
}

/**
 * A new person on the hub, or its owner, with a machine that has no agent behind it: the test says what its sessions report.
 * Replace any of its `commands` to hold a step or to answer wrongly, as no real host does on request.
 */
export async function scriptedHost(thorp, name, own = {}, { ofOwner = false } = {}) {
  const { url } = await (ofOwner ? thorp.api.auth.link({}) : thorp.api.people.invite({ name }))
  const code = url.split('#signin=')[1]
  const { hostId, hostToken, token } = await thorp.api.auth.join({ code, name, link: LINK_VERSION, version: '1' })
  const socket = new WebSocket(thorp.url + LINK_PATH, { headers: { authorization: `Bearer ${hostToken}` } })
  const nothing = async () => {}
  const prepared = (sessionId, worktree = `/work/${sessionId}`) => ({
    sessionId,
    projectPath: '/work',
    files: [],
    workspace: {
      worktree,
      cwd: worktree,
      root: '/work',
      commonGitDir: '/work/.git',
      gitDir: `/work/.git/worktrees/${sessionId}`,
      branch: 'work',
      baseBranch: 'main',
      commit: 'a'.repeat(40),
      continued: false,
      warning: null,
    },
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
    save: async () => NO_CHANGE,
    removeWorktree: async () => true,
    ...own,
  }
  const hub = speak(socket, commands, { code: 'unreachable' })
  const refusal = await new Promise((greeted) => Object.assign(commands, { welcome: greeted, refused: greeted }))
  let cursor = 0
  return {
    refusal,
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
