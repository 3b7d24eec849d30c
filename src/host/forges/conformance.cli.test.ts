import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest'
import which from 'which'
import { giteaMissing, startGitea, storeCredential } from '../../../test/support/gitea.ts'
import { startGithub } from '../../../test/support/github.ts'
import { startGitlab } from '../../../test/support/gitlab.ts'
import { problemOf, project } from '../../../test/support/project.ts'
import { writeFiles } from '../../../test/support/scratch.ts'
import { childEnv } from '../environment/child-env.ts'
import { createGit } from '../git/git.ts'
import { locate, openRepository } from '../git/repository.ts'
import { openSecrets } from '../secrets/known.ts'
import { drivers } from './drivers.ts'
import { createForges } from './index.ts'

const SETUPS = {
  github: {
    start: startGithub,
    missing: '',
    variables: ({ url, token }) => ({ GH_HOST: new URL(url).host, GH_ENTERPRISE_TOKEN: token }),
    site: 'GH_HOST',
    noSuchBranch: 422,
    cli: (host) => ['gh', `auth token --hostname ${host}`],
  },
  gitea: {
    start: () => startGitea({ settings: '[service]\nREQUIRE_SIGNIN_VIEW = true\n[api]\nMAX_RESPONSE_ITEMS = 2' }),
    missing: giteaMissing,
    variables: ({ url, token }) => ({ GITEA_URL: url, GITEA_TOKEN: token }),
    site: 'GITEA_URL',
    noSuchBranch: 404,
  },
  gitlab: {
    start: startGitlab,
    missing: '',
    variables: ({ url, token }) => ({ GITLAB_HOST: url, GITLAB_TOKEN: token }),
    site: 'GITLAB_HOST',
    noSuchBranch: 400,
    cli: (host) => ['glab', `config get token --host ${host}`],
  },
}

describe.each(Object.keys(drivers))('%s', (kind) => {
  const { start, missing, variables, site, noSuchBranch, cli } = SETUPS[kind]
  let server
  let count = 0
  beforeAll(async () => {
    if (!missing) server = await start()
  })
  beforeEach(({ skip }) => skip(Boolean(missing), missing))
  afterAll(() => server?.close())

  async function hosted(options = {}) {
    const name = `repo-${++count}`
    const p = project({ remote: await server.createRepo(name), signIn: server.signIn, ...options })
    return Object.assign(p, {
      pulls: () => server.listPulls(name),
      closePull: (number) => server.closePull(name, number),
      mergePull: (number) => server.mergePull(name, number),
      setCheck: (commit, check) => server.setCheck(name, commit, check),
      addReview: (review) => server.addReview(name, 1, review),
      remoteBranches: () => p.git('ls-remote', '--heads', 'origin').match(/(?<=refs\/heads\/).*/g),
      signOut: () => p.git('config', '--global', '--remove-section', `credential.${server.url}`),
      async forge(env = p.env) {
        const git = createGit(env)
        const secrets = openSecrets(join(p.dir, 'secrets.json'), env)
        const forges = createForges({ env, secrets, signal: new AbortController().signal, timeoutMs: 60_000 })
        return forges.open(await openRepository(git, await locate(git, p.root)))
      },
    })
  }

  test('a run opens one pull request, and its thread adds to it', async () => {
    const p = await hosted()
    const before = p.checkout()
    const first = await p.run({ a: 'a' }, { taskId: 'task' })
    expect(first.publication).toMatchObject({ state: 'opened', problem: null, pullRequest: { number: 1 } })
    expect(await first.publish()).toEqual(first.publication)
    const second = await p.run({ b: 'b' }, { taskId: 'task' })
    const third = await p.run({}, { taskId: 'task' })
    const { branch, pullRequest } = first.publication
    expect(second.publication).toMatchObject({ state: 'opened', branch, pullRequest })
    expect(third.publication).toMatchObject({ state: 'none', branch, pullRequest })
    expect(await p.pulls()).toMatchObject([
      {
        title: 'Raise the limit',
        body: 'Done.',
        html_url: pullRequest.url,
        head: { ref: branch },
        base: { ref: 'main' },
      },
    ])
    expect(p.git('ls-remote', 'origin', branch)).toContain(second.publication.commit)
    expect(p.checkout()).toEqual(before)
  })

  test('opening again, also behind newer pull requests, gives the one that is open', async () => {
    const p = await hosted()
    const forge = await p.forge()
    const open = (head) => forge.openPullRequest({ head, base: 'main', title: '日本語 "title"', body: '' })
    for (const head of ['x/a', 'x/b', 'x/c']) p.pushElsewhere(head, { file: head }, 'main')
    const opened = [await open('x/a'), await open('x/b'), await open('x/c')]
    expect(await Promise.all([open('x/a'), open('x/b'), open('x/c')])).toEqual(opened)
    await p.closePull(1)
    await p.mergePull(2)
    const states = await Promise.all(opened.map(async ({ number }) => (await forge.pullRequest(number)).state))
    expect(states).toEqual(['closed', 'merged', 'open'])
    await expect(open('missing')).rejects.toMatchObject({
      problem: { params: { status: noSuchBranch } },
    })
  })

  test('a merge goes through only at the commit that it names', async () => {
    const p = await hosted()
    const first = await p.run({ a: 'a' }, { taskId: 'task' })
    const { commit } = (await p.run({ b: 'b' }, { taskId: 'task' })).publication
    const forge = await p.forge()
    await expect.poll(() => forge.pullRequest(1)).toMatchObject({ head: commit })
    const merge = (at) => forge.merge(1, at, 'squash').catch(({ problem }) => problem.params.status)
    await expect.poll(() => merge(first.publication.commit)).toBe(409)
    await expect.poll(() => merge(commit)).toBeUndefined()
    expect((await forge.pullRequest(1)).state).toBe('merged')
  })

  test.each(['mergePull', 'closePull'])('after %s the thread gets a new branch from the fresh tip', async (end) => {
    const p = await hosted()
    const first = await p.run({ a: 'a' }, { taskId: 'task' })
    await p[end](1)
    const second = await p.run({ b: 'b' }, { taskId: 'task' })
    expect(second).toMatchObject({ continued: false, branch: `${first.branch}-2` })
    expect(p.git('ls-remote', 'origin', 'main')).toContain(second.commit)
    expect(second.publication.pullRequest.number).toBe(2)
    expect(await p.tasks.commands.pullRequest(first.pull)).toMatchObject({ number: 1, branch: first.branch })
  })

  test('work that ends after its pull request was merged gets a new one', async () => {
    const p = await hosted()
    const first = await p.run({ a: 'a' }, { taskId: 'task' })
    const second = await p.start({ taskId: 'task' })
    second.write({ b: 'b' })
    await p.mergePull(1)
    await second.save()
    expect(await second.publish()).toMatchObject({
      state: 'opened',
      branch: `${first.branch}-2`,
      pullRequest: { number: 2 },
    })
    const third = await p.run({ c: 'c' }, { taskId: 'task' })
    expect(third.publication).toMatchObject({
      state: 'opened',
      branch: `${first.branch}-2`,
      pullRequest: { number: 2 },
    })
  })

  test('a look has the latest of each check on the head, over several pages', async () => {
    const p = await hosted()
    const first = await p.run({ a: 'a' }, { taskId: 'task' })
    await p.setCheck(first.publication.commit, { name: 'old', state: 'failed' })
    const { pull, publication } = await p.run({ b: 'b' }, { taskId: 'task' })
    const look = () => p.tasks.commands.lookAtPull(pull)
    await expect.poll(look).toMatchObject({ head: publication.commit, mergeability: 'ready', checks: [], gap: null })
    const fillers = kind === 'gitea' ? 2 : 100
    for (let n = 0; n < fillers; n++) await p.setCheck(publication.commit, { name: `unit ${n}`, state: 'passed' })
    const failure = { name: 'build', state: 'failed', text: 'Two errors', url: 'https://ci.example.test/1' }
    await p.setCheck(publication.commit, { name: 'build', state: 'pending' })
    await p.setCheck(publication.commit, failure)
    await p.setCheck(publication.commit, { name: 'lint', state: 'pending' })
    const { checks } = await look()
    expect(checks.filter(({ state }) => state !== 'passed')).toMatchObject([
      failure,
      { name: 'lint', state: 'pending' },
    ])
    expect(new Set(checks.map(({ id }) => id)).size).toBe(fillers + 2)
    expect((await look()).checks).toEqual(checks)
  })

  test('a look has each review with its line comments, and knows who can write', async () => {
    const p = await hosted()
    const { pull } = await p.run({ a: 'one\ntwo\n' })
    const comments = [{ path: 'a', line: 2, text: 'Why two?' }]
    await p.addReview({ by: 'writer', verdict: 'changes', text: 'Not yet.\r\nSee below.', comments })
    await p.addReview({ by: 'reader', verdict: 'approved' })
    await p.addReview({ by: 'tester', verdict: 'comment', text: 'Mine' })
    const { reviews } = await p.tasks.commands.lookAtPull(pull)
    const by = (author) => reviews.filter((review) => review.author === author)
    expect(Object.fromEntries(reviews.map(({ author, standing, verdict }) => [author, [standing, verdict]]))).toEqual({
      writer: ['writer', 'changes'],
      reader: ['other', 'approved'],
      tester: ['self', 'comment'],
    })
    expect(by('writer').flatMap((review) => review.comments)).toEqual(comments)
    expect(
      by('writer')
        .map(({ text }) => text)
        .join(''),
    ).toBe('Not yet.\nSee below.')
  })

  test('a merge takes only a method that the repository allows, and leaves no branch after its clean-up', async () => {
    const p = await hosted()
    const { pull, publication } = await p.run({ a: 'a' })
    const pulls = p.tasks.commands
    const cleanUp = () => pulls.cleanUpPull({ ...pull, held: [] })
    await cleanUp()
    expect([p.branches(), p.remoteBranches()]).toEqual(Array(2).fill([publication.branch, 'main']))
    const methods = await pulls.mergeMethods(pull)
    expect(methods).toEqual(kind === 'gitea' ? expect.arrayContaining(['merge', 'squash', 'rebase']) : ['squash'])
    const order = { ...pull, commit: publication.commit.slice(0, 9) }
    if (kind !== 'gitea')
      expect((await problemOf(pulls.merge({ ...order, method: 'rebase' }))).code).toBe('mergeMethodOff')
    await expect.poll(() => pulls.merge({ ...order, method: 'squash' })).toBeUndefined()
    expect([await cleanUp(), await cleanUp()]).toEqual(Array(2).fill({ removed: [], waiting: false }))
    expect([p.branches(), p.remoteBranches()]).toEqual([['main'], ['main']])
  })

  test('commits that are pushed after a merge do not count as merged, and keep their branch', async () => {
    const p = await hosted()
    const { pull, branch, publication } = await p.run({ a: 'a' })
    await p.mergePull(1)
    p.pushElsewhere(branch, { late: 'x' })
    await p.tasks.commands.cleanUpPull({ ...pull, held: [] })
    expect(p.remoteBranches()).toContain(branch)
    expect(await p.tasks.commands.lookAtPull(pull)).toMatchObject({ state: 'merged', head: publication.commit })
  })

  test('a branch that another pull request goes into outlasts its own merge', async () => {
    const p = await hosted()
    const { pull, branch } = await p.run({ a: 'a' })
    p.pushElsewhere('stacked', { b: 'b' }, branch)
    await p.mergePull(1)
    await (await p.forge()).openPullRequest({ head: 'stacked', base: branch, title: 'More', body: '/merge' })
    await p.tasks.commands.cleanUpPull({ ...pull, held: [] })
    expect(p.remoteBranches()).toContain(branch)
  })

  test('a token that is only in the environment serves fetch, push and API, and is stored nowhere', async () => {
    const p = await hosted({ variables: variables(server) })
    p.signOut()
    p.git('config', '--global', 'credential.helper', 'store')
    const run = await p.run({ a: 'a' })
    expect([run.warning, run.publication.state]).toEqual([null, 'opened'])
    const files = readdirSync(p.dir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile())
    expect(files.filter((file) => readFileSync(join(file.parentPath, file.name)).includes(server.token))).toEqual([])
  })

  test('a token in the environment is kept from agents', () => {
    expect(Object.values(childEnv(variables(server)))).not.toContain(server.token)
  })

  test('a stale token in the environment gives way to the credential helper', async () => {
    const p = await hosted({ variables: variables({ ...server, token: 'stale' }) })
    expect((await p.run({ a: 'a' })).publication.state).toBe('opened')
  })

  test('credentials in the address work, also behind insteadOf', async () => {
    const p = await hosted()
    p.signOut()
    p.git('config', `url.${server.url.replace('//', `//${server.user}:${server.token}@`)}/.insteadOf`, 'work:')
    p.git('remote', 'set-url', 'origin', p.origin.replace(`${server.url}/`, 'work:'))
    expect((await p.run({ a: 'a' })).publication.state).toBe('opened')
  })

  test('an SSH alias leads to the API, which asks for a sign-in of its own', async () => {
    const p = await hosted()
    await p.run({ a: 'a' })
    writeFiles(p.bin, { ssh: '#!/bin/sh\ntest "$*" = "-G -- work" && echo hostname 127.0.0.1\n' })
    chmodSync(join(p.bin, 'ssh'), 0o755)
    p.git('remote', 'set-url', 'origin', `git@work:${new URL(p.origin).pathname.slice(1)}`)
    const read = async () => (await p.forge({ ...p.env, [site]: server.url })).pullRequest(1)
    expect((await read()).state).toBe('open')
    p.signOut()
    await expect(read()).rejects.toMatchObject({ problem: { code: drivers[kind].signedOut } })
  })

  test('without a sign-in nothing prompts, the work stays local, and a retry finishes', async () => {
    const p = await hosted()
    p.signOut()
    const asked = join(p.dir, 'asked')
    writeFiles(p.bin, { ask: `#!/bin/sh\ntouch ${asked}\n` })
    chmodSync(join(p.bin, 'ask'), 0o755)
    p.git('config', '--global', 'core.askPass', join(p.bin, 'ask'))
    const run = await p.run({ a: 'a' })
    expect(run.publication).toMatchObject({ state: 'local', problem: { code: 'remoteSignedOut' } })
    expect(existsSync(asked)).toBe(false)
    server.signIn(p.home)
    expect((await run.publish()).state).toBe('opened')
  })

  test('tokens that are meant for another host are not used', async () => {
    const elsewhere = variables({ ...server, url: 'https://elsewhere.test' })
    const p = await hosted({ variables: { ...elsewhere, GH_TOKEN: server.token, GITHUB_TOKEN: server.token } })
    p.signOut()
    expect((await p.run({ a: 'a' })).publication.problem.code).toBe('remoteSignedOut')
  })

  if (cli) {
    test("the sign-in of the forge's own command is used", async () => {
      const p = await hosted()
      p.signOut()
      const [program, expected] = cli(new URL(server.url).host)
      writeFiles(p.bin, { [program]: `#!/bin/sh\ntest "$*" = "${expected}" && echo ${server.token}\n` })
      chmodSync(join(p.bin, program), 0o755)
      expect((await p.run({ a: 'a' })).publication.state).toBe('opened')
    })
  } else {
    test('a real password in the credential helper works', async () => {
      const p = await hosted()
      storeCredential(p.home, server.url, server.user, server.password)
      expect((await p.run({ a: 'a' })).publication.state).toBe('opened')
    })

    test('LFS files are uploaded although hooks are off', async ({ skip }) => {
      const lfs = which.sync('git-lfs', { nothrow: true })
      skip(!lfs, 'git-lfs is not installed')
      const p = await hosted({ files: { '.gitattributes': '*.bin filter=lfs -text\n' } })
      symlinkSync(lfs, join(p.bin, 'git-lfs'))
      p.git('lfs', 'install', '--skip-repo')
      const run = await p.run({ 'a.bin': 'large' }, { taskId: 'task' })
      expect(run.publication).toMatchObject({ state: 'opened', problem: null })
      expect(p.git('show', `${run.branch}:a.bin`)).toContain('oid sha256:')
      rmSync(join(p.root, '.git/lfs'), { recursive: true })
      expect((await p.start({ taskId: 'task' })).read('a.bin')).toBe('large')
    })
  }
})
