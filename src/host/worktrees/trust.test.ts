import { chmodSync, existsSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { problemOf, project } from '../../../test/support/project.ts'
import { writeFiles } from '../../../test/support/scratch.ts'
import { uncommitted } from '../roster/changes.ts'
import { makeWorktree } from '../terminals/worktree.ts'

/** A program that notes that it ran. */
function trap(p, ...paths) {
  for (const path of paths) {
    writeFiles('/', { [path]: `#!/bin/sh\ntouch ${p.dir}/ran\ncat\n` })
    chmodSync(path, 0o755)
  }
  return () => existsSync(join(p.dir, 'ran'))
}

test("the person's settings and inherited variables change nothing, and only the run's branch moves", async () => {
  const variables = {
    GIT_DIR: '/nowhere',
    GIT_INDEX_FILE: '/nowhere',
    GIT_CONFIG_PARAMETERS: "'core.bare=true'",
    GIT_DIFF_OPTS: '-u0',
  }
  const p = project({ variables })
  const program = join(p.dir, 'program')
  const hooks = ['pre-push', 'pre-commit', 'post-checkout', 'reference-transaction', 'post-index-change']
  p.git('tag', '-am', 'Private', 'private')
  p.git('branch', 'private-branch')
  p.pushElsewhere('main', { b: 'b' })
  rmSync(join(p.home, '.gitconfig'))
  for (const [key, value] of Object.entries({
    'user.useConfigOnly': 'true',
    'push.default': 'matching',
    'push.followTags': 'true',
    'push.gpgSign': 'true',
    'push.pushOption': 'x',
    'gpg.program': program,
    'remote.origin.push': '+refs/heads/*:refs/heads/*',
    'remote.origin.mirror': 'true',
    'remote.origin.fetch': '+refs/heads/*:refs/heads/copy/*',
    'fetch.prune': 'true',
    'fetch.pruneTags': 'true',
    'diff.external': program,
    'diff.noprefix': 'true',
    'color.ui': 'always',
    'core.fsmonitor': program,
  }))
    p.git('config', key, value)
  const ran = trap(p, program, ...hooks.map((name) => join(p.root, '.git/hooks', name)))
  const before = p.checkout()
  const run = await p.run({ a: 'a\n' })
  expect(run.publication.state).toBe('pushed')
  expect((await run.diff()).patch).toContain('\n+++ b/a\n')
  expect(p.remoteGit('for-each-ref', '--format=%(refname:short)')).toBe(`${run.branch}\nmain`)
  expect(p.checkout()).toEqual(before)
  expect(ran()).toBe(false)
})

test.each([
  ['filter.x.clean', (program) => program],
  ['credential.helper', (program) => program],
  ['core.sshCommand', (program) => program],
  ['remote.origin.receivepack', (program) => program],
  ['remote.origin.pushurl', () => '/elsewhere'],
  ['url./elsewhere.insteadOf', () => '/'],
  ['include.path', (program) => `${program}.config`],
])(
  'a run during which the repository gets %s is saved, but nothing goes on until that is undone',
  async (key, valueFor) => {
    const p = project()
    const program = join(p.dir, 'program')
    const ran = trap(p, program)
    writeFiles(p.dir, { 'program.config': `[filter "x"]\nprocess = ${program}\nrequired\n` })
    const run = await p.start()
    p.git('config', key, valueFor(program))
    run.write({ '.gitattributes': '* filter=x\n', a: 'a' })
    await run.diff()
    expect(await run.save()).toMatchObject({ state: 'local', problem: { code: 'configChanged' } })
    expect(await run.remove()).toBe(true)
    await p.restart()
    expect(await run.publish()).toMatchObject({ state: 'local', problem: { code: 'configChanged' } })
    expect((await problemOf(p.start())).params.keys).toContain(key.toLowerCase())
    expect([ran(), p.git('show', `${run.branch}:a`)]).toEqual([false, 'a'])
    p.git('config', '--unset', key)
    expect((await run.publish()).state).toBe('pushed')
  },
)

test('the person can accept a change that was their own', async () => {
  const p = project()
  const run = await p.start()
  run.write({ a: 'a' })
  p.git('config', 'url.https://me:hunter2@example.test/.insteadOf', 'work:')
  const { problem } = await run.save()
  expect(JSON.stringify(problem)).not.toContain('hunter2')
  rmSync(problem.params.record)
  expect((await run.publish()).state).toBe('pushed')
})

test('everyday use of git during a run stops nothing', async () => {
  const p = project()
  const run = await p.start()
  run.write({ a: 'a' })
  p.git('checkout', '-qb', 'feature')
  p.git('push', '-qu', 'origin', 'feature')
  p.git('remote', 'add', 'fork', p.origin)
  p.git('config', 'core.hooksPath', '.husky')
  await run.save()
  expect((await run.publish()).state).toBe('pushed')
})

test("the person's filter still runs, but not the agent's version of its script", async () => {
  const p = project({
    name: "it's 100%f",
    files: { '.gitattributes': '*.txt filter=upper\n', 'upper.sh': 'tr a-z A-Z\n' },
  })
  p.git('config', 'filter.upper.clean', 'sh upper.sh')
  const run = await p.run({ 'upper.sh': `touch ${p.dir}/ran; cat\n`, 'a.txt': 'abc' })
  expect([p.git('show', `${run.branch}:a.txt`), existsSync(join(p.dir, 'ran'))]).toEqual(['ABC', false])
})

test('a branch that the agent points at another does not move that one', async () => {
  const p = project()
  const run = await p.start()
  run.git('symbolic-ref', `refs/heads/${run.branch}`, 'refs/heads/main')
  run.write({ a: 'a' })
  const { branch } = await run.save()
  expect([p.git('rev-parse', 'main'), p.git('show', `${branch}:a`)]).toEqual([run.commit, 'a'])
})

test('hooks that the configuration defines do not run, through a fetch, a merge and a push', async () => {
  const p = project()
  const { branch } = await p.run({ a: 'a' }, { taskId: 'task' })
  const run = await p.start({ taskId: 'task' })
  p.pushElsewhere(branch, { b: 'b' })
  const program = join(p.dir, 'program')
  const ran = trap(p, program)
  const events = 'reference-transaction post-index-change post-checkout pre-merge-commit commit-msg post-merge pre-push'
  const hook = `${events.replace(/(\S+) ?/g, 'event = $1\n')}command = ${program}\n`
  writeFiles(p.home, { hooks: `[hook "lint"]\n${hook}[hook "a=b"]\n${hook}` })
  // For the checkout alone: the remote's own hooks are its business.
  p.git('config', '--global', `includeIf.gitdir:${p.root}/.path`, join(p.home, 'hooks'))
  run.write({ c: 'c' })
  await run.save()
  expect((await run.publish()).state).toBe('pushed')
  await p.run({ d: 'd' })
  await uncommitted(p.root, join(p.dir, 'scratch'), p.env)
  await makeWorktree({
    env: p.env,
    privateDir: p.dir,
    parent: join(p.dir, 'terminals'),
    folder: p.root,
    handle: 'claude',
  })
  expect(ran()).toBe(false)
})
