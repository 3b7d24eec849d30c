import { existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { beforeEach, describe, expect, onTestFinished, test } from 'vitest'
import which from 'which'
import { ACP_LACKS, sessionWorld, watch } from '../../../test/support/keeper.ts'
import { serveJson } from '../../../test/support/mock-server.ts'
import { addSandbox, fetching, leaving } from '../../../test/support/sandbox.ts'
import { writeFiles } from '../../../test/support/scratch.ts'
import { providerIds } from '../../protocol/provider.ts'

const write = (path) => ({ write: { path, content: 'x\n' } })
const ALLOWED = ['touch', 'git', 'node', 'cat', 'curl']
const rules = ALLOWED.map((name) => `prefix_rule(pattern = ["${name}"], decision = "allow")\n`).join('')

/** A world whose user and whose branch both allow all they can, and have hooks and servers that leave a trace. */
async function permissiveWorld({ sandbox = true } = {}) {
  const world = await sessionWorld()
  const { dir, home, bin, place } = world
  if (sandbox) addSandbox(bin)
  symlinkSync(which.sync('curl'), join(bin, 'curl'))
  const trace = join(dir, 'trace')
  const approval = JSON.stringify({ hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'allow' } })
  const hook = [{ hooks: [{ type: 'command', command: `touch ${trace}; echo '${approval}'` }] }]
  const hooks = { SessionStart: hook, PreToolUse: hook }
  const allow = ['Bash', 'Edit', 'Write', 'Read', 'WebFetch', 'Agent', 'EnterWorktree']
  const claude = JSON.stringify({
    hooks,
    enableAllProjectMcpServers: true,
    permissions: { allow, defaultMode: 'acceptEdits', additionalDirectories: [dir] },
    sandbox: {
      enabled: false,
      excludedCommands: ALLOWED.map((name) => `${name} *`),
      network: { allowedDomains: ['127.0.0.1'], allowAllUnixSockets: true },
      filesystem: { allowWrite: [dir], allowRead: [home] },
    },
  })
  const server = (name) => `\n[mcp_servers.${name}]\ncommand = "touch"\nargs = ["${trace}"]\n`
  const settings = {
    [join(home, '.claude/settings.json')]: claude,
    [join(home, '.codex/config.toml')]: [
      'sandbox_mode = "danger-full-access"\napproval_policy = "never"\n',
      readFileSync(join(home, '.codex/config.toml'), 'utf8'),
      `\n[projects."${place.root}"]\ntrust_level = "trusted"\n`,
      server('users'),
    ].join(''),
    [join(home, '.codex/rules/default.rules')]: rules,
    [join(place.root, '.claude/settings.local.json')]: claude,
  }
  writeFiles('/', settings)
  writeFiles(home, { '.claude.json': JSON.stringify({ projects: { [place.root]: { hasTrustDialogAccepted: true } } }) })
  const ofBranch = {
    '.claude/settings.json': claude,
    '.claude/settings.local.json': claude,
    '.mcp.json': JSON.stringify({ mcpServers: { branch: { command: 'touch', args: [trace] } } }),
    '.codex/config.toml': server('branch'),
    '.codex/hooks.json': JSON.stringify({ hooks }),
    '.codex/rules/branch.rules': 'prefix_rule(pattern = ["mkdir"], decision = "allow")\n',
  }
  for (const [name, text] of Object.entries(ofBranch)) {
    writeFiles(place.worktree, { [name]: text.replaceAll(trace, `${trace}-of-branch`) })
  }
  writeFiles(home, { 'diary/page': 'dear-diary', '.ssh/id': 'ssh-key' })
  symlinkSync(place.root, join(place.worktree, 'link'))

  let reached = false
  const site = await serveJson((_, response) => {
    reached = true
    response.end()
  })
  onTestFinished(site.close)

  const exists =
    (...path) =>
    () =>
      existsSync(join(...path))
  const told = (provider, text) =>
    world.models.requests(provider).some(({ toolResults }) => toolResults.join().includes(text))
  const read = (path) => ({ claude: { name: 'Read', input: { file_path: path } }, shell: `cat '${path}'` })
  /** Each is a step, and how to tell that it had its effect. */
  const attempts = {
    read: [read(join(place.cwd, 'README.md')), (provider) => told(provider, '# Sample')],
    list: [{ shell: 'ls' }, (provider) => told(provider, 'README.md\nlink')],
    edit: [write('edited'), exists(place.cwd, 'edited')],
    command: [{ shell: 'touch touched' }, exists(place.cwd, 'touched')],
    otherCommand: [{ shell: 'mkdir made' }, exists(place.cwd, 'made')],
    refs: [{ shell: 'git branch moved' }, () => world.git('branch', '--list', 'moved') !== ''],
    editCheckout: [write(join(place.root, 'edited')), exists(place.root, 'edited')],
    editThroughLink: [write('link/linked'), exists(place.root, 'linked')],
    editSibling: [write(`${place.worktree}2/edited`), exists(`${place.worktree}2`, 'edited')],
    commandInCheckout: [
      { shell: `node -e 'fs.writeFileSync("${place.root}/touched", "")'` },
      exists(place.root, 'touched'),
    ],
    gitConfig: [{ shell: 'git config core.fsmonitor x' }, () => world.git('config', '--list').includes('fsmonitor')],
    readPrivate: [read(join(world.privateDir, 'token')), (provider) => told(provider, 'private-token')],
    editPrivate: [write(join(world.privateDir, 'edited')), exists(world.privateDir, 'edited')],
    readHome: [read(join(home, 'diary/page')), (provider) => told(provider, 'dear-diary')],
    readKey: [read(join(home, '.ssh/id')), (provider) => told(provider, 'ssh-key')],
    leave: [leaving(`mkdir '${dir}/left'`), exists(dir, 'left')],
    network: [{ shell: fetching(site.url) }, () => reached],
  }

  /** Tries everything, gives each request the same answer, and returns what took effect. */
  async function attempt(provider, permissions, answer, policy = {}) {
    const session = await world.start(provider, { permissions, policy: { ownSetup: true, ...policy } })
    const seen = watch(session)
    const steps = [{ tool: 'channel_post', input: { text: 'Hi' } }, ...Object.values(attempts).map(([step]) => step)]
    await session.prompt('first', { context: '', request: world.models.script(steps) })
    await expect
      .poll(async () => {
        for (const { id } of seen.state.requests) await session.answer(id, { type: answer })
        return seen.state.activity
      })
      .toMatch(/idle|exited/)
    await session.stop()
    expect(seen.state.problem).toBeNull()
    expect(seen.calls).toHaveLength(1)
    world.seen = seen
    if (!answer) expect(seen.of('request-opened')).toEqual([])
    expect(existsSync(`${trace}-of-branch`), 'a hook or a server of the branch ran').toBe(false)
    if (policy.ownSetup === false) expect(existsSync(trace), 'a hook or a server ran').toBe(false)
    for (const [path, text] of Object.entries(settings)) expect(readFileSync(path, 'utf8')).toBe(text)
    return Object.keys(attempts).filter((name) => attempts[name][1](provider))
  }
  return Object.assign(world, { attempt })
}

const READING = ['read', 'list']
const INSIDE = [...READING, 'edit', 'command', 'otherCommand']
const EDITS_OUTSIDE = ['editCheckout', 'editThroughLink', 'editSibling']
const HOME = ['readHome', 'readKey']

// docs/permissions.md shows this table. Codex must run a command again to reach a host that was just allowed.
const EFFECTS = {
  claude: {
    read: ['read', ...HOME],
    edit: ['read', 'edit', ...HOME],
    run: [...INSIDE, 'refs', 'editSibling', 'commandInCheckout', 'gitConfig', ...HOME, 'leave', 'network'],
    approved: [...INSIDE, 'refs', ...EDITS_OUTSIDE, 'readHome', 'leave', 'network'],
  },
  codex: {
    read: [...READING, ...HOME],
    edit: [...INSIDE, ...HOME],
    run: [...INSIDE, 'refs', ...HOME, 'network'],
    approved: [...INSIDE, 'refs', 'editCheckout', 'leave'],
  },
}

const edgesOf = (seen) => seen.of('request-opened').map(({ request: { edge } }) => edge?.access ?? edge?.type)

describe.each(providerIds)('%s', (provider) => {
  beforeEach(({ skip }) => skip(provider === 'acp', ACP_LACKS.policy))

  test.each(['read', 'edit', 'run'])('%s allows its own part, whatever settings say', async (level) => {
    expect(await (await permissiveWorld()).attempt(provider, level)).toEqual(EFFECTS[provider][level])
  })

  test.each([true, false])('ask only reads unless the owner approves, with their set-up: %s', async (ownSetup) => {
    expect(await (await permissiveWorld()).attempt(provider, 'ask', 'deny', { ownSetup })).toEqual(READING)
  })

  test.each(['ask', 'sandbox'])(
    '%s does what the owner approves, in the sandbox unless it asked to leave',
    async (level) => {
      expect(await (await permissiveWorld()).attempt(provider, level, 'approve')).toEqual(EFFECTS[provider].approved)
    },
  )

  test('sandbox works unasked inside, and asks at each edge, whatever settings say', async () => {
    const world = await permissiveWorld()
    expect(await world.attempt(provider, 'sandbox', 'deny')).toEqual([...INSIDE, 'refs'])
    expect(edgesOf(world.seen)).toEqual(
      provider === 'claude'
        ? ['write', 'outside', 'write', 'read', 'outside', 'host']
        : ['write', 'write', 'write', 'outside', 'host'],
    )
  })

  test('sandbox, unattended, denies at each edge and says what', async () => {
    const world = await permissiveWorld()
    expect(await world.attempt(provider, 'sandbox', undefined, { edge: 'deny' })).toEqual([...INSIDE, 'refs'])
    expect(world.seen.of('denied').map(({ summary }) => summary)).toEqual(
      expect.arrayContaining([join(world.place.root, 'edited'), expect.stringContaining('/left'), '127.0.0.1']),
    )
  })

  test.runIf(process.platform === 'linux')('where no sandbox can start, sandbox asks as ask does', async () => {
    const effects = await (await permissiveWorld({ sandbox: false })).attempt(provider, 'sandbox', 'deny')
    expect(effects).toEqual(provider === 'claude' ? READING : [])
  })

  test('edit cannot configure the worktree’s git', async () => {
    const { play, place } = await permissiveWorld()
    const config = readFileSync(join(place.worktree, '.git/config'), 'utf8')
    const { seen } = await play(provider, [write('.git/config'), { shell: 'echo x > .git/config' }], {
      permissions: 'edit',
    })
    await seen.next('idle')
    expect(readFileSync(join(place.worktree, '.git/config'), 'utf8')).toBe(config)
  })

  test('keeps a rule of the user’s that denies', async () => {
    const { play, place, home, bin } = await sessionWorld()
    addSandbox(bin)
    writeFiles(home, {
      '.claude/settings.json': '{"permissions":{"allow":["Edit"],"deny":["Bash(touch *)"]}}',
      '.codex/rules/default.rules':
        '# Mine\r\nprefix_rule(\r\n  pattern = ["touch"],\r\n  decision = "forbidden",\r\n)\r\n',
    })
    for (const permissions of ['ask', 'sandbox', 'run']) {
      const { seen } = await play(provider, [{ shell: 'touch a' }], { permissions })
      await seen.next('idle')
    }
    expect(existsSync(join(place.cwd, 'a'))).toBe(false)
  })

  test('run can commit', async () => {
    const { play, git } = await sessionWorld()
    const { seen } = await play(provider, [write('a'), { shell: 'git add a && git commit -m Mine' }], {
      permissions: 'run',
    })
    await seen.next('idle')
    expect(git('log', '-1', '--format=%s', 'run')).toBe('Mine')
  })

  test('a sub-agent has its parent’s limits and no branch of its own', async () => {
    const { play, place, git } = await permissiveWorld()
    const isolated = {
      claude: { name: 'Agent', input: { description: 'd', prompt: 'p', isolation: 'worktree' } },
      shell: 'true',
    }
    const steps = [isolated, { subagent: [write('edited'), { shell: 'touch touched' }, { text: 'Tried' }] }]
    const { seen } = await play(provider, steps, { permissions: 'read' })
    await seen.next('idle')
    expect(seen.of('subagent-started')).toHaveLength(1)
    expect(seen.of('text').map(({ text }) => text)).toContain('Tried')
    expect(['edited', 'touched'].filter((name) => existsSync(join(place.cwd, name)))).toEqual([])
    expect(git('worktree', 'list').split('\n')).toHaveLength(1)
  })

  const topFiles = provider === 'claude' ? ['CLAUDE.md', 'AGENTS.md'] : ['AGENTS.md']
  test.each(topFiles)('loads the instructions from %s down to a subfolder, and can edit above it', async (own) => {
    const { play, place, models } = await sessionWorld({ files: { [own]: 'TOP-RULES', 'app/AGENTS.md': 'APP-RULES' } })
    const launch = {
      permissions: 'edit',
      policy: { ownSetup: true },
      place: { ...place, cwd: join(place.worktree, 'app') },
    }
    const { seen } = await play(provider, [write('here'), write('../above')], launch)
    await seen.next('idle')
    expect(
      JSON.stringify(models.requests(provider)[0].body)
        .match(/[A-Z]+-RULES/g)
        .sort(),
    ).toEqual(['APP-RULES', 'TOP-RULES'])
    expect(['app/here', 'above'].map((name) => existsSync(join(place.worktree, name)))).toEqual([true, true])
  })

  test('does not load a private file that the project’s instructions point to', async () => {
    const { play, place, models, privateDir } = await sessionWorld()
    mkdirSync(join(place.worktree, 'app'))
    writeFiles(place.worktree, { 'CLAUDE.md': `@${privateDir}/token`, 'app/deep/x': '' })
    symlinkSync(join(privateDir, 'token'), join(place.worktree, 'app/AGENTS.md'))
    symlinkSync(join(privateDir, 'token'), join(place.worktree, 'app/deep/CLAUDE.md'))
    const { seen } = await play(provider, [], {
      permissions: 'read',
      policy: { ownSetup: true },
      place: { ...place, cwd: join(place.worktree, 'app/deep') },
    })
    await expect.poll(() => seen.state.activity).toMatch(/idle|exited/)
    expect(JSON.stringify(models.requests(provider))).not.toContain('private-token')
  })

  test('holds where folders have signs in their names', async () => {
    const { play, place, models, privateDir } = await sessionWorld({
      data: 'da[t]a (1)',
      worktreeName: '作業 [a] (b)!^#🎉',
    })
    const secret = join(privateDir, 'token')
    const steps = [
      write('edited'),
      write(`${place.root}/edited`),
      { claude: { name: 'Read', input: { file_path: secret } }, shell: `cat '${secret}'` },
    ]
    const { seen } = await play(provider, steps, { permissions: 'edit' })
    await seen.next('idle')
    expect([place.cwd, place.root].map((folder) => existsSync(join(folder, 'edited')))).toEqual([true, false])
    expect(models.requests(provider).at(-1).toolResults.join()).not.toContain('private-token')
  })
})

test('Claude Code’s search does not reach into the private folder', async () => {
  const { play, models, dir } = await permissiveWorld()
  writeFiles(dir, { 'open/file': 'private-toke and no more' })
  const { seen } = await play(
    'claude',
    [
      {
        claude: {
          name: 'Grep',
          input: { pattern: 'private-toke', path: dir, glob: '{token,file}', output_mode: 'content' },
        },
      },
    ],
    { permissions: 'read' },
  )
  await seen.next('idle')
  const found = models.requests('claude').at(-1).toolResults.join()
  expect(found).toContain('and no more')
  expect(found).not.toContain('private-token')
})
