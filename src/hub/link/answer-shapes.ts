import * as z from 'zod'
import type { HostCommands } from '../../protocol/link.ts'
import { permissionLevels, providerIds } from '../../protocol/provider.ts'
import { mergeMethods } from '../../protocol/pulls.ts'
import { isEntry, type TranscriptEntry } from '../../protocol/reports.ts'
import type { Greeting } from '../../protocol/wire.ts'
import { billing, delivery, event, usage } from './session-shapes.ts'
import { flag, number, problem, shapeOf, text, texts, time } from './shape.ts'

export type Commands = HostCommands & Greeting
type Result<Name extends keyof Commands> = Awaited<ReturnType<Commands[Name]>>
type Answers = { [Name in keyof Commands as undefined extends Result<Name> ? never : Name]: Result<Name> }

const provider = z.object({
  id: z.enum(providerIds),
  name: text,
  state: z.enum(['ready', 'signed-out', 'missing', 'broken', 'outdated']),
  path: text.nullable(),
  version: text.nullable(),
  billing: z.array(billing),
  levels: z.array(z.enum(permissionLevels)),
  noSandbox: problem.nullable(),
  caveats: z.array(problem),
  installCommand: text,
  signInCommand: text,
  problem: problem.nullable(),
})

const folder = z.object({ folder: text, root: text, defaultBranch: text, remote: text.nullable() })
const diff = z.object({ patch: text, truncated: flag })
const pullRequest = z.object({ number, url: text })
const pullStatus = pullRequest.extend({ state: z.enum(['open', 'merged', 'closed']), branch: text, head: text })

const workspace = z.object({
  worktree: text,
  cwd: text,
  store: text,
  gitDir: text,
  root: text,
  branch: text,
  baseBranch: text,
  commit: text,
  continued: flag,
  warning: problem.nullable(),
})

const finding = z.object({
  kind: z.enum(['secret', 'large-file', 'ci-config', 'local-file', 'conflict', 'many-files']),
  path: text,
  note: text,
})
const stat = z.object({ files: number, additions: number, deletions: number }).nullable()
const publication = z.object({
  state: z.enum(['none', 'local', 'held', 'pushed', 'opened']),
  branch: text.nullable(),
  commit: text.nullable(),
  stat,
  pullRequest: pullRequest.nullable(),
  findings: z.array(finding),
  problem: problem.nullable(),
})

const remark = z.object({ id: text, url: text.nullable(), text })
const check = remark.extend({ name: text, state: z.enum(['pending', 'passed', 'failed', 'skipped']) })
const review = remark.extend({
  author: text,
  standing: z.enum(['self', 'writer', 'other']),
  verdict: z.enum(['approved', 'changes', 'comment']),
  comments: z.array(z.object({ path: text, line: number.nullable(), text })),
})

/** An entry that cannot be read is left out, and does not take its page with it. */
const entries = z.array(z.object({ seq: number, at: time, event: z.unknown() })).transform((all) =>
  all.flatMap((entry): TranscriptEntry[] => {
    const { data } = event.safeParse(entry.event)
    return data && isEntry(data) ? [{ ...entry, event: data }] : []
  }),
)

const past = z.object({
  id: text,
  provider: z.enum(providerIds),
  providerSessionId: text,
  cwd: text,
  task: text,
  updatedAt: time,
  match: z.object({ excerpt: text, marks: z.array(z.tuple([number, number])) }).optional(),
})

const worktree = z.object({
  path: text,
  repo: text.nullable(),
  purpose: z.enum(['run', 'spare', 'terminal', 'unknown']),
  runId: text.nullable(),
  branch: text.nullable(),
  bytes: number.nullable(),
  unsaved: z.object({ count: number, paths: texts }),
  unpushed: number,
  kept: problem.nullable(),
})

const all = z.object({
  hello: z.object({ link: number, version: text }),
  profile: z.object({ version: text, trusted: texts, summaries: flag, terminals: flag }),
  detect: z.array(provider),
  checkSandbox: problem.nullable(),
  checkCommand: z.object({ program: text }),
  listFolders: z.object({
    path: text,
    parent: text.nullable(),
    home: text,
    folders: z.array(z.object({ name: text, path: text, isRepository: flag })),
  }),
  checkFolder: folder,
  checkSource: folder,
  prepare: z.object({ workspace, projectPath: text, sessionId: text, files: texts }),
  save: publication.extend({ notes: z.array(problem) }),
  change: z
    .object({
      branch: text,
      baseBranch: text,
      saved: text,
      pushed: text.nullable(),
      stat,
      pullRequest: pullRequest.nullable(),
    })
    .nullable(),
  diffTask: diff,
  moveTasks: texts,
  publish: publication,
  diff,
  removeWorktree: flag,
  send: delivery,
  history: z.object({ entries, more: flag }),
  changes: diff,
  listPast: z.object({
    sessions: z.array(past),
    more: flag,
    index: z.object({ done: number, total: number, full: flag }),
  }),
  sessionAt: text.nullable(),
  findPast: past.nullable(),
  pullRequest: pullStatus,
  lookAtPull: pullStatus.extend({
    mergeability: z.enum(['ready', 'conflict', 'blocked', 'draft', 'unknown']),
    checks: z.array(check),
    reviews: z.array(review),
    gap: problem.nullable(),
  }),
  mergeMethods: z.array(z.enum(mergeMethods)),
  cleanUpPull: z.object({ removed: texts, waiting: flag }),
  listStorage: z.object({
    worktrees: z.array(worktree),
    branches: z.array(z.object({ repo: text, branch: text, commits: number })),
  }),
  cleanWorktree: problem.nullable(),
  recordedUsage: usage.nullable(),
})
shapeOf<Answers>()(all)

/** By command, for each that has an answer. */
export const answerShapes: Partial<Record<string, z.ZodType>> = all.shape
