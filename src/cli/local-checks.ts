import { isDamaged } from '../hub/store/damage.ts'
import { isOnFile } from '../hub/store/open.ts'
import { describeProblem, type Problem } from '../protocol/problem.ts'
import type { Check } from '../protocol/reports.ts'
import type { Cli } from './cli.ts'
import { findOlder } from './takeover.ts'

const failed = (finding: Problem): Check => ({ check: 'host', ok: false, detail: describeProblem(finding), finding })

/** What is wrong with this machine's Thorp that it may be unable to say itself. */
export async function localFailures(cli: Cli): Promise<Check[]> {
  const file = cli.home.database
  const damaged = isOnFile({ file }) && isDamaged(file)
  return [
    ...(damaged ? [failed({ code: 'databaseDamaged', params: { file } })] : []),
    ...((await findOlder(cli)) ? [failed({ code: 'olderRunning' })] : []),
  ]
}
