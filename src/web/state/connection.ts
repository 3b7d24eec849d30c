import { createStore } from 'zustand/vanilla'
import type { Api } from '../../protocol/client.ts'
import type { Snapshot } from '../../protocol/live.ts'
import { type Problem, toProblem } from '../../protocol/problem.ts'
import { createDraftFiles } from './draft-files.ts'
import { createDrafts } from './drafts.ts'
import { createFeeds } from './feeds.ts'
import { createFiles } from './files.ts'
import { openLiveSocket } from './live-socket.ts'
import { createMirror } from './mirror.ts'
import { createOutbox } from './outbox.ts'
import { heard } from './reach.ts'
import { untilAnswered } from './retry.ts'
import {
  apiWith,
  forgetOtherPerson,
  redeem,
  signInCode,
  storedToken,
  type Takeover,
  TOKEN_KEY,
  weighLink,
} from './sign-in.ts'

function createWorkspace(api: Api, snapshot: Snapshot) {
  forgetOtherPerson(snapshot.me.id)
  const mirror = createMirror(snapshot)
  const files = createFiles(() => `Bearer ${storedToken()}`)
  return {
    api,
    mirror,
    files,
    draftFiles: createDraftFiles(files),
    feeds: createFeeds(api, mirror),
    outbox: createOutbox(api, mirror),
    drafts: createDrafts(mirror),
  }
}

export type Workspace = ReturnType<typeof createWorkspace>
export type Connection = ReturnType<typeof connect>

/** Signs in and stays connected for as long as the page is open. */
export function connect() {
  const status = createStore(() => ({
    /** Null until the first snapshot. */
    workspace: null as Workspace | null,
    down: false,
    /** Why this browser is not signed in. */
    refusal: null as Problem | null,
    takeover: null as Takeover | null,
  }))
  let calls = new AbortController()

  const api = apiWith(storedToken, () => calls.signal)

  async function enter() {
    const [code, path] = [signInCode(), location.pathname]
    if (!code) return goLive()
    history.replaceState(null, '', path + location.search)
    const signedIn = storedToken() && (await untilAnswered(() => api.system.status()).catch(() => null))
    if (!signedIn) {
      const token = untilAnswered(() => redeem(api, code))
      return goLive(await token.then((token) => void localStorage.setItem(TOKEN_KEY, token), toProblem))
    }
    goLive()
    // A link that is already used up changes nothing here.
    status.setState({ takeover: await weighLink(api, code, path).catch(() => null) })
  }

  function goLive(linkProblem?: Problem | null) {
    const refuse = (problem: Problem = { code: 'signedOut' }) => status.setState({ refusal: linkProblem ?? problem })
    const token = storedToken()
    if (!token) return refuse()
    const close = openLiveSocket(token, {
      onFrame(frame) {
        heard.setState({ at: Date.now() })
        let { workspace } = status.getState()
        if (workspace) workspace.mirror.receive(frame)
        else if (frame.type === 'snapshot') workspace = createWorkspace(api, frame.snapshot)
        const { down, workspace: known } = status.getState()
        if (known && !down) return
        status.setState({ workspace, down: false })
        workspace?.outbox.flush()
      },
      onDown(cause) {
        status.setState({ down: true })
        // Calls under way are stuck on the same dead network.
        if (cause === 'silent') {
          calls.abort()
          calls = new AbortController()
        }
        // A browser does not say why a socket was refused, but a call does.
        api.system.status().catch((error) => {
          if (toProblem(error).code !== 'signedOut') return
          close()
          refuse(toProblem(error))
        })
      },
    })
  }

  // A link can land in a tab that is already open, or sign in from another tab.
  addEventListener('hashchange', () => signInCode() && location.reload())
  addEventListener('storage', ({ key }) => key === TOKEN_KEY && location.reload())
  void enter()
  return status
}
