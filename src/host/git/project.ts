import { readFileSync, realpathSync, statSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import type { SessionSummary } from '../../protocol/village.ts'

const read = (path: string) => readFileSync(path, 'utf8').trim()
const exists = (path: string) => statSync(path, { throwIfNoEntry: false })

function inRepository(top: string): Pick<SessionSummary, 'projectPath' | 'branch'> {
  const link = join(top, '.git')
  const gitDir = exists(link)?.isFile() ? resolve(top, read(link).replace(/^gitdir: /, '')) : link
  const branch = /^ref: refs\/heads\/(.+)$/.exec(read(join(gitDir, 'HEAD')))?.[1] ?? null
  if (!exists(join(gitDir, 'commondir'))) return { projectPath: top, branch }
  const common = realpathSync(resolve(gitDir, read(join(gitDir, 'commondir'))))
  return { projectPath: basename(common) === '.git' ? dirname(common) : common, branch }
}

/** The project and branch of a folder. It reads git's files and starts no process, so it is cheap and runs no hook. */
export function projectOf(cwd: string): Pick<SessionSummary, 'projectPath' | 'branch'> {
  try {
    const real = realpathSync(cwd)
    for (let top = real; top !== dirname(top); top = dirname(top)) {
      if (exists(join(top, '.git'))) return inRepository(top)
    }
    return { projectPath: real, branch: null }
  } catch {
    // The folder, or the repository that it points to, is gone.
    return { projectPath: cwd, branch: null }
  }
}
