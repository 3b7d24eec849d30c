import type { SavedWork, Workspace } from '../../protocol/git.ts'
import type { HostCommands, HubCalls } from '../../protocol/link.ts'
import { errorOf, ProblemError } from '../../protocol/problem.ts'
import type { SessionEvent } from '../../protocol/session-events.ts'
import { initialSession, reduceSession } from '../../protocol/session-state.ts'
import type { PastSession } from '../../protocol/village.ts'
import type { Secrets } from '../secrets/known.ts'

// A command can print a key, and the hub keeps what it is told, shows it to others and exports it.

const IN_ADDRESS = /(:\/\/[^\s/:@]*:)[^\s/@]+@|(:\/\/)\w{40,}@/g
/**
 * Fields that the hub acts on or sends back. They must stay intact even if a password happens to equal a folder's name.
 */
const IDENTIFIER = /^(id|.*Id|type|kind|code|cwd|projectPath)$/

/** Copies a JSON value with the secrets hidden in its texts. */
function hideIn<Value>({ hide }: Secrets, value: Value): Value {
  const replacer = (key: string, field: unknown) =>
    typeof field === 'string' && !IDENTIFIER.test(key) ? hide(field) : field
  return value && JSON.parse(JSON.stringify(value, replacer))
}

/**
 * Removes passwords from URLs in tool output, such as that of `git remote -v`. What the agent writes is left alone: it
 * may be an example, or need approval.
 */
const withoutPasswords = (event: SessionEvent): SessionEvent =>
  event.type === 'tool-ended' ? { ...event, output: event.output?.replace(IN_ADDRESS, '$1$2…@') } : event

const endsTyping = (event: SessionEvent) => reduceSession({ ...initialSession(0), typing: '…' }, event, 0).typing === ''

/**
 * Hides the secrets in one session's events, which it must be given once each and in order. Streamed text comes in
 * pieces, so an ending that could be the start of a secret is held until the next piece. The `text` event then has
 * whatever was held.
 */
export function eventHider(secrets: Secrets): (event: SessionEvent) => SessionEvent[] {
  let held = ''
  return (event) => {
    if (event.type !== 'typing') {
      if (held && endsTyping(event)) held = ''
      return [withoutPasswords(hideIn(secrets, event))]
    }
    const { shown, waiting } = secrets.hideSoFar(held + event.text)
    held = waiting
    return shown ? [{ ...event, text: shown }] : []
  }
}

/** For all but `report` and `stream`, whose texts pass through an `eventHider`. */
export const callsWithoutSecrets = (hub: HubCalls, secrets: Secrets): HubCalls => ({
  ...hub,
  observe: (call) => hub.observe(hideIn(secrets, call)),
  confirming: (call) => hub.confirming(hideIn(secrets, call)),
  callTool: (call) => hub.callTool(hideIn(secrets, call)),
})

/** Hides secrets in the answers that quote files, conversations or logs, and in every problem. */
export function commandsWithoutSecrets(commands: HostCommands, secrets: Secrets): HostCommands {
  const hide = <Value>(value: Value) => hideIn(secrets, value)

  const hideSaved = (saved: SavedWork) => ({ ...saved, problem: hide(saved.problem), notes: hide(saved.notes) })
  const hideWorkspace = ({ warning, conventions, ...rest }: Workspace) => ({
    ...rest,
    ...hide({ warning, conventions }),
  })

  function hidePast(session: PastSession): PastSession {
    const hidden = hide(session)
    // The marks count characters of the excerpt as it was.
    if (hidden.match && hidden.match.excerpt !== session.match?.excerpt) hidden.match.marks = []
    return hidden
  }

  const quoting: Partial<HostCommands> = {
    diff: (order) => commands.diff(order).then(hide),
    diffTask: (order) => commands.diffTask(order).then(hide),
    findConflicts: (order) =>
      commands.findConflicts(order).then((all) => all.map(({ taskIds, ...rest }) => ({ taskIds, ...hide(rest) }))),
    changes: (order) => commands.changes(order).then(hide),
    history: (order) => commands.history(order).then(hide),
    findPast: (order) => commands.findPast(order).then(hide),
    lookAtPull: (order) => commands.lookAtPull(order).then(hide),
    listSpending: async (order) =>
      (await commands.listSpending(order))?.map((spent) => ({ ...spent, ...hidePast(spent) })) ?? null,
    listPast: (order) => commands.listPast(order).then((page) => ({ ...page, sessions: page.sessions.map(hidePast) })),
    save: (order) => commands.save(order).then(hideSaved),
    saveTask: (order) => commands.saveTask(order).then((saved) => saved && hideSaved(saved)),
    previewAdoption: (order) => commands.previewAdoption(order).then(hide),
    takeOver: (order) => commands.takeOver(order).then(hideWorkspace),
    async adopt(order) {
      const { workspace, saved, title, ...rest } = await commands.adopt(order)
      return { ...rest, workspace: hideWorkspace(workspace), saved: hideSaved(saved), title: hide(title) }
    },
    publish: (order) =>
      commands.publish(order).then((got) => ({ ...got, problem: hide(got.problem), findings: hide(got.findings) })),
    async prepare(order) {
      const { workspace, ...rest } = await commands.prepare(order)
      return { ...rest, workspace: hideWorkspace(workspace) }
    },
  }

  function rethrow(error: unknown): never {
    if (error instanceof ProblemError) throw errorOf(hide(error.problem))
    if (error instanceof Error && secrets.hide(error.message) !== error.message)
      throw new Error(secrets.hide(error.message))
    throw error
  }

  const all = Object.entries({ ...commands, ...quoting }) as [string, (order: unknown) => Promise<unknown>][]
  const guarded = all.map(([name, command]) => [
    name,
    (order: unknown) => (async () => command(order))().catch(rethrow),
  ])
  return Object.fromEntries(guarded)
}
