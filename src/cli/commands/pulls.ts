import { type Command, InvalidArgumentError } from 'commander'
import type { LineComment } from '../../protocol/api/pulls.ts'
import { describeProblem } from '../../protocol/problem.ts'
import { type Handing, type MergeMethod, mergeMethods, type PullDetails } from '../../protocol/pulls.ts'
import { choice } from '../arguments.ts'
import type { Cli } from '../cli.ts'
import { runJson } from '../format.ts'
import { indent, joinSome, lines } from '../output.ts'

const MERGEABILITY = {
  ready: 'ready to merge',
  conflict: 'has conflicts',
  blocked: 'cannot be merged yet',
  draft: 'a draft',
  unknown: '',
}
const VERDICTS = { approved: 'approved', changes: 'asked for changes', comment: 'commented' }

function entry(heading: string, { id, handing }: { id: string; handing: Handing }, details: (string | null)[]): string {
  const mark = handing === 'waiting' ? `  [${id}]` : handing === 'handed' ? '  (handed over)' : ''
  return [heading + mark, ...details.flatMap((text) => (text ? indent(text) : []))].join('\n')
}

function formatPull(id: string, { report, checks, reviews }: PullDetails): string {
  const { number, url, state, head, mergeability, waiting, handle, problem, conflicts, behind, queue, autoMerge } =
    report
  const later = queue === 'queued' ? 'in the merge queue' : autoMerge === 'on' && 'merges once its rules are met'
  const standing = [state === 'unknown' ? 'not seen yet' : state, state === 'open' && MERGEABILITY[mergeability], later]
  const blocks = [
    [`Pull request #${number}: ${joinSome(', ', standing)}`, url, problem && describeProblem(problem)],
    [
      report.justPushed && `${head} has just been pushed. The forge has yet to report on it.`,
      ...(conflicts ?? []).map((path) => `conflict ${path}`),
    ],
    checks.map((check) =>
      entry(
        `${check.state.padEnd(7)}  ${check.name}`,
        check,
        check.state === 'failed' ? [check.text, check.log ?? null, check.url] : [],
      ),
    ),
    reviews.map((review) =>
      entry(`${review.author} ${VERDICTS[review.verdict]}`, review, [
        review.text,
        ...review.comments.map(({ path, line, text }) => `${line ? `${path}:${line}` : path}: ${text}`),
      ]),
    ),
    [
      waiting > 0 && `Hand to @${handle}: thorp pr fix ${id}`,
      mergeability === 'conflict'
        ? `Have @${handle} resolve it: thorp pr resolve ${id}`
        : behind && `Update its branch: thorp pr update ${id}`,
      state === 'open' && mergeability === 'draft' && `Mark it ready first: thorp pr ready ${id}`,
      state === 'open' && `Merge: thorp pr merge ${id} ${head}`,
    ],
  ]
  return joinSome(
    '\n\n',
    blocks.map((block) => lines(...block)),
  )
}

function addComment(typed: string, earlier: LineComment[] = []): LineComment[] {
  const [, path, start, line, text] =
    /^(.+?)[:：](?:([1-9１-９][\d０-９]*)[-－])?([1-9１-９][\d０-９]*)(?:[:：]\s*|\s+)(\S.*)$/s.exec(typed.trim()) ?? []
  if (!path || !line || !text) throw new InvalidArgumentError('Write each comment as "PATH:LINE: TEXT".')
  const startLine = start ? Number(start.normalize('NFKC')) : undefined
  return [...earlier, { path, startLine, line: Number(line.normalize('NFKC')), text }]
}

export function addPullCommands(program: Command, { api, print }: Cli): void {
  const pr = program.command('pr').description("follow a task's pull request to the merge")

  pr.command('show')
    .description('print its checks, reviews and merge state; exit 1 if some cannot be seen')
    .argument('<task|run>')
    .action(async (id: string) => {
      const details = await api.pulls.refresh({ id })
      if (details.report.problem) process.exitCode = 1
      print(details, () => formatPull(id, details))
    })

  pr.command('fix')
    .description('hand its failed checks and reviews to the agent')
    .argument('<task|run>')
    .argument('[items...]', 'only these, by the ids that "pr show" prints')
    .action(async (id: string, items: string[]) => {
      const run = await api.pulls.handOver({ id, items: items.length > 0 ? items : undefined })
      print(runJson(run), () => `Handed to @${run.handle} as ${run.id}.`)
    })

  pr.command('comment')
    .description('comment on lines of its diff; its agent gets them as one mention')
    .argument('<task|run>')
    .argument('<comments...>', 'each as "PATH:LINE: TEXT" or "PATH:FIRST-LAST: TEXT"', addComment)
    .action(async (id: string, comments: LineComment[]) => {
      const { message, runs } = await api.pulls.comment({ id, comments })
      const started = runs.map((run) => `Started ${run.id}.`)
      print({ message, runs: runs.map(runJson) }, () => [`Posted ${message.id}.`, ...started].join(' '))
    })

  pr.command('ready')
    .description('mark a draft as ready for review')
    .argument('<task|run>')
    .action(async (id: string) => {
      const details = await api.pulls.ready({ id })
      print(details, () => `${details.report.url} is ready for review.`)
    })

  pr.command('update')
    .description('merge its base into its branch, unless the two conflict')
    .argument('<task|run>')
    .action(async (id: string) => {
      const details = await api.pulls.update({ id })
      print(details, () => `Pull request #${details.report.number} is up to date, at ${details.report.head}.`)
    })

  pr.command('resolve')
    .description('have the agent resolve its conflicts with its base')
    .argument('<task|run>')
    .action(async (id: string) => {
      await api.pulls.refresh({ id })
      const run = await api.pulls.resolve({ id })
      print(runJson(run), () => `Handed to @${run.handle} as ${run.id}.`)
    })

  pr.command('cancel')
    .description('take it out of the merge queue, and turn auto-merge off')
    .argument('<task|run>')
    .action(async (id: string) => {
      const details = await api.pulls.cancelMerge({ id })
      print(details, () => `Pull request #${details.report.number} will not be merged by itself.`)
    })

  pr.command('merge')
    .description('merge it, if it is still at this commit')
    .argument('<task|run>')
    .argument('<commit>', 'the one that you have reviewed, as "pr show" prints it')
    .addOption(choice('--method <method>', "by default the repository's usual one", mergeMethods))
    .option('--auto', "on GitHub, merge it once the repository's rules are met")
    .action(async (id: string, commit: string, options: { method?: MergeMethod; auto?: boolean }) => {
      const details = await api.pulls.merge({ id, commit, ...options })
      const { number, state, queue, autoMerge } = details.report
      const later =
        queue === 'queued' ? 'is in the merge queue' : autoMerge === 'on' && 'will merge once its rules are met'
      print(details, () =>
        state === 'open' && later
          ? `Pull request #${number} ${later}.`
          : `Merged pull request #${number} at ${commit}.`,
      )
    })
}
