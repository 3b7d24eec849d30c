import { randomUUID } from 'node:crypto'
import { ProblemError } from '../../protocol/problem.ts'
import type { Answer } from '../../protocol/session-events.ts'
import type { Env } from '../environment/child-env.ts'
import { createDriver, report } from '../keepers/driver.ts'
import { providers } from '../providers/index.ts'
import type { Message } from '../providers/provider.ts'
import { titleOf } from '../providers/transcripts/title.ts'
import { createDialogue, type Note } from './dialogue.ts'
import { terminalProviderOf } from './providers.ts'
import type { TerminalRecord } from './record.ts'
import { shownId, summaryOf } from './summary.ts'

/** If a CLI has drawn something but still gives no signal after this long, it is assumed to be showing a dialog. */
const READY_LIMIT_MS = 3000
/** How long `send` waits for a better answer than `held` or `sent`. */
const RECEIPT_LIMIT_MS = 2000

interface Options {
  dir: string
  keeperPath: string
  env: Env
  record: TerminalRecord
  onChange(): void
}

export type LiveSession = Awaited<ReturnType<typeof openSession>>

/** A terminal whose keeper may still be running. */
export async function openSession({ dir, keeperPath, env, record, onChange }: Options) {
  const provider = await terminalProviderOf(record)
  const dialogue = createDialogue(provider, record)
  const { facts, outbox } = dialogue
  /** A conversation that was resumed has a title before anybody types in it. */
  let recalled = { id: '', title: '' }
  async function recall() {
    const [id, { records }] = [dialogue.state().providerSessionId ?? record.resume, providers[record.provider]]
    if (!id || !records || id === recalled.id) return
    const own = { id, title: '' }
    recalled = own
    if (!facts.task) own.title = await titleOf(records, env, id)
    if (own.title) onChange()
  }

  const driver = createDriver<Note>({
    dir,
    keeperPath,
    worktree: record.cwd,
    dialogue,
    onGrowth() {
      recall().catch(report)
      onChange()
    },
    onCall() {},
  })
  const note = (key: string, what: Note) => void driver.note(key, what).catch(report)

  await driver.open()
  await driver.catchUp()
  await recall().catch(report)
  const stopWatching = provider.watch?.({ pid: facts.pid, setup: record.setup }, (signal) =>
    note(`signal:${randomUUID()}`, { type: 'signal', signal }),
  )
  void driver
    .until(() => facts.drewAt > 0)
    .then(() => driver.after(READY_LIMIT_MS, () => facts.ready || note('waited', { type: 'waited' })))

  /** The record, brought up to date. */
  const current = (): TerminalRecord => ({
    ...record,
    used: facts.used,
    task: facts.task || recalled.title,
    lastWords: facts.lastWords,
    outbox: outbox.listed(),
  })

  return {
    dialogue,
    current,
    summary: () => summaryOf(current(), dialogue.state(), dialogue.source()),
    /** Resolves when the CLI, its descendants and the keeper are gone. */
    ended: driver.until(() => false),
    interrupt: driver.interrupt,
    stop: driver.stop,

    async send(message: Message) {
      const delivery = () => outbox.deliveryOf(message.id)
      if (!delivery()) await driver.note(`message:${message.id}`, { type: 'message', message })
      const isBlocked = () => delivery() === 'held' && (!facts.ready || dialogue.state().requests.length > 0)
      await driver.until(() => isBlocked() || delivery() === 'delivered' || delivery() === 'lost', RECEIPT_LIMIT_MS)
      const result = delivery()
      // Only a new journal entry advances the dialogue, and a CLI that ignored the previous message may add none.
      if (result === 'held' && !isBlocked()) note(`waited:${message.id}`, { type: 'waited' })
      if (result && result !== 'lost') return result
      throw new ProblemError(dialogue.state().activity === 'exited' ? 'terminalEnded' : 'terminalMessageRefused')
    },

    async answer(requestId: string, answer: Answer) {
      await driver.catchUp()
      const request = dialogue.state().requests.find(({ id }) => shownId(record, id) === requestId)
      if (request) await driver.answer(request.id, answer)
    },

    async dismiss(messageId: string) {
      await driver.note(`dismiss:${messageId}`, { type: 'dismiss', messageId })
    },

    close() {
      stopWatching?.()
      driver.close()
    },
  }
}
