import { execFile } from 'node:child_process'
import { mkdir, writeFile } from 'node:fs/promises'
import { delimiter, dirname, join } from 'node:path'
import { promisify } from 'node:util'
import { join as commandLine } from 'shlex'
import { ProblemError } from '../protocol/problem.ts'
import { type Place, places } from './places.ts'

export const projectsIn = (root: string): string => join(root, 'projects')

async function writeFiles(dir: string, files: Record<string, string>) {
  for (const [path, text] of Object.entries(files)) {
    await mkdir(dirname(join(dir, path)), { recursive: true })
    await writeFile(join(dir, path), text)
  }
}

async function makeRepository(root: string, { name, files }: Place, env: Record<string, string>) {
  const [cwd, remote] = [join(projectsIn(root), name), join(root, 'remotes', `${name}.git`)]
  const git = (...args: [string, ...string[]]) =>
    promisify(execFile)('git', args, { cwd, env }).catch(({ code, stderr }: { code: unknown; stderr: string }) => {
      throw code === 'ENOENT'
        ? new ProblemError('gitMissing')
        : new ProblemError('gitFailed', { command: args[0] }, stderr)
    })
  await writeFiles(cwd, files)
  await git('init', '--bare', '-b', 'main', remote)
  await git('init', '-b', 'main')
  await git('add', '.')
  await git('commit', '-m', `Start ${name}`)
  await git('remote', 'add', 'origin', remote)
  await git('push', '-u', 'origin', 'main')
}

/**
 * Fills `root` with a home and the sample repositories, and gives the environment for a Thorp there.
 * It takes only the PATH from the person's own, so no key, setting or session of theirs can be found.
 */
export async function furnish(root: string, dist: string, { PATH = '' }: NodeJS.ProcessEnv) {
  const env = {
    HOME: root,
    PATH: [dirname(process.execPath), PATH].join(delimiter),
    GIT_CONFIG_NOSYSTEM: '1',
    CLAUDE_CONFIG_DIR: join(root, '.claude'),
    CODEX_HOME: join(root, '.codex'),
    THORP_HOME: join(root, 'data'),
    THORP_PORT: '0',
    THORP_ACP_COMMAND: commandLine([process.execPath, join(dist, 'demo-agent.js')]),
  }
  await Promise.all([mkdir(env.CLAUDE_CONFIG_DIR), mkdir(env.CODEX_HOME)])
  await writeFiles(root, { '.gitconfig': '[user]\n\tname = Thorp demo\n\temail = demo@thorp.invalid\n' })
  await Promise.all(places.map((place) => makeRepository(root, place, env)))
  return env
}
