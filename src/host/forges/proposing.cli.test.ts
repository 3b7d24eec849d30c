import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest'
import { giteaMissing, startGitea } from '../../../test/support/gitea.ts'
import { startGithub } from '../../../test/support/github.ts'
import { startGitlab } from '../../../test/support/gitlab.ts'
import { problemOf, project } from '../../../test/support/project.ts'
import { addSandbox } from '../../../test/support/sandbox.ts'
import { gitIn, writeFiles } from '../../../test/support/scratch.ts'

/** `fork` copies the tester's repository to the stranger, and `propose` opens a pull request from that copy. */
const FORGES = {
  github: {
    start: startGithub,
    fork: (server, name) => server.control('copyRepository', `tester/${name}`, `stranger/${name}`),
    propose: (server, name, head) =>
      server.api('POST', `repos/tester/${name}/pulls`, {
        head: `stranger:${head}`,
        base: 'main',
        title: 'Mine',
        body: '',
      }),
    addIssue: (server, name, issue) => server.control('addIssue', `tester/${name}`, issue),
  },
  gitlab: {
    start: startGitlab,
    fork: (server, name) => server.control('copyRepository', `team/tools/${name}`, `stranger/${name}`),
    async propose(server, name, source_branch) {
      const { id } = await server.api('GET', `projects/team%2Ftools%2F${name}`)
      const request = { source_branch, target_branch: 'main', title: 'Mine', target_project_id: id }
      await server.api('POST', `projects/stranger%2F${name}/merge_requests`, request)
    },
    addIssue: (server, name, issue) => server.control('addIssue', `team/tools/${name}`, issue),
  },
  gitea: {
    start: startGitea,
    missing: giteaMissing,
    async fork(server, name) {
      await server.api('PATCH', `repos/tester/${name}`, { private: false })
      await expect.poll(() => server.api('GET', `repos/tester/${name}`)).toMatchObject({ empty: false })
      await server.apiAs('stranger', 'POST', `repos/tester/${name}/forks`, {})
    },
    async propose(server, name, head) {
      const pull = { head: `stranger:${head}`, base: 'main', title: 'Mine' }
      await expect.poll(() => server.apiAs('stranger', 'POST', `repos/tester/${name}/pulls`, pull)).toBeTruthy()
    },
    share: (server, name) =>
      server.apiAs('stranger', 'PUT', `repos/stranger/${name}/collaborators/tester`, { permission: 'write' }),
    unshare: (server, name) => server.apiAs('stranger', 'DELETE', `repos/stranger/${name}/collaborators/tester`),
    async addIssue(server, name, { title, text, comment }) {
      const { number, html_url } = await server.api('POST', `repos/tester/${name}/issues`, { title, body: text })
      await server.api('POST', `repos/tester/${name}/issues/${number}/comments`, { body: comment })
      return html_url
    },
  },
}

describe.each(Object.keys(FORGES))('%s', (kind) => {
  const forge = FORGES[kind]
  let server
  let count = 0
  beforeAll(async () => {
    if (!forge.missing) server = await forge.start()
  })
  beforeEach(({ skip }) => skip(Boolean(forge.missing), forge.missing))
  afterAll(() => server?.close())

  async function hosted(options = {}) {
    const name = `repo-${++count}`
    const p = project({ remote: await server.createRepo(name), signIn: server.signIn, ...options })
    const theirs = `${server.url}/stranger/${name}.git`
    return Object.assign(p, {
      name,
      theirs,
      tipAt: (url, branch) => p.git('ls-remote', url, `refs/heads/${branch}`).split('\t')[0],
      /** Forks it to the stranger, who commits `files` on `branch` there. */
      async forkWith(branch, files) {
        await forge.fork(server, name)
        await forge.share?.(server, name)
        const clone = join(p.dir, 'theirs')
        p.git('clone', '-q', theirs, clone)
        writeFiles(clone, files)
        for (const args of [
          ['add', '-A'],
          ['commit', '-qm', 'Theirs'],
          ['push', '-q', 'origin', `HEAD:refs/heads/${branch}`],
        ])
          gitIn(clone, p.env)(...args)
      },
    })
  }

  test('a draft on another task’s branch is marked ready and retargeted, and an issue is read', async () => {
    const p = await hosted()
    const { commands } = p.tasks
    const parent = await p.run({ 'a.txt': 'a\n' })
    const child = await p.start({ source: { ...p.source, taskBase: parent.branch } })
    child.write({ 'b.txt': child.read('a.txt') })
    await child.save('Add b')
    const pull = {
      taskId: child.taskId,
      number: (await child.publish({ title: 'Add b', draft: true })).pullRequest.number,
    }
    const listed = async () => (await server.listPulls(p.name)).find(({ head }) => head.ref === child.branch)
    expect([(await listed()).base.ref, (await child.change()).stat.files]).toEqual([parent.branch, 1])
    const { mergeability, head: commit } = await commands.lookAtPull(pull)
    expect([mergeability, (await problemOf(commands.merge({ ...pull, commit }))).code]).toEqual([
      'draft',
      'pullIsDraft',
    ])

    await commands.markReady(pull)
    await commands.markDraft(pull)
    expect((await commands.lookAtPull(pull)).mergeability).toBe('draft')
    await commands.markReady(pull)
    await commands.retarget({ taskId: child.taskId, from: parent.branch, to: 'main' })
    expect((await commands.lookAtPull(pull)).mergeability).not.toBe('draft')
    expect(await listed()).toMatchObject({ title: 'Add b', body: 'Done.', base: { ref: 'main' } })
    expect(await p.tasks.findExisting(p.source, child.branch)).toMatchObject({
      pullRequest: { number: 2 },
      isStrangers: false,
    })

    const url = await forge.addIssue(server, p.name, { title: 'It breaks', text: 'At start', comment: 'Here too' })
    const issue = { title: 'It breaks', text: 'At start', comments: [{ author: 'tester', text: 'Here too' }] }
    expect(await p.tasks.readIssue(p.source, url)).toMatchObject(issue)
    expect(await p.tasks.readIssue(p.source, url.replace(p.name, 'other'))).toBeNull()
  })

  test('in a fork, work starts upstream, goes to the fork and is proposed upstream, which is asked once', async () => {
    const p = await hosted()
    await p.forkWith('main', { 'fresh.txt': 'fresh\n' })
    await forge.unshare?.(server, p.name)
    p.git('remote', 'add', 'upstream', p.theirs)
    p.git('config', 'branch.main.remote', 'upstream')

    const first = await p.run({ 'a.txt': 'a\n' })
    const { commit } = first.publication
    expect(first.publication).toMatchObject({
      state: 'held',
      findings: [{ kind: 'first-proposal', path: `stranger/${p.name}` }],
    })
    expect(p.tipAt('origin', first.branch)).toBe('')
    const { pullRequest, problem } = await first.publish({ released: commit })
    expect([problem, pullRequest?.url]).toEqual([null, expect.stringContaining(`/stranger/${p.name}/`)])
    expect([p.tipAt('origin', first.branch), p.tipAt('upstream', first.branch)]).toEqual([commit, ''])
    expect(p.git('show', `${commit}:fresh.txt`)).toBe('fresh')

    const theirs = p.pushElsewhere(first.branch, { 'c.txt': 'c\n' })
    const next = await p.run({ 'b.txt': 'b\n' }, { taskId: first.taskId })
    expect([next.commit, next.publication.pullRequest]).toEqual([theirs, pullRequest])
    expect((await p.run({ 'd.txt': 'd\n' })).publication.state).toBe('opened')
  })

  test('a stranger’s pull request is set up confined and bare, and pushed to after one question', async () => {
    const p = await hosted({
      files: { '.gitignore': '.env\nmade\n', '.worktreeinclude': '.env\n' },
      variables: { PRIVATE: 'x' },
    })
    addSandbox(p.bin)
    writeFiles(p.root, { '.env': 'A=1\n' })
    await p.forkWith('fix', { 'setup.sh': `echo "[$PRIVATE]" > made; touch ${p.dir}/escaped; true` })
    await forge.propose(server, p.name, 'fix')
    const source = { ...p.source, setupCommand: 'sh setup.sh' }
    const [{ html_url: link }] = await server.listPulls(p.name)
    const { isStrangers, ...found } = await p.tasks.findExisting(source, `${link}/files`)
    expect([isStrangers, found.branch]).toEqual([true, 'fix'])
    expect(await problemOf(p.tasks.findExisting(source, link.replace(p.name, 'other')))).toMatchObject({
      code: 'notOurPull',
    })

    const run = await p.start({ source, remoteWork: { ...found, existing: true } })
    expect([run.read('made'), existsSync(join(p.dir, 'escaped')), existsSync(join(run.worktree, '.env'))]).toEqual([
      '[]\n',
      false,
      false,
    ])
    run.write({ 'a.txt': 'a\n' })
    const { commit } = await run.save()
    expect((await run.publish()).findings).toEqual([{ kind: 'other-author', path: 'fix', note: 'stranger' }])
    expect(await run.publish({ released: commit })).toMatchObject({ problem: null, pullRequest: found.pullRequest })
    const next = await p.run({ 'b.txt': 'b\n' }, { source, taskId: run.taskId })
    expect([p.tipAt(p.theirs, 'fix'), p.tipAt('origin', 'fix')]).toEqual([next.publication.commit, ''])
  })
})
