import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { readable } from '../git/git.ts'
import { readSettings } from '../git/repository.ts'
import { entryAt } from '../os/paths.ts'
import type { Context } from './context.ts'
import { readIndex, readStatus, submodulesOf } from './status.ts'
import { disarmed } from './trust.ts'

/** The submodules in `parent` that hold files or commits which exist nowhere else. A failed check counts. */
export async function submodulesWithWork(context: Context, parent: string, submodules: string[]): Promise<string[]> {
  const found: string[] = []
  for (const path of submodules) {
    if (await holdsWork(context, join(parent, readable(path))).catch(() => true)) found.push(path)
  }
  return found
}

async function holdsWork(context: Context, folder: string): Promise<boolean> {
  if (!entryAt(folder)?.isDirectory() || readdirSync(folder).length === 0) return false
  const inside = context.git.with({ cwd: folder, env: { GIT_DIR: join(folder, '.git'), GIT_WORK_TREE: folder } })
  const git = inside.with(disarmed((await readSettings(inside)).map(({ key }) => key)))
  if ((await readStatus(git)).length > 0) return true
  if (await git.text(['rev-list', '--max-count=1', '--all', '--not', '--remotes', '--tags'])) return true
  return (await submodulesWithWork(context, folder, submodulesOf(await readIndex(git)))).length > 0
}
