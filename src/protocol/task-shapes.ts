import * as z from 'zod'
import { App } from './app-shapes.ts'
import { TaskStart } from './branch-shapes.ts'
import { TaskCheck } from './check-shapes.ts'
import { DiffStat, PullRequest } from './git.ts'
import { Grant } from './grant-shapes.ts'
import { Conversation } from './provider-shapes.ts'
import { PullReport } from './pull-shapes.ts'
import { flag, number, Problem, text, time } from './shape.ts'
import { Driver } from './takeover.ts'

/** A task's work on its branch, as the host that holds it knows it. After a merge or a close, a new one begins. */
export const TaskChange = z.object({
  /** Its name on the remote once all of it is pushed, and until then in the person's repository. */
  branch: text,
  baseBranch: text,
  /** The last commit that was saved. */
  saved: text,
  /** The last commit that the remote is known to have. It is `saved` exactly when nothing is left to push. */
  pushed: text.nullable(),
  /** Of the whole change against its base. Null where that is not known. */
  stat: DiffStat.nullable(),
  pullRequest: PullRequest.nullable(),
})
export type TaskChange = z.infer<typeof TaskChange>

/**
 * `working`: it has an open run, or a person has taken it over. `needs-you`: one of its runs has a request at the desk.
 * `review`: it is idle, with work that has not been merged or closed. `done`: it is idle with no such work.
 */
export const TaskState = z.enum(['working', 'needs-you', 'review', 'done'])
export type TaskState = z.infer<typeof TaskState>

/** An agent's conversation in a task. Runs for people who are not `trusted` use a separate one. */
export const TaskConversation = Conversation.extend({ agentId: text, hostId: text, trusted: flag })
export type TaskConversation = z.infer<typeof TaskConversation>

/** One request to several agents. Of its tasks, only the chosen one is published. */
const TaskComparison = z.object({
  /** The id of the request's message. */
  id: text,
  /** The start of that message, on one line. */
  request: text,
  askerId: text,
  /** Each task, with the agent that began it. */
  entries: z.array(z.object({ taskId: text, handle: text })),
  chosenId: text.nullable(),
})

/** A piece of work: its threads, worktree, branch and pull request. Each run belongs to one. */
export const Task = z.object({
  id: text,
  /** Orders tasks. */
  seq: number,
  channelId: text,
  /** The root of the thread that it began in. The threads of its agents' replies continue it too. */
  threadId: text,
  /** The agent's name for the change, or else the start of the first request. */
  title: text,
  state: TaskState,
  /** The last run that added to its change or published it, or else its first run. */
  runId: text,
  /** That run's agent, owner and machine. The work is published from there, with that person's sign-in. */
  handle: text,
  ownerId: text,
  hostId: text,
  /** Its folder, while it has one. */
  worktree: text.nullable(),
  /** Null while it has changed nothing. */
  change: TaskChange.nullable(),
  /** The person who has taken it over, if any. */
  driver: Driver.nullable(),
  /** It was adopted, and nothing of it is pushed until its owner has published it once. */
  waitsForPublish: flag,
  comparison: TaskComparison.optional(),
  /** Set unless it began on its channel's base. */
  start: TaskStart.optional(),
  /** The numbers of the issues that its mentions linked to. */
  issues: z.array(number).optional(),
  /** Its push waits at the desk. */
  held: flag,
  /** Why the change got no further when it was last saved or published. */
  problem: Problem.nullable(),
  pull: PullReport.nullable(),
  /** The latest check. It may be for an earlier commit; `checkOf` says whether it still applies. */
  check: TaskCheck.optional(),
  /** What its agents may do without asking again. They end when it is done. */
  grants: z.array(Grant),
  /** Its running app, with the machine that runs it and that machine's owner. */
  app: App.extend({ hostId: text, ownerId: text }).optional(),
  conversations: z.array(TaskConversation),
  createdAt: time,
  updatedAt: time,
})
export type Task = z.infer<typeof Task>
