import { tellsOfFullDisk, wordsOf } from './full-disk.ts'
import { acpProblems } from './problems/acp.ts'
import { checkTexts } from './problems/checks.ts'
import { conversationProblems } from './problems/conversation.ts'
import { databaseProblems } from './problems/database.ts'
import { externalProblems } from './problems/external.ts'
import { forgeProblems } from './problems/forge.ts'
import { gitProblems } from './problems/git.ts'
import { hubProblems } from './problems/hub.ts'
import { installProblems } from './problems/install.ts'
import { pullProblems } from './problems/pulls.ts'
import { roomProblems } from './problems/rooms.ts'
import { sandboxProblems } from './problems/sandbox.ts'
import { sessionProblems } from './problems/session.ts'
import { storageProblems } from './problems/storage.ts'
import { takeoverProblems } from './problems/takeover.ts'
import { teamProblems } from './problems/team.ts'
import { terminalProblems } from './problems/terminal.ts'
import { villageProblems } from './problems/village.ts'

/**
 * The English wording of everything that can go wrong. Each text gives the cause, then the next step.
 * `{{name}}` is filled from the problem's params, here and by the web app's i18n library.
 */
export const problemTexts = {
  ...hubProblems,
  ...sessionProblems,
  ...conversationProblems,
  ...gitProblems,
  ...forgeProblems,
  ...checkTexts,
  ...acpProblems,
  ...terminalProblems,
  ...villageProblems,
  ...externalProblems,
  ...teamProblems,
  ...installProblems,
  ...databaseProblems,
  ...storageProblems,
  ...pullProblems,
  ...roomProblems,
  ...sandboxProblems,
  ...takeoverProblems,
}

export type ProblemCode = keyof typeof problemTexts
type Params = Record<string, string | number>

/** A cause kept as data, so that each reader gets it in their language. */
export interface Problem {
  code: ProblemCode
  params?: Params
  /** Another program's own words, such as git's error output. Shown as plain text and never translated. */
  detail?: string
}

export function describeProblem({ code, params, detail }: Problem): string {
  const text = problemTexts[code].replace(/{{(\w+)}}/g, (_, name: string) => String(params?.[name] ?? ''))
  return detail ? `${text}\n${detail}` : text
}

/** The problems that say only what failed, and leave the cause to a program on this machine. */
const CAUSELESS: ProblemCode[] = [
  'unexpected',
  'gitFailed',
  'worktreeFailed',
  'setupFailed',
  'remoteUnreachable',
  'cliBroken',
  'cliCrashed',
  'cliRefused',
  'turnFailed',
  'keeperLost',
]

/** A full disk breaks whatever writes next, so it is known by that program's words. */
export const unlessDiskFull = (problem: Problem, words = problem.detail ?? ''): Problem =>
  CAUSELESS.includes(problem.code) && tellsOfFullDisk(words) ? { code: 'diskFull', detail: words } : problem

export class ProblemError extends Error {
  readonly problem: Problem

  constructor(code: ProblemCode, params?: Params, detail?: string) {
    const problem = unlessDiskFull({ code, ...(params && { params }), ...(detail && { detail }) })
    super(describeProblem(problem))
    this.problem = problem
  }
}

export const errorOf = ({ code, params, detail }: Problem): ProblemError => new ProblemError(code, params, detail)

export function toProblem(error: unknown): Problem {
  if (error instanceof ProblemError) return error.problem
  return unlessDiskFull({ code: 'unexpected', detail: wordsOf(error) })
}
