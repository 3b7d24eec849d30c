import { rm } from 'node:fs/promises'
import { createLocks } from '../../protocol/locks.ts'
import { errorOf, ProblemError, toProblem } from '../../protocol/problem.ts'
import { initialSession, reduceSession, type SessionState } from '../../protocol/session-state.ts'
import type { TerminalCalls, TerminalCommands } from '../../protocol/terminal.ts'
import type { Ability, SessionSummary } from '../../protocol/village.ts'
import { report } from '../keepers/driver.ts'
import { asPlainText, createOutbox } from '../sessions/outbox.ts'
import type { StartOrder, Terminals } from '../sessions/sources.ts'
import type { createLauncher, Places } from './launch.ts'
import { expired, folderOf, readRecords, removeRecord, SESSION_ID, type TerminalRecord, writeRecord } from './record.ts'
import type { LiveSession } from './session.ts'
import { summaryOf } from './summary.ts'
import { createViewers } from './viewers.ts'

interface Entry {
  record: TerminalRecord
  live?: LiveSession
  /** Resolves when its end has been recorded and reported. */
  settled?: Promise<void>
  /** The last summary that was reported, as JSON. */
  told?: string
}

const summarize = ({ record, live }: Entry): SessionSummary =>
  live?.summary() ?? summaryOf(record, record.ended?.state ?? initialSession(record.launchedAt), 'process')

/** The sessions that run a provider's own terminal UI under a keeper. */
export function createTerminals(
  options: Places & { calls: TerminalCalls },
): Terminals & { commands: TerminalCommands } {
  const { dir, keeperPath } = options
  const entries = new Map<string, Entry>()
  const inTurn = createLocks()
  let launcher: Promise<ReturnType<typeof createLauncher>> | undefined
  let onChange: (summary: SessionSummary) => void = () => {}
  let closed = false

  function tell(entry: Entry) {
    if (closed || entries.get(entry.record.id) !== entry) return
    // An exit is reported only once it has been recorded, and not at all if the CLI is then started again.
    if (entry.live?.dialogue.state().activity === 'exited') return
    const summary = summarize(entry)
    const text = JSON.stringify(summary)
    if (text !== entry.told) onChange(summary)
    entry.told = text
  }

  function forgetOld() {
    const records = [...entries.values()].map(({ record }) => record)
    for (const record of expired(records, Date.now())) {
      void inTurn(record.id, async () => {
        if (entries.get(record.id)?.record !== record) return
        entries.delete(record.id)
        await removeRecord(dir, record.id)
      }).catch(report)
    }
  }

  async function archive(record: TerminalRecord, last: SessionState) {
    const state = { ...last, providerSessionId: last.providerSessionId ?? record.resume }
    const entry = { record: { ...record, first: [], ended: { at: Date.now(), state } } }
    await writeRecord(dir, entry.record).catch(report)
    entries.set(record.id, entry)
    tell(entry)
    await rm(folderOf(dir, record.id), { recursive: true, force: true })
  }

  async function onEnd({ record }: Entry, live: LiveSession) {
    live.close()
    if (closed) return
    const { facts, outbox, state } = live.dialogue
    if (facts.forgotten) {
      const { id, provider, cwd, mode, inTask } = record
      const rest = outbox.listed().filter(({ delivery }) => delivery !== 'held')
      const earlier = { ...record, used: false, task: '', lastWords: '', outbox: rest }
      const again = launch(
        { id, provider, cwd, mode, inTask },
        { first: outbox.withDelivery('held'), earlier, resumedFresh: record.used },
      )
      if (await again.catch(report)) return
      outbox.loseRest()
    }
    await archive(live.current(), state())
    forgetOld()
  }

  async function follow(record: TerminalRecord): Promise<Entry> {
    const { openSession } = await import('./session.ts')
    const entry: Entry = { record }
    const live = await openSession({
      dir: folderOf(dir, record.id),
      keeperPath,
      env: options.env,
      record,
      onChange: () => tell(entry),
    })
    if (closed) live.close()
    entry.live = live
    entry.settled = live.ended.then(() => inTurn(record.id, () => onEnd(entry, live))).catch(report)
    entries.set(record.id, entry)
    tell(entry)
    return entry
  }

  async function launch(...how: Parameters<ReturnType<typeof createLauncher>>): Promise<Entry> {
    launcher ??= import('./launch.ts').then(({ createLauncher }) => createLauncher(options))
    return follow(await (await launcher)(...how))
  }

  async function reopen(record: TerminalRecord) {
    if (record.ended) return void entries.set(record.id, { record })
    try {
      await settle(await follow(record))
    } catch (error) {
      // Its files stay, for the version of Thorp that can read them.
      const [at, problem] = [Date.now(), toProblem(error)]
      const state = reduceSession(initialSession(at), { type: 'exited', problem }, at)
      entries.set(record.id, { record: { ...record, ended: { at, state } } })
    }
  }

  /** Waits for a session whose CLI has exited but whose exit is not yet recorded. */
  const settle = (entry?: Entry) => entry?.live?.dialogue.state().activity === 'exited' && entry.settled

  const loaded = readRecords(dir).then(async (records) => {
    const old = expired(records, Date.now())
    await Promise.all(records.map((record) => (old.includes(record) ? removeRecord(dir, record.id) : reopen(record))))
  })

  async function entryOf(id: string): Promise<Entry | undefined> {
    await loaded
    await settle(entries.get(id))
    return entries.get(id)
  }

  async function ableTo(ability: Ability, id: string): Promise<LiveSession> {
    const entry = await entryOf(id)
    if (!entry) throw new ProblemError('terminalUnknown', { id })
    const { ok, note } = summarize(entry).can[ability]
    if (!ok || !entry.live) throw errorOf(note ?? { code: 'terminalEnded' })
    return entry.live
  }

  async function start(order: StartOrder): Promise<Entry> {
    const known = entries.get(order.id)
    if (known?.live) return known
    const text = asPlainText(order.prompt ?? '')
    const first = text.trim() ? [{ id: `first-${Date.now()}`, text }] : []
    if (!known) return launch(order, { first })
    const { record } = known
    const { ok, note } = summarize({ record: { ...record, cwd: order.cwd } }).can.resume
    if (!ok && note) throw errorOf(note)
    const resume = order.resume ?? record.ended?.state.providerSessionId ?? undefined
    const again = { id: record.id, provider: record.provider, cwd: order.cwd, mode: order.mode, resume }
    return launch(again, { first, earlier: record })
  }

  async function stop(id: string) {
    if (!(await entryOf(id))) throw new ProblemError('terminalUnknown', { id })
    // A CLI that did not know its conversation may be started once more.
    for (let entry = entries.get(id); entry?.live; entry = entries.get(id)) {
      await entry.live.stop()
      await entry.settled
      if (entries.get(id) === entry) return
    }
  }

  const viewers = createViewers(options.calls, async (id) => {
    await ableTo('terminal', id)
    return folderOf(dir, id)
  })

  return {
    commands: viewers.commands,

    async watch(listener) {
      await loaded
      onChange = listener
      return [...entries.values()].map(summarize)
    },

    async start(order) {
      if (!SESSION_ID.test(order.id)) throw new ProblemError('invalidInput', undefined, `Not a session id: ${order.id}`)
      await entryOf(order.id)
      const started = await inTurn(order.id, () => start(order))
      return summarize((await entryOf(order.id)) ?? started)
    },

    async send(id, key, text) {
      if (!text.trim()) throw new ProblemError('terminalMessageEmpty')
      return (await ableTo('message', id)).send({ id: key, text: asPlainText(text) })
    },

    async outboxOf(id) {
      const entry = await entryOf(id)
      return entry && (entry.live?.dialogue.outbox ?? createOutbox(entry.record.outbox))
    },

    async dismiss(id, messageId) {
      await (await entryOf(id))?.live?.dismiss(messageId)
      await entryOf(id)
      await inTurn(id, async () => {
        const entry = entries.get(id)
        if (!entry || entry.live) return
        entry.record = { ...entry.record, outbox: entry.record.outbox.filter((message) => message.id !== messageId) }
        await writeRecord(dir, entry.record)
        tell(entry)
      })
    },

    answer: async (id, requestId, answer) => (await ableTo('answer', id)).answer(requestId, answer),

    interrupt: async (id) => (await ableTo('interrupt', id)).interrupt(),

    stop,

    async endTakeover(takeoverId) {
      await loaded
      const recordsOf = () =>
        [...entries.values()].flatMap(({ record }) => (record.inTask?.takeoverId === takeoverId ? record : []))
      await Promise.all(recordsOf().map(({ id }) => stop(id)))
      const [last] = recordsOf()
        .filter(({ used }) => used)
        .sort((a, b) => b.launchedAt - a.launchedAt)
      return last?.ended?.state.providerSessionId ?? null
    },

    async close() {
      closed = true
      await loaded
      for (const { live } of entries.values()) live?.close()
      await viewers.close()
    },
  }
}
