import { createHash } from 'node:crypto'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import { openSecrets } from '../../src/host/secrets/known.ts'
import { createWorktrees } from '../../src/host/worktrees/index.ts'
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
  const open = () => createWorktrees({ ...options, secrets: openSecrets(join(dir, 'secrets.json'), options.env) })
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
    worktrees: open(),
    folders: () => readdirSync(options.dir),
    branches: () => git('for-each-ref', '--format=%(refname:short)', 'refs/heads').split('\n'),

    /** `variables` replace those that the host had. */
    async restart(variables) {
      await self.worktrees.close()
      if (variables) options.env = { ...env, ...variables }
      self.worktrees = open()
    },

    /** Prepares a run, and returns its workspace with what an agent and the pipeline would do next. */
    async start(order = {}) {
      const runId = order.runId ?? `run-${++count}`
      const defaults = { runId, taskId: runId, source: self.source, handle: 'claude' }
      const workspace = await self.worktrees.prepare({ ...defaults, ...order })
      const run = {
        ...workspace,
        runId,
        git: gitIn(workspace.worktree, env),
        read: (path) => readFileSync(join(workspace.worktree, path), 'utf8'),
        write: (files) => writeFiles(workspace.worktree, files),
        async save(title = 'Raise the limit') {
          const saved = await self.worktrees.save({ runId, title })
          // The first work renames its branch.
          if (!workspace.continued) run.branch = saved.branch ?? run.branch
          return saved
        },
        publish: (more = {}) => self.worktrees.publish({ runId, title: 'Raise the limit', body: 'Done.', ...more }),
        remove: () => self.worktrees.remove(workspace.worktree),
      }
      return run
    },

    /** A whole run that writes `files`. */
    async run(files, order = {}) {
      const run = await self.start(order)
      run.write(files)
      await run.save()
      const publication = await run.publish()
      await run.remove()
      return { ...run, publication }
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
    await self.worktrees.close()
    remove()
  })
  return self
}

export const problemOf = (promise) =>
  promise.then(
    () => null,
    (error) => error.problem ?? Promise.reject(error),
  )
