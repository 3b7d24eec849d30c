import { type Kysely, type Migration, Migrator } from 'kysely'
import { ProblemError } from '../../../protocol/problem.ts'
import { createWorkspace } from './001-workspace.ts'
import { addAccessRecords } from './002-access.ts'
import { addTasks } from './003-tasks.ts'
import { mergeSessions } from './004-sessions.ts'
import { addSandboxSettings } from './005-sandbox.ts'
import { addDevCommand } from './006-dev-command.ts'
import { addBranchSettings } from './007-branches.ts'
import { addCheckCommand } from './008-check-command.ts'
import { addCollisions } from './009-collisions.ts'
import { addSchedules } from './010-schedules.ts'
import { addSocialRecords } from './011-social.ts'
import { addTeamRecords } from './012-team.ts'
import { addPrices } from './013-prices.ts'

export type Migrations = Record<string, Migration>

/** Applied in name order. A released migration never changes: add another. An import runs them over older exports. */
export const migrations: Migrations = {
  '001-workspace': { up: createWorkspace },
  '002-access': { up: addAccessRecords },
  '003-tasks': { up: addTasks },
  '004-sessions': { up: mergeSessions },
  '005-sandbox': { up: addSandboxSettings },
  '006-dev-command': { up: addDevCommand },
  '007-branches': { up: addBranchSettings },
  '008-check-command': { up: addCheckCommand },
  '009-collisions': { up: addCollisions },
  '010-schedules': { up: addSchedules },
  '011-social': { up: addSocialRecords },
  '012-team': { up: addTeamRecords },
  '013-prices': { up: addPrices },
}

interface Options {
  known?: Migrations
  /** The last to apply. */
  upTo?: string
  /** The caller has already begun a transaction, which covers all the migrations. */
  inTransaction?: boolean
}

export async function migrate<Tables>(db: Kysely<Tables>, options: Options = {}): Promise<void> {
  const { known = migrations, upTo, inTransaction: disableTransactions } = options
  const migrator = new Migrator({ db, provider: { getMigrations: async () => known }, disableTransactions })
  const { error } = await (upTo ? migrator.migrateTo(upTo) : migrator.migrateToLatest())
  if (error instanceof Error && error.message.startsWith('corrupted migrations')) throw new ProblemError('newerData')
  if (error) throw error
}
