import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest'
import which from 'which'
import { giteaMissing, startGitea, storeCredential } from '../../../test/support/gitea.ts'
import { startGithub } from '../../../test/support/github.ts'
import { project } from '../../../test/support/project.ts'
import { writeFiles } from '../../../test/support/scratch.ts'
import { createGit } from '../git/git.ts'
import { locate, openRepository } from '../git/repository.ts'
import { createForges } from './index.ts'

const FORGES = [
  {
    kind: 'github',
    start: startGithub,
    missing: '',
    variables: ({ url, token }) => ({ GH_HOST: new URL(url).host, GH_ENTERPRISE_TOKEN: token }),
    merge: ['PUT', { merge_method: 'squash' }],
  },
  {
    kind: 'gitea',
    start: () => startGitea({ settings: '[service]\nREQUIRE_SIGNIN_VIEW = true\n[api]\nMAX_RESPONSE_ITEMS = 2' }),
    missing: giteaMissing,
    variables: ({ url, token }) => ({ GITEA_URL: url, GITEA_TOKEN: token }),
    merge: ['POST', { Do: 'squash' }],
  },
]

describe.each(FORGES)('$kind', ({ kind, start, missing, variables, merge }) => {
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
    const pulls = `repos/${server.user}/${name}/pulls`
    return Object.assign(p, {
      pulls: () => server.api('GET', `${pulls}?state=all`),
      closePull: (number) => server.api('PATCH', `${pulls}/${number}`, { state: 'closed' }),
      // Gitea refuses until it has checked that the pull request merges.
      mergePull: (number) =>
        expect.poll(() => server.api(merge[0], `${pulls}/${number}/merge`, merge[1]).then(() => true)).toBe(true),
      signOut: () => p.git('config', '--global', '--remove-section', `credential.${server.url}`),
      async forge(env = p.env) {
        const git = createGit(env)
        const forges = createForges({ env, signal: new AbortController().signal, timeoutMs: 60_000 })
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
    expect(forge.kind).toBe(kind)
    expect(await Promise.all([open('x/a'), open('x/b'), open('x/c')])).toEqual(opened)
    await p.closePull(1)
    await p.mergePull(2)
    const states = await Promise.all(opened.map(async ({ number }) => (await forge.pullRequest(number)).state))
    expect(states).toEqual(['closed', 'merged', 'open'])
    await expect(open('missing')).rejects.toMatchObject({
      problem: { params: { status: kind === 'github' ? 422 : 404 } },
    })
  })

  test('a merge goes through only at the commit that it names', async () => {
    const p = await hosted()
    const first = await p.run({ a: 'a' }, { taskId: 'task' })
    const { commit } = (await p.run({ b: 'b' }, { taskId: 'task' })).publication
    const forge = await p.forge()
    await expect.poll(() => forge.pullRequest(1)).toMatchObject({ head: commit })
    const merge = (at) => forge.merge(1, at).catch(({ problem }) => problem.params.status)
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
    expect(await first.publish()).toEqual(first.publication)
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

  test('a token that is only in the environment serves fetch, push and API, and is stored nowhere', async () => {
    const p = await hosted({ variables: variables(server) })
    p.signOut()
    p.git('config', '--global', 'credential.helper', 'store')
    const run = await p.run({ a: 'a' })
    expect([run.warning, run.publication.state]).toEqual([null, 'opened'])
    const files = readdirSync(p.dir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile())
    expect(files.filter((file) => readFileSync(join(file.parentPath, file.name)).includes(server.token))).toEqual([])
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
    const forge = await p.forge({ ...p.env, [kind === 'github' ? 'GH_HOST' : 'GITEA_URL']: server.url })
    expect((await forge.pullRequest(1)).state).toBe('open')
    p.signOut()
    await expect(forge.pullRequest(1)).rejects.toMatchObject({ problem: { code: `${kind}SignedOut` } })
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

  if (kind === 'github') {
    test("gh's sign-in is used", async () => {
      const p = await hosted()
      p.signOut()
      const expected = `auth token --hostname ${new URL(server.url).host}`
      writeFiles(p.bin, { gh: `#!/bin/sh\ntest "$*" = "${expected}" && echo ${server.token}\n` })
      chmodSync(join(p.bin, 'gh'), 0o755)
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
