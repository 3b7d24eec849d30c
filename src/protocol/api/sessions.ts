import * as z from 'zod'
import { Diff } from '../git.ts'
import { limits } from '../limits.ts'
import { providerIds } from '../provider.ts'
import { id, label, messageText, path } from '../schemas.ts'
import { terminalModes } from '../village.ts'
import { Buddy, Delivery, History, PastPage, Project, Space } from '../village-shapes.ts'
import { call, host } from './call.ts'

/** `id` is a session's id, a unique prefix of it, or its buddy's name. */
export const sessions = {
  /** The caller's own and those shared with them, oldest first. `all` adds those that are hidden or ended long ago. */
  list: call(z.array(Buddy)).input(z.object({ all: z.boolean().default(false) })),
  get: call(Buddy).input(z.object({ id })),
  /** Starts a CLI's own terminal UI. Attach with a WebSocket at `/api/terminal/ID`. */
  create: call(Buddy).input(
    z.object({
      folder: path,
      host,
      provider: z.enum(providerIds),
      mode: z.enum(terminalModes).default('ask'),
      prompt: messageText.optional(),
      worktree: z.boolean().default(false),
    }),
  ),
  /** A repeated `key` sends once. Sending never answers a request. */
  send: call(z.object({ delivery: Delivery })).input(z.object({ id, text: messageText, key: id.optional() })),
  /** Sends a `lost` message again, whole. A session that has ended is resumed first; `id` is the one that got it. */
  resend: call(z.object({ id: z.string() })).input(z.object({ id, message: id })),
  /** Deletes a `lost` message. */
  dismiss: call(z.null()).input(z.object({ id, message: id })),
  interrupt: call(Buddy).input(z.object({ id })),
  stop: call(Buddy).input(z.object({ id })),
  /** Goes on with an ended session, or a past one, in a terminal session: in its own folder, or else in `folder`. */
  resume: call(Buddy).input(z.object({ id, mode: z.enum(terminalModes).optional(), folder: path.optional() })),
  /** Deletes nothing, and the session's requests still reach the desk. */
  hide: call(Buddy).input(z.object({ id, hidden: z.boolean().default(true) })),
  /** Lets exactly these people, by name or id, view the session. */
  share: call(Buddy).input(z.object({ id, people: z.array(id).max(100) })),
  /** Clears these sessions' recent activity. */
  markSeen: call(z.null()).input(z.object({ ids: z.array(id).max(1000) })),
  /**
   * The conversation of a live or past session. With `after`, gives the oldest entries after it; otherwise the newest,
   * or the newest before `before`.
   */
  history: call(History).input(
    z.object({
      id,
      before: z.int().optional(),
      after: z.int().optional(),
      limit: z.int().min(1).max(1000).default(100),
    }),
  ),
  /** What is not committed in the session's folder; for a run, what it changed. It fails outside a repository. */
  changes: call(Diff).input(z.object({ id })),
  /** Conversations in the providers' own records on the caller's machine, changed before the time `before`. */
  past: call(PastPage).input(
    z.object({
      host,
      text: z.string().max(limits.queryLength).optional(),
      before: z.number().optional(),
      limit: z.int().min(1).max(5000).default(50),
    }),
  ),
}

export const projects = {
  list: call(z.array(Project)),
  /** `id` may be a name or a path, and `space` a name; null takes the project out of its space. */
  update: call(Project).input(z.object({ id: path, name: label.optional(), space: id.nullable().optional() })),
  /** Hides its ended sessions, and is refused while one runs. No file is deleted, and a new session brings it back. */
  remove: call(z.null()).input(z.object({ id: path })),
}

/** `id` may be a name. */
export const spaces = {
  list: call(z.array(Space)),
  create: call(Space).input(z.object({ name: label })),
  /** `position` counts from 0. */
  update: call(Space).input(z.object({ id, name: label.optional(), position: z.int().min(0).optional() })),
  /** Its projects stay. */
  delete: call(z.null()).input(z.object({ id })),
}
