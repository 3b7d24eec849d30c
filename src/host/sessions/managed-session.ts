import type { RelayedCall } from '../../protocol/keeper.ts'
import { errorOf, ProblemError } from '../../protocol/problem.ts'
import type { Usage } from '../../protocol/session-events.ts'
import { createDriver, report } from '../keepers/driver.ts'
import { followJournal } from '../keepers/journal.ts'
import { providers } from '../providers/index.ts'
import { afterCharge } from '../providers/meter.ts'
import { refusalOf } from '../tools/guard.ts'
import type { ToolRunner } from '../tools/server.ts'
import { createDialogue, type Note, TOOLS_PATH } from './dialogue.ts'
import type { SessionRecord } from './record.ts'
import type { Session, SessionListener } from './session.ts'

/** How long a CLI gets for its handshake while Thorp is there to answer it. */
const HANDSHAKE_LIMIT_MS = 120_000
/** How long a tool call waits for the CLI's output to say whose it is. */
const ATTRIBUTION_LIMIT_MS = 10_000
/** How long a CLI that is stopped in a turn gets to say what it has spent. */
const CLOSING_LIMIT_MS = 2000

interface Options {
  id: string
  dir: string
  keeperPath: string
  record: SessionRecord
  /** Called when the keeper is gone, after which the session holds nothing that needs closing. */
  onGone(): void
}

export async function openSession({ id, dir, keeperPath, record, onGone }: Options) {
  let current: { listener: SessionListener; deliver(): Promise<void> } | undefined
  let closed = false

  const dialogue = createDialogue(providers[record.provider], record.setup, record.token)
  const driver = createDriver<Note>({
    dir,
    keeperPath,
    worktree: record.worktree,
    dialogue,
    onGrowth() {
      current?.deliver().catch(report)
      if (driver.isGone()) onGone()
    },
    onCall: (call) => void serve(call).catch(report),
  })

  const toolRunner =
    (callId: string): ToolRunner =>
    async (call, meta) => {
      await driver.until(() => current !== undefined)
      // The call and the line that announces it travel apart, and either may come first.
      await driver.catchUp()
      await driver.until(() => dialogue.isSubagentCall(meta) !== undefined, ATTRIBUTION_LIMIT_MS)
      await current?.deliver()
      if (!current || closed || driver.isGone()) throw new ProblemError('sessionEnded')
      const fromSubagent = dialogue.isSubagentCall(meta) ?? dialogue.state().subagents.length > 0
      return current.listener.onToolCall({ ...call, callId, fromSubagent })
    }

  async function serve(call: RelayedCall) {
    const refuse = (status: number) => driver.send({ type: 'reply', id: call.id, status, headers: {}, body: '' })
    await driver.until(() => driver.port() !== undefined)
    const refusal = refusalOf(call, { host: `127.0.0.1:${driver.port()}`, path: TOOLS_PATH, token: record.token })
    if (refusal) return refuse(refusal)
    try {
      const { answerMcp } = await import('../tools/server.ts')
      driver.send(await answerMcp(call, record.tools, toolRunner(`${id}:${call.id}`)))
    } catch (error) {
      refuse(500)
      throw error
    }
  }

  const session: Session = {
    id,

    listen(listener) {
      // A replay of its own lets the listener be slow, or late, without holding up the CLI or filling memory.
      const replay = createDialogue(providers[record.provider], record.setup, record.token)
      let usage: Usage | null = null
      const deliver = followJournal(dir, driver.isGone, async (entry) => {
        const { cursor, at, events, charges } = replay.next(entry)
        for (const charge of charges) usage = await afterCharge(usage, charge, at)
        if (usage && charges.length > 0) events.unshift({ type: 'usage', usage })
        if (events.length === 0 || closed || current?.deliver !== deliver) return
        await listener.onEvents({ cursor, at, events }).catch(report)
      })
      current = { listener, deliver }
      driver.catchUp().catch(report)
    },

    async prompt(key, prompt) {
      if (!`${prompt.context}${prompt.request}`.trim())
        throw new ProblemError('invalidInput', undefined, 'The prompt is empty.')
      if (await driver.note(`prompt:${key}`, { type: 'prompt', prompt })) return
      throw errorOf(dialogue.state().problem ?? { code: 'sessionEnded' })
    },

    async asking(requestId) {
      await driver.catchUp()
      const open = () => dialogue.state().requests.find(({ id }) => id === requestId)
      const request = open()
      const closed = () => driver.until(() => !open())
      return request && { request, closed, worktree: record.worktree, isConfined: record.setup.confined === true }
    },

    answer: driver.answer,
    interrupt: driver.interrupt,

    async stop() {
      // The listener may have read further, and seen the turn end.
      await driver.catchUp()
      if (dialogue.state().activity === 'working') {
        driver.note('closing', { type: 'closing' }).catch(report)
        await driver.until(dialogue.isClosed, CLOSING_LIMIT_MS)
      }
      await driver.stop()
      await current?.deliver()
    },
  }

  await driver.open()
  driver.after(HANDSHAKE_LIMIT_MS, () => void driver.note('stalled', { type: 'stalled' }))
  return {
    session,
    close() {
      closed = true
      driver.close()
    },
  }
}
