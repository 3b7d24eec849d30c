import * as z from 'zod'
import { limits } from '../limits.ts'
import { Miss } from '../mention-shapes.ts'
import { Message, MessagePage, Run } from '../model.ts'
import { SearchPage } from '../report-shapes.ts'
import { hitKinds } from '../reports.ts'
import { branch, channel, handle, id, messageText } from '../schemas.ts'
import { call } from './call.ts'

export const messages = {
  /** A repeated `key` posts once. `thread` is any message of the thread. */
  post: call(
    z.object({
      message: Message,
      runs: z.array(Run),
      missed: z.array(Miss),
      /** The names of the people whom it mentions, and who are not notified because they cannot read the channel. */
      outsiders: z.array(z.string()),
    }),
  ).input(
    z.object({
      channel,
      text: messageText,
      thread: id.optional(),
      key: id.optional(),
      /**
       * The model for this task. The message must wake exactly one agent, which must be the caller's. `setup/choices`
       * lists the models.
       */
      model: z.string().min(1).max(200).optional(),
      effort: z.string().min(1).max(200).optional(),
      /** Begins a task on this branch, in place of the channel's base. */
      base: branch.optional(),
      /**
       * Continues a branch, or a pull request given as a link or as `#3`. A pull request has its own base, so do not
       * also give `base`.
       */
      from: z.string().trim().min(1).max(1000).optional(),
      /** The ids of uploaded files. */
      attachments: z.array(id).max(limits.attachments).default([]),
      /** If the mentioned agent is already working on this task, waits for that run to end instead of steering it. */
      queue: z.boolean().default(false),
      /**
       * Each agent presents a plan first, and edits nothing until it is approved. Such a mention never steers a run.
       */
      plan: z.boolean().default(false),
      /** Each of two or more agents gets a new task, and only the one that is chosen with `comparisons/choose` is published. */
      compare: z.boolean().default(false),
    }),
  ),
  get: call(Message).input(z.object({ id })),
  /** Wakes nobody. It notifies the people whom it names anew, and a notice offers to wake such an agent. */
  edit: call(Message).input(z.object({ id, text: messageText })),
  /** Wakes an agent by a message of the caller's, with the options that it was posted with. Repeating it does no harm. */
  wake: call(Run).input(z.object({ id, handle })),
  /** The open notices that ask whether a message was meant for an agent. `problem.params.meant` is its handle. */
  offers: call(z.array(Message)).input(z.object({ id })),
  /** Adds the caller's reaction, or takes it back. `emoji` is one emoji, or a name such as `+1`. */
  react: call(Message).input(z.object({ id, emoji: z.string().min(1).max(64), remove: z.boolean().default(false) })),
  /** Deletes a message's text and files, and keeps its thread. A run that it woke is stopped if it has not begun. */
  delete: call(Message).input(z.object({ id })),
  /**
   * Lists the messages outside threads, one thread with its root, or with `flat` all of them. With `after`, gives the
   * oldest whose `seq` is higher; otherwise the newest, or the newest before `before`.
   */
  list: call(MessagePage).input(
    z.object({
      channel,
      thread: id.optional(),
      flat: z.boolean().default(false),
      before: z.int().optional(),
      after: z.int().optional(),
      limit: z.int().min(1).max(1000).default(50),
    }),
  ),
}

export const search = {
  /** Messages and transcripts that have all the words, newest first. Words in double quotes must match as a phrase. */
  find: call(SearchPage).input(
    z.object({
      text: z.string().max(limits.queryLength),
      kind: z.enum(hitKinds).optional(),
      channel: channel.optional(),
      /** A person's name or an agent's handle. */
      from: id.optional(),
      since: z.int().optional(),
      until: z.int().optional(),
      /** The `next` of the page before. */
      page: z
        .string()
        .regex(/^\d+-\d+-\d+$/)
        .optional(),
      limit: z.int().min(1).max(200).default(30),
    }),
  ),
}
