import { stripVTControlCharacters } from 'node:util'
import { toProblem } from '../../protocol/problem.ts'
import { cut } from '../../protocol/text.ts'
import type { Api } from './api.ts'

const KEPT_LINES = 120
const LINE_CHARACTERS = 400
const KEPT_CHARACTERS = 8000

/** GitLab follows the time with the stream's number and kind. */
const TIME = /^\ufeff?\d{4}-\d\d-\d\dT[\d:.]+Z( [\da-f]{2}[OE][ +]| |$)/
/** How a runner of GitHub or Gitea says that a step has failed. */
const FAILURE = /^##\[error\]|^\s*❌\s+Failure - /
/** GitLab's runner tidies up after the job's script, and only then gives its verdict. */
const TIDYING = /section_start:\d+:(after_script|archive_cache|upload_artifacts|cleanup_file_variables)/
const VERDICT = /ERROR: Job failed/

/** What a terminal would show of a line. */
function shown(line: string): string {
  const last = line.replace(/\r+$/, '').split('\r').at(-1) ?? ''
  const text = stripVTControlCharacters(last.slice(0, 10 * LINE_CHARACTERS))
  const { kept, rest } = cut(text.replace(/^(##\[(end)?group\]|::(end)?group::)/, '').trimEnd(), LINE_CHARACTERS)
  return rest > 0 ? `${kept}…` : kept
}

/** The lines that lead up to a job's failure, without the runner's markup and what it did afterwards. */
function relevantEnd(log: string): string {
  const all = log.split('\n').map((line) => line.replace(TIME, ''))
  const tidying = all.findIndex((line) => TIDYING.test(line))
  const failure = all.findLastIndex((line) => FAILURE.test(line))
  const lines =
    tidying >= 0
      ? [...all.slice(0, tidying), ...all.slice(tidying).filter((line) => VERDICT.test(line))]
      : all.slice(0, failure + 1 || undefined)
  const kept: string[] = []
  let room = KEPT_CHARACTERS
  for (const line of lines.reverse()) {
    const text = shown(line)
    room -= text.length
    if (room < 0 || kept.length === KEPT_LINES) break
    if (text) kept.unshift(text)
  }
  return kept.join('\n')
}

/** The log of the failed check `id`, which `find` gives the path of. A check is worth having without it. */
export const logOf = (api: Api, id: string, find: () => Promise<string | undefined> | string) =>
  api.once(`log ${id}`, async () => {
    try {
      const path = await find()
      return path && relevantEnd(await api.download(path))
    } catch (error) {
      if (toProblem(error).code === 'forgeRateLimited') throw error
    }
  })
