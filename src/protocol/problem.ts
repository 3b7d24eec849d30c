import { tellsOfFullDisk, wordsOf } from './full-disk.ts'
import { acpProblems } from './problems/acp.ts'
import { checkTexts } from './problems/checks.ts'
import { collisionsProblems } from './problems/collisions.ts'
import { compareProblems } from './problems/compare.ts'
import { conversationProblems } from './problems/conversation.ts'
import { databaseProblems } from './problems/database.ts'
import { dependenciesProblems } from './problems/dependencies.ts'
import { externalProblems } from './problems/external.ts'
import { forgeProblems } from './problems/forge.ts'
import { gitProblems } from './problems/git.ts'
import { hubProblems } from './problems/hub.ts'
import { installProblems } from './problems/install.ts'
import { pullProblems } from './problems/pulls.ts'
import { roomProblems } from './problems/rooms.ts'
import { sandboxProblems } from './problems/sandbox.ts'
import { schedulesProblems } from './problems/schedules.ts'
import { sessionProblems } from './problems/session.ts'
import { socialProblems } from './problems/social.ts'
import { storageProblems } from './problems/storage.ts'
import { takeoverProblems } from './problems/takeover.ts'
import { teamProblems } from './problems/team.ts'
import { terminalProblems } from './problems/terminal.ts'
import { trustProblems } from './problems/trust.ts'
import { villageProblems } from './problems/village.ts'
import { workProblems } from './problems/work.ts'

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
  ...dependenciesProblems,
  ...trustProblems,
  ...socialProblems,
  ...schedulesProblems,
  ...compareProblems,
  ...collisionsProblems,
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
  ...workProblems,
  ...takeoverProblems,
}

export type ProblemCode = keyof typeof problemTexts

type Placeholders<Text> = Text extends `${string}{{${infer Name}}}${infer Rest}` ? Name | Placeholders<Rest> : never
type NamesOf<Code extends ProblemCode> = Placeholders<(typeof problemTexts)[Code]>

/** The codes whose text has no placeholders but these. */
export type CodeWith<Name extends string = never> = {
  [Code in ProblemCode]: NamesOf<Code> extends Name ? Code : never
}[ProblemCode]

type Params = Record<string, string | number>

/** A value for each placeholder of the English text. Any others are for programs to read. */
type ParamsOf<Code extends ProblemCode, Known = never> = Record<Exclude<NamesOf<Code>, Known>, string | number> & Params

type Filled<Code> = Code extends ProblemCode ? { code: Code; params: ParamsOf<Code> } : never

/** A cause kept as data, so that each reader gets it in their language. */
export type Problem = ({ code: CodeWith; params?: Params } | Filled<Exclude<ProblemCode, CodeWith>>) & {
  /** Another program's own words, such as git's error output. Shown as plain text and never translated. */
  detail?: string
}

/** What follows a code to make a problem of it. A caller need not give the placeholders that are `Known`. */
export type Particulars<Code extends ProblemCode, Known extends string = never> = [Code] extends [CodeWith<Known>]
  ? [params?: Params, detail?: string]
  : [params: ParamsOf<Code, Known>, detail?: string]

export const createProblem = <Code extends ProblemCode>(code: Code, ...[params, detail]: Particulars<Code>) =>
  ({ code, ...(params && { params }), ...(detail && { detail }) }) as Problem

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

/** A full disk can break any step, so it is recognised from the failing program's output. */
export const unlessDiskFull = (problem: Problem, words = problem.detail ?? ''): Problem =>
  CAUSELESS.includes(problem.code) && tellsOfFullDisk(words) ? { code: 'diskFull', detail: words } : problem

export class ProblemError<Code extends ProblemCode = ProblemCode> extends Error {
  readonly problem: Problem

  constructor(code: Code, ...particulars: Particulars<Code>) {
    const problem = unlessDiskFull(createProblem(code, ...particulars))
    super(describeProblem(problem))
    this.problem = problem
  }
}

export const errorOf = ({ code, params, detail }: Problem): ProblemError =>
  new ProblemError(code as CodeWith, params, detail)

export function toProblem(error: unknown): Problem {
  if (error instanceof ProblemError) return error.problem
  return unlessDiskFull({ code: 'unexpected', detail: wordsOf(error) })
}
