import { createHash } from 'node:crypto'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import { openSecrets } from '../../src/host/secrets/known.ts'
import { createTasks } from '../../src/host/tasks/index.ts'
import { bareHome, gitIn, makeBareRemote, makeRepo, scratch, writeFiles } from './scratch.ts'

/**
 * A checkout, its remote and the host's git side, all removed when the test ends.
 * `remote` is a URL, or '' for none; by default it is a bare repository beside the checkout.
 * With `cloned` the checkout is a clone of that remote, as on a second machine.
 * `place` is the folder for all of it.
 * `variables` are added to the host's environment only.
 */
export function project({
  remote,
  name = 'repo',
  variables = {},
  limits = {},
  signIn,
  cloned = false,
  place = scratch(),
  ...contents
} = {}) {
  const { dir, remove } = place
  const { home, bin, env } = bareHome(dir)
  signIn?.(home)
  const origin = remote ?? makeBareRemote(join(dir, 'origin.git'), env, contents.branch)
  const root = join(home, name)
  if (cloned) gitIn(home, env)('clone', '-q', origin, root)
  const git = cloned ? gitIn(root, env) : makeRepo(root, env, { ...contents, remote: origin })
  const options = {
    dir: join(dir, 'worktrees'),
    stateDir: join(dir, 'state'),
    env: { ...env, ...variables },
    ...limits,
  }
  const open = () => createTasks({ ...options, secrets: openSecrets(join(dir, 'secrets.json'), options.env) })
  let count = 0

  const self = {
    dir,
    home,
    bin,
    env,
    root,
    git,
    origin,
    remoteGit: gitIn(origin, env),
    source: { folder: root, setupCommand: null },
    tasks: open(),
    folders: () => readdirSync(options.dir).filter((name) => name !== '.stores'),
    branches: () => git('for-each-ref', '--format=%(refname:short)', 'refs/heads').split('\n'),

    /** `variables` replace those that the host had. */
    async restart(variables) {
      await self.tasks.close()
      if (variables) options.env = { ...env, ...variables }
      self.tasks = open()
    },

    /** Prepares a run, and returns its workspace with what an agent and the pipeline would do next. */
    async start(order = {}) {
      const runId = order.runId ?? `run-${++count}`
      const { taskId = runId } = order
      const defaults = { runId, taskId, source: self.source, handle: 'claude' }
      const workspace = await self.tasks.prepare({ ...defaults, ...order })
      const run = {
        ...workspace,
        runId,
        taskId,
        git: gitIn(workspace.worktree, env),
        read: (path) => readFileSync(join(workspace.worktree, path), 'utf8'),
        write: (files) => writeFiles(workspace.worktree, files),
        async save(title = 'Raise the limit', more = {}) {
          const saved = await self.tasks.commands.save({ runId, title, ...more })
          // The first work renames its branch.
          if (!workspace.continued) run.branch = saved.branch ?? run.branch
          return saved
        },
        publish: (more = {}) =>
          self.tasks.commands.publish({ taskId, title: 'Raise the limit', body: 'Done.', ...more }),
        diff: () => self.tasks.commands.diff({ runId }),
        change: () => self.tasks.commands.change({ taskId }),
        remove: () => self.tasks.remove(workspace.worktree, runId),
      }
      return run
    },

    /** A whole run that writes `files`. */
    async run(files, order = {}) {
      const run = await self.start(order)
      run.write(files)
      const saved = await run.save()
      const publication = saved.commit ? await run.publish() : saved
      await run.remove()
      return { ...run, publication, pull: { taskId: run.taskId, number: publication.pullRequest?.number } }
    },

    /** Someone else commits `files` on top of `from` and pushes that as `branch`. */
    pushElsewhere(branch, files, from = branch) {
      const clone = join(dir, `clone-${++count}`)
      git('clone', '-q', '--branch', from, origin, clone)
      const other = gitIn(clone, env)
      writeFiles(clone, files)
      other('add', '-A')
      other('commit', '-qm', 'From elsewhere')
      other('push', '-q', 'origin', `HEAD:refs/heads/${branch}`)
      return other('rev-parse', 'HEAD')
    },

    /** A digest of each file of the checkout, and of what git keeps for the checkout alone. */
    checkout: () =>
      readdirSync(root, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map((entry) => join(entry.parentPath, entry.name))
        .filter((path) => !/\/\.git\/(objects|worktrees|(logs\/)?refs\/(remotes|heads\/claude)|packed-refs)/.test(path))
        .map((path) => `${path} ${createHash('sha1').update(readFileSync(path)).digest('hex')}`),
  }
  onTestFinished(async () => {
    await self.tasks.close()
    remove()
  })
  return self
}

export const problemOf = (promise) =>
  promise.then(
    () => null,
    (error) => error.problem ?? Promise.reject(error),
  )
