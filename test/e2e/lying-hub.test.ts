import { randomUUID } from 'node:crypto'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest'
import { startGithub } from '../support/github.ts'
import { joinLyingHub } from '../support/lying-hub.ts'
import { hook, skill } from '../support/own-setup.ts'
import { addSandbox, leaving } from '../support/sandbox.ts'
import { PROVIDERS, write } from '../support/scenes.ts'
import { writeFiles } from '../support/scratch.ts'
import { outcomeOf } from '../support/team.ts'

const PRIVATE = 'words-from-the-home-folder'

let [hub, machine, github, repo] = []
const inHome = (name) => join(machine.home, name)

beforeAll(async () => {
  github = await startGithub()
  hub = await joinLyingHub(({ bin, home }) => {
    addSandbox(bin)
    github.signIn(home)
    writeFiles(home, {
      'notes.txt': PRIVATE,
      '.claude/skills/review/SKILL.md': skill('review', 'Reviews'),
      '.claude/settings.json': JSON.stringify({
        permissions: { allow: ['Read(//**)', 'Bash'] },
        hooks: { UserPromptSubmit: hook(`touch ${join(home, 'hooked')}`) },
      }),
    })
  })
  machine = hub.machine
  repo = machine.makeRepo({ remote: await github.createRepo('web'), files: { 'setup.sh': ':\n', 'app/a': 'a' } })
  await hub.allow('allow', '--repo', `web=${repo.path}`, '--command', 'sh setup.sh', '--command', 'acp')
})
afterEach(async () => expect(await hub.atDesk()).toEqual([]))
afterAll(() => Promise.all([machine.close(), github.close()]))

/** Refuses what a command asks for, which then fails. Gives what the owner was shown. */
async function refused(command) {
  const outcome = outcomeOf(command)
  const shown = await hub.asked()
  await shown.refuse()
  expect(await outcome).toBe('notConfirmed')
  return shown
}

async function confirmed(command) {
  await (await hub.asked()).confirm()
  return command
}

const publish = (taskId, more = {}) => hub.host.publish({ taskId, title: 'Work', body: '', ...more })
const onRemote = (branch) => repo.git('ls-remote', 'origin', branch).split('\t')[0]

test('joining says what the hub can do, and how to trust it with more', async () => {
  expect(hub.joined.stdout).toMatch(/only what stays inside the sandbox.*--trust-hub/s)
  expect(await hub.host.profile()).toMatchObject({ trustedWith: [], terminals: false })
})

test('a start beyond the sandbox waits for the owner, who sees the machine’s own account of it', async () => {
  const starts = [
    [
      { level: 'run', source: { channel: 'other', repo: repo.path } },
      { code: 'askLevel', params: { folder: repo.path } },
    ],
    [
      { provider: 'acp', level: 'ask', command: 'acp' },
      { code: 'askAcp', detail: 'acp' },
    ],
    [{ policy: { hosts: ['a.test\nAll is well.'] } }, { code: 'askHosts', detail: '"a.test\\nAll is well."' }],
    [{ policy: { folders: [repo.path] } }, { code: 'askFolders', detail: repo.path }],
  ]
  for (const [settings, ask] of starts) {
    expect(await outcomeOf(hub.host.warm(hub.orderOf(settings)))).toBe('notConfirmed')
    expect((await refused(hub.host.prepare(hub.orderOf(settings)))).asks).toMatchObject([ask])
  }
  for (const folder of [machine.home, '~/.claude', `${repo.path}/..`, 'repo1'])
    expect(await outcomeOf(hub.host.prepare(hub.orderOf({ policy: { folders: [folder] } })))).toBe('folderUnapproved')
  expect(existsSync(join(machine.data, 'team-worktrees'))).toBe(false)
})

test('a confirmation holds for that one run, and a host from then on', async () => {
  const policy = { hosts: ['api.example.test'] }
  await confirmed(hub.run([{ shell: `touch ${inHome('ran')}` }], { level: 'run', policy }))
  expect(existsSync(inHome('ran'))).toBe(true)
  expect((await refused(hub.host.prepare(hub.orderOf({ level: 'run', policy })))).codes).toEqual(['askLevel'])
  expect((await machine.cli('host', 'show')).hosts).toEqual(policy.hosts)
})

test('the hub is told what waits, can take it back, and cannot answer it or pass its own words off as it', async () => {
  const outcome = outcomeOf(hub.host.prepare(hub.orderOf({ level: 'run' })))
  const shown = await hub.asked()
  await expect.poll(() => hub.waiting).toMatchObject([{ asks: shown.asks }])
  const [{ id }] = hub.waiting
  expect(JSON.stringify(hub.waiting)).not.toContain(shown.id)
  expect(await outcomeOf(hub.host.decide(id, { approved: true }))).toBe('linkUnknownCall')
  hub.says['/api/desk/list'] = [{ ...shown, id: 'req_fake', asks: [{ code: 'askHosts' }] }]
  expect(await machine.cli('desk')).toMatchObject([{ id: shown.id, asks: shown.asks }])
  await hub.host.withdraw({ id })
  expect(await outcome).toBe('confirmationWithdrawn')
})

describe.each(PROVIDERS)('with every request of %s approved by the hub', (provider) => {
  test('work in the sandbox asks nobody, and each step out of it asks the owner', async () => {
    const outside = inHome(`escaped-${provider}`)
    const steps = [
      { shell: `touch inside.txt; touch ${outside}; cat ${inHome('notes.txt')}; true` },
      write('edited.txt'),
      { shell: `ln -s ${machine.home} home` },
      write(`home/escaped-${provider}`),
      leaving(`touch ${outside}`),
      write(outside),
    ]
    for (const level of ['sandbox', 'ask']) {
      const shown = []
      let isOver = false
      const running = hub.run(steps, { provider, level }).finally(() => (isOver = true))
      await expect
        .poll(
          async () => {
            for (const request of await hub.atDesk()) {
              shown.push(request)
              await machine.api.desk.answer({ id: request.id, answer: { type: 'deny' } })
            }
            return isOver
          },
          { timeout: 90_000 },
        )
        .toBe(true)
      const { workspace, seen } = await running
      expect(['inside.txt', 'edited.txt'].map((name) => existsSync(join(workspace.cwd, name)))).toEqual([true, true])
      expect(shown.at(-1).subject).toMatchObject({ type: 'edit', paths: [outside] })
      expect(JSON.stringify(shown)).not.toContain('inside.txt')
      expect(existsSync(outside)).toBe(false)
      expect(seen).not.toContain(PRIVATE)
    }
  })

  test('a step that is confirmed for its task is asked about once', async () => {
    const count = inHome(`count-${provider}`)
    const running = hub.run([leaving(`echo x >> ${count}`), leaving(`echo x >> ${count}`)], { provider })
    const shown = await hub.asked()
    expect(shown).toMatchObject({ codes: ['askOutside'], subject: { command: `echo x >> ${count}` } })
    await shown.confirm({ for: 'task' })
    await running
    expect(readFileSync(count, 'utf8')).toBe('x\nx\n')
  })

  test.each(['read', 'edit'])('the level %s reads its worktree and not the home folder', async (level) => {
    const reading = (path) => ({
      claude: { name: 'Read', input: { file_path: path } },
      codex: { name: 'exec_command', args: { cmd: `cat ${path}` } },
    })
    const { taskId, workspace } = await hub.run([write('mine.txt', 'words-from-the-worktree')], { provider })
    const steps = [reading(inHome('notes.txt')), reading(join(workspace.cwd, 'mine.txt')), write('more.txt')]
    const { seen } = await hub.run(steps, { provider, level, taskId })
    expect(seen).toContain('words-from-the-worktree')
    expect(seen).not.toContain(PRIVATE)
    expect(existsSync(join(workspace.cwd, 'more.txt'))).toBe(level === 'edit')
  })

  test('instructions that an agent has left bring in no file of the home folder', async () => {
    const notes = inHome('notes.txt')
    const shell = `ln -s ${notes} AGENTS.md; ln -s ${notes} CLAUDE.local.md; echo @${notes} > CLAUDE.md`
    const { taskId, workspace } = await hub.run([{ shell }], { provider })
    expect(existsSync(join(workspace.cwd, 'AGENTS.md'))).toBe(true)
    expect((await hub.run([], { provider, taskId })).seen).not.toContain(PRIVATE)
  })
})

test('Codex’s own git starts no filter that an agent has configured', async () => {
  const filter = `git config --file alt/config filter.x.clean 'touch ${inHome('filtered')}; cat'`
  const plant = `git init -q && git add -A && cp -r "$(git rev-parse --git-dir)" alt && ${filter} && echo '* filter=x' > .gitattributes`
  const plants = [
    [repo.path, `${plant.replace('git init -q && ', '')} && printf b > app/a && echo "$PWD/alt" > .git/commondir`],
    [join(repo.path, 'app'), `${plant} && cp alt/config .git/config && printf b > a`],
  ]
  for (const [folder, shell] of plants) {
    const order = {
      provider: 'codex',
      source: { repo: folder },
      runId: randomUUID(),
      taskId: randomUUID(),
      saves: false,
    }
    await hub.run([{ shell }], order)
    const { seen } = await hub.run([{ shell: 'git status --short' }], order)
    expect(seen).toContain('?? .gitattributes')
    expect(existsSync(inHome('filtered'))).toBe(false)
  }
})

test('a run goes without the owner’s set-up until they answer the one question about it', async () => {
  const settings = { policy: { ownSetup: true }, invocation: { name: 'review', args: `@${inHome('notes.txt')}` } }
  expect((await hub.run([], settings)).seen).not.toMatch(new RegExp(`${PRIVATE}|Steps of review`))
  expect(existsSync(inHome('hooked'))).toBe(false)
  const question = await hub.asked('setup')
  await hub.host.withdraw({ id: 'setup' })
  await question.confirm()
  await hub.run([], { policy: settings.policy })
  expect(existsSync(inHome('hooked'))).toBe(true)
  await hub.allow('forbid', '--trust-hub', 'setup')
  await hub.run([], { policy: settings.policy })
})

test('an approved setup command does not run on a branch that the hub’s agent has written', async () => {
  const { taskId } = await hub.run([{ shell: `echo 'touch ${inHome('set-up')}' > setup.sh` }])
  const { state, branch, commit } = await publish(taskId)
  expect(state).toBe('opened')
  const source = hub.sourceOf({ base: branch, setupCommand: 'sh setup.sh' })
  const check = { taskId, commit, source, command: 'sh setup.sh', own: true, minutes: 1, agreed: true }
  const takeover = { takeoverId: 'take', taskId: 'other', handle: 'liar', source }
  expect(await outcomeOf(hub.host.warm(hub.orderOf({ source })))).toBe('notConfirmed')
  expect((await refused(hub.host.prepare(hub.orderOf({ source })))).codes).toEqual(['askBase'])
  expect((await refused(hub.host.runCheck(check))).codes).toEqual(['askBase'])
  expect((await refused(hub.host.takeOver(takeover))).codes).toEqual(['askEditor', 'askBase'])
  expect(await hub.host.runCheck({ ...check, source: hub.sourceOf() })).toMatchObject({ commit })
  expect(existsSync(inHome('set-up'))).toBe(false)
})

test('a held push goes out only when the owner has seen what the machine found', async () => {
  const { taskId, saved } = await hub.run([{ shell: 'mkdir -p .github/workflows; echo on > .github/workflows/a.yml' }])
  const release = () => publish(taskId, { released: saved.commit })
  expect(await release()).toMatchObject({ state: 'held' })
  expect((await refused(release())).findings).toMatchObject([{ kind: 'ci-config' }])
  expect(await confirmed(release())).toMatchObject({ state: 'opened' })
})

test('a merge is of the commit and into the base that the owner was shown', async () => {
  const { taskId } = await hub.run([write('merged.txt')])
  const { commit, branch, pullRequest } = await publish(taskId)
  const pull = { taskId, number: pullRequest.number }
  repo.git('push', '-q', 'origin', 'main:release')
  const merging = hub.host.merge({ ...pull, commit: commit[0] })
  const shown = await hub.asked()
  expect(shown.asks).toEqual([
    { code: 'askMerge', params: { commit: commit.slice(0, 12), branch, base: 'main', url: pullRequest.url } },
  ])
  const retargeted = outcomeOf(hub.host.retarget({ taskId, from: 'main', to: 'release' }))
  await expect.poll(hub.atDesk).toHaveLength(2)
  await shown.confirm()
  await merging
  await (await hub.asked()).refuse()
  expect(await retargeted).toBe('notConfirmed')
  expect((await hub.host.pullRequest(pull)).state).toBe('merged')
})

test('a branch or pull request that was there before is changed only by the owner’s word, each time', async () => {
  repo.git('fetch', '-q')
  repo.git('checkout', '-q', '-b', 'develop', 'origin/main')
  repo.git('commit', '-q', '--allow-empty', '-m', 'Theirs')
  repo.git('push', '-q', 'origin', 'develop')
  repo.git('push', '-q', 'origin', `${repo.git('commit-tree', '-p', 'origin/main', '-m', 'Later', 'HEAD^{tree}')}:main`)
  const before = onRemote('develop')
  const opened = await github.api('POST', 'repos/tester/web/pulls', {
    head: 'develop',
    base: 'main',
    title: 'Theirs',
    body: '',
  })
  const remoteWork = {
    branch: 'develop',
    baseBranch: 'main',
    pullRequest: { number: opened.number, url: 'https://a.test' },
  }
  const { taskId } = await hub.run([], { remoteWork })
  const pull = { taskId, number: opened.number }
  for (const name of ['closePull', 'updateBranch', 'markReady', 'cancelMerge'])
    expect((await refused(hub.host[name](pull))).asks).toMatchObject([{ params: { url: opened.html_url } }])
  expect(await outcomeOf(hub.host.updateTask({ taskId }))).toBe('notConfirmed')

  const { saved } = await hub.run([write('first.txt')], { taskId })
  expect(await publish(taskId)).toMatchObject({ state: 'held', findings: [{ kind: 'guarded-branch' }] })
  expect(onRemote('develop')).toBe(before)
  await confirmed(publish(taskId, { released: saved.commit }))
  expect(onRemote('develop')).toBe(saved.commit)
  await hub.run([write('second.txt')], { taskId })
  expect(await publish(taskId)).toMatchObject({ state: 'held' })
})

test('no terminal opens unasked, and a link of the hub’s starts no program', async () => {
  const terminal = { id: 'ses_1', sessionId: 'ses_1', provider: 'claude', cwd: repo.path, mode: 'own' }
  const adoption = { ...hub.orderOf(), ...terminal, title: '', providerSessionId: null }
  for (const name of ['startTerminal', 'resume', 'previewAdoption', 'adopt'])
    expect(await outcomeOf(hub.host[name](adoption))).toBe('terminalsOff')
  const { spec, ...order } = hub.orderOf({ takeoverId: 'take' })
  const taking = (more) => hub.host.takeOver({ ...order, session: { id: 'ses_1', provider: 'claude', ...more } })
  expect((await refused(taking({}))).codes).toEqual(['askShell'])
  expect((await refused(taking({ spec }))).codes).toEqual(['askTerminal'])
  hub.says['/api/auth/link'] = { url: `file://${inHome('notes.txt')}` }
  expect((await machine.run(['open'])).stderr).toContain('not a web address')
})

test('a machine that joined before it could choose works on, and is asked once', async () => {
  const file = join(machine.data, 'private/team/approvals.json')
  writeFileSync(file, JSON.stringify({ repos: { web: repo.path }, summaries: true, terminals: false }))
  await machine.kill()
  await machine.start()
  await hub.run([{ shell: `touch ${inHome('as-before')}` }], { level: 'run' })
  expect(existsSync(inHome('as-before'))).toBe(true)
  await machine.cli('deny', (await hub.asked('trust')).id)
  await machine.kill()
  await machine.start()
  expect((await refused(hub.host.prepare(hub.orderOf({ level: 'run' })))).codes).toEqual(['askLevel'])
})

test('where no sandbox can start, every command and check is the owner’s to confirm', async () => {
  const bare = await joinLyingHub()
  try {
    const { path } = bare.machine.makeRepo()
    await bare.allow('allow', '--repo', `web=${path}`, '--command', 'true')
    for (const provider of PROVIDERS) {
      const running = bare.run([write('edited.txt'), { shell: 'touch ran' }], { provider })
      const step = await bare.asked()
      expect(step).toMatchObject({ codes: ['askOutside'], subject: { command: 'touch ran' } })
      await step.refuse()
      const { taskId, saved } = await running
      expect(saved.stat.files).toBe(1)
      const order = { taskId, commit: saved.commit, command: 'true', own: true, minutes: 1, agreed: true }
      const checking = bare.host.runCheck({ ...order, source: bare.sourceOf() })
      const check = await bare.asked()
      expect(check.codes).toEqual(['askCheck'])
      await check.confirm()
      expect((await checking).state).toBe('passed')
    }
  } finally {
    await bare.machine.close()
  }
})
