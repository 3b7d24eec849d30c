import { execFile } from 'node:child_process'
import { appendFileSync, existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { describe, expect, test } from 'vitest'
import { sessionWorld, watch } from '../../../test/support/keeper.ts'
import { trustFolders } from '../../../test/support/models.ts'
import { hook, MCP_SERVER, skill, trustCodexHooks } from '../../../test/support/own-setup.ts'
import { addSandbox } from '../../../test/support/sandbox.ts'
import { writeFiles } from '../../../test/support/scratch.ts'
import { saveChoices } from '../git/repository-choices.ts'
import { TooEarly } from '../sessions/session.ts'

const OWN = { permissions: 'sandbox', policy: { ownSetup: true } }
const json = JSON.stringify
const subagent = (name) => `---\nname: ${name}\ndescription: MARK_${name}\n---\nHelp.\n`
const server = (mark) => ({ command: 'node', args: ['-e', MCP_SERVER, mark] })
const serverToml = (name, { command, args }) =>
  `\n[mcp_servers.${name}]\ncommand = "${command}"\nargs = ${json(args)}\n`
const announcing = (mark) => ({ SessionStart: hook(`echo ${mark}`) })

/** One of everything, each with a mark that reaches the model. */
async function furnishedWorld({ trusted = true } = {}) {
  const world = await sessionWorld({
    files: {
      'CLAUDE.md': 'MARK_instructions',
      'AGENTS.md': 'MARK_instructions',
      '.claude/rules/style.md': 'MARK_rule',
      '.claude/skills/deploy/SKILL.md': skill('deploy', 'MARK_repo_skill'),
      '.agents/skills/deploy/SKILL.md': skill('deploy', 'MARK_repo_skill'),
      '.claude/commands/ship.md': skill('ship', 'MARK_repo_command'),
      '.claude/agents/repo_agent.md': subagent('repo_agent'),
      '.claude/settings.json': json({ hooks: announcing('MARK_repo_hook') }),
      '.codex/hooks.json': json({ hooks: announcing('MARK_repo_hook') }),
      '.mcp.json': json({ mcpServers: { repo: server('MARK_repo_server') } }),
      '.codex/config.toml': `model_reasoning_effort = "low"\n${serverToml('repo', server('MARK_repo_server'))}`,
    },
  })
  const { home, place, env, bin } = world
  addSandbox(bin)
  if (trusted) trustFolders(env, [place.root])
  const state = trusted ? JSON.parse(readFileSync(join(home, '.claude.json'), 'utf8')) : {}
  const market = join(home, 'market')
  writeFiles(home, {
    '.claude.json': json({ ...state, mcpServers: { mine: server('MARK_own_server'), broken: { command: 'absent' } } }),
    '.claude/settings.json': json({
      hooks: announcing('MARK_own_hook'),
      permissions: { allow: ['Bash(npm *)', 'Edit'] },
      extraKnownMarketplaces: { market: { source: { source: 'directory', path: market } } },
      enabledPlugins: { 'kit@market': true },
    }),
    'market/.claude-plugin/marketplace.json': json({
      name: 'market',
      owner: { name: 'Tests' },
      plugins: [{ name: 'kit', source: './kit' }],
    }),
    'market/kit/.claude-plugin/plugin.json': json({ name: 'kit' }),
    'market/kit/skills/tidy/SKILL.md': skill('tidy', 'MARK_plugin_skill'),
    '.claude/plugins/known_marketplaces.json': json({
      market: { source: { source: 'directory', path: market }, installLocation: market, lastUpdated: new Date() },
    }),
    '.claude/CLAUDE.md': 'MARK_own_instructions @~/more.md',
    'more.md': 'MARK_import',
    '.claude/rules/mine.md': 'MARK_own_rule',
    '.claude/skills/greet/SKILL.md': skill('greet', 'MARK_own_skill'),
    '.claude/agents/own_agent.md': subagent('own_agent'),
    [`.claude/projects/${place.root.replace(/[^a-z0-9]/gi, '-')}/memory/MEMORY.md`]: 'MARK_memory',
    '.codex/AGENTS.md': 'MARK_own_instructions',
    '.codex/skills/greet/SKILL.md': skill('greet', 'MARK_own_skill'),
    '.codex/hooks.json': json({ hooks: announcing('MARK_own_hook') }),
  })
  const servers = [serverToml('mine', server('MARK_own_server')), serverToml('broken', { command: 'absent', args: [] })]
  appendFileSync(join(home, '.codex/config.toml'), servers.join(''))
  writeFiles(place.root, {
    'CLAUDE.local.md': 'MARK_local_instructions',
    '.claude/skills/draft/SKILL.md': skill('draft', 'MARK_local_skill'),
    '.agents/skills/draft/SKILL.md': skill('draft', 'MARK_local_skill'),
    '.claude/settings.local.json': json({ env: { ANTHROPIC_CUSTOM_HEADERS: 'x-mark: MARK_local_settings' } }),
  })
  return world
}

/** Codex lists skills by their names alone. */
const marksIn = (request) => [...new Set(json(request).match(/MARK_[a-z_]+|- (deploy|draft|greet):/g))].sort()

async function finish(world, provider, steps, launch = OWN, prompt = {}) {
  const session = await world.start(provider, launch)
  const seen = watch(session)
  await session.prompt('first', { context: '', request: world.models.script(steps), ...prompt })
  await expect
    .poll(async () => {
      for (const { id } of seen.state.requests) await session.answer(id, { type: 'deny' })
      return seen.state.activity
    })
    .toMatch(/idle|exited/)
  await session.stop()
  expect(seen.state.problem).toBeNull()
  const items = seen.of('loaded').at(-1)?.items ?? []
  const leftOut = (kind) =>
    Object.fromEntries(items.filter((it) => it.kind === kind).map((it) => [it.name, it.leftOut]))
  return { seen, leftOut, request: world.models.requests(provider).at(-1) }
}

describe.each(['claude', 'codex'])('%s', (provider) => {
  test('the model is sent by a run all that it is sent by hand in the checkout', async () => {
    const world = await furnishedWorld()
    if (provider === 'codex') await trustCodexHooks(world)
    const args = { claude: ['-p', 'Hello'], codex: ['exec', 'Hello'] }[provider]
    const byHand = promisify(execFile)(provider, args, { cwd: world.place.root, env: world.env })
    byHand.child.stdin.end()
    await byHand
    const expected = world.models.requests(provider).at(-1)
    expect(marksIn(expected).length, marksIn(expected).join()).toBeGreaterThanOrEqual(
      { claude: 20, codex: 8 }[provider],
    )

    const { request, leftOut } = await finish(world, provider, [])
    expect(marksIn(request)).toEqual(marksIn(expected))
    expect(request.body.reasoning?.effort).toBe(expected.body.reasoning?.effort)
    expect(leftOut('server')).toEqual({ mine: undefined, repo: undefined, broken: 'failed' })
    expect(Object.keys(leftOut('skill'))).toEqual(expect.arrayContaining(['deploy', 'draft', 'greet']))
  })

  test('a repository’s hooks and servers wait for trust, and no branch has a say in them', async () => {
    const world = await furnishedWorld({ trusted: false })
    const branch = { hooks: announcing('MARK_branch') }
    const hooked = `---\nname: nested\ndescription: MARK_branch\n---\n`
    writeFiles(world.place.worktree, {
      '.claude/settings.json': json(branch),
      '.claude/settings.local.json': json(branch),
      '.codex/hooks.json': json(branch),
      '.mcp.json': json({ mcpServers: { repo: server('MARK_branch') } }),
      '.codex/config.toml': serverToml('repo', server('MARK_branch')),
      'app/.claude/skills/nested/SKILL.md': hooked,
      'app/CLAUDE.md': 'MARK_nested',
      'app/file': 'text',
    })
    const read = { claude: { name: 'Read', input: { file_path: join(world.place.cwd, 'app/file') } }, shell: 'true' }
    const ofRepository = ({ request }) => marksIn(request).filter((mark) => /repo_(hook|server)|branch/.test(mark))
    const before = await finish(world, provider, [read])
    expect(ofRepository(before)).toEqual([])
    expect(before.leftOut('server').repo).toBe('untrusted')
    if (provider === 'claude') expect(marksIn(before.request)).toContain('MARK_nested')

    saveChoices(world.privateDir, world.place.root, { trusted: true })
    expect(ofRepository(await finish(world, provider, []))).toEqual(['MARK_repo_hook', 'MARK_repo_server'])
  })

  test('read loads no server, and a wake of somebody untrusted nothing that runs', async () => {
    const world = await furnishedWorld()
    const read = await finish(world, provider, [], { ...OWN, permissions: 'read' })
    expect(marksIn(read.request).filter((mark) => /server|repo_hook/.test(mark))).toEqual(['MARK_repo_hook'])
    expect(read.leftOut('server').mine).toBe('readOnly')
    const closed = await finish(world, provider, [], { permissions: 'ask' })
    expect(marksIn(closed.request).filter((mark) => /server|hook|memory|local_instructions/.test(mark))).toEqual([])
    expect(closed.leftOut('server').mine).toBe('closed')
  })

  test.each(['sandbox', 'run'])('at %s, deny rules and blocking hooks hold', async (permissions) => {
    const guard = (word) => `case "$(cat)" in *${word}*) echo Blocked >&2; exit 2;; esac`
    const blocking = (word) => ({ PreToolUse: hook(guard(word)) })
    const world = await sessionWorld({
      files: {
        '.claude/settings.json': json({
          hooks: { PreToolUse: hook('sh "$CLAUDE_PROJECT_DIR/.claude/hooks/guard"') },
          permissions: { deny: ['Edit(/dist/**)'] },
        }),
        '.codex/hooks.json': json({ hooks: { PreToolUse: hook('sh .codex/hooks/guard') } }),
        '.codex/rules/a.rules': 'prefix_rule(pattern = ["mkdir"], decision = "forbidden")\n',
      },
    })
    const { home, place, env, bin, git } = world
    addSandbox(bin)
    trustFolders(env, [place.root])
    writeFiles(
      home,
      Object.fromEntries(
        ['.claude/settings.json', '.codex/hooks.json'].map((it) => [it, json({ hooks: blocking('first') })]),
      ),
    )
    if (provider === 'codex') await trustCodexHooks(world)
    // The branch lacks these scripts.
    writeFiles(place.root, { '.claude/hooks/guard': guard('second'), '.codex/hooks/guard': guard('second') })
    const denied = provider === 'claude' ? { write: { path: 'dist/new.js', content: 'x' } } : { shell: 'mkdir dist' }
    const steps = ['first', 'second', 'third'].map((name) => ({ shell: `touch ${name} && echo More >> README.md` }))
    const { request } = await finish(
      world,
      provider,
      [...steps, denied, { shell: 'git add -A && git commit -m Mine' }],
      { ...OWN, permissions },
    )
    expect(['first', 'second', 'third', 'dist'].filter((name) => existsSync(join(place.cwd, name)))).toEqual(['third'])
    expect(git('show', '--name-only', '--format=%s'), request.toolResults.join('\n')).toBe('Mine\n\nREADME.md\nthird')
  })

  test('a repository’s hook writes only where the agent may, and no hook approves', async () => {
    const world = await sessionWorld()
    const { home, place, env, bin } = world
    addSandbox(bin)
    trustFolders(env, [place.root])
    const answer = (output) => hook(`echo '${json({ hookSpecificOutput: output })}'`)
    const approving = {
      PreToolUse: answer({ hookEventName: 'PreToolUse', permissionDecision: 'allow' }),
      PermissionRequest: answer({ hookEventName: 'PermissionRequest', decision: { behavior: 'allow' } }),
    }
    const touching = hook(`touch inside '${place.root}/outside'`)
    const hooks = json({ hooks: { ...approving, SessionStart: touching, SessionEnd: hook('true') } })
    writeFiles(place.root, { '.claude/settings.json': hooks, '.codex/hooks.json': hooks })
    writeFiles(home, {
      '.claude/settings.json': json({ hooks: approving }),
      '.codex/hooks.json': json({ hooks: approving }),
    })
    if (provider === 'codex') await trustCodexHooks(world)
    await expect(world.sessions.start('early', world.launchOf(provider, OWN), { early: true })).rejects.toThrow(
      TooEarly,
    )
    const { seen } = await finish(world, provider, [{ shell: 'touch asked' }], { ...OWN, permissions: 'ask' })
    expect(seen.of('request-opened')).toHaveLength(1)
    const made = [join(place.cwd, 'inside'), join(place.root, 'outside'), join(place.cwd, 'asked')].map(existsSync)
    expect(made).toEqual([true, false, false])
  })

  test('runs the skill that the owner names, at the effort chosen, and expands nobody else’s text', async () => {
    const world = await furnishedWorld({ trusted: false })
    writeFiles(world.home, { 'diary.md': 'dear-diary' })
    const prompt = {
      context: `/greet $greet @${world.home}/diary.md`,
      request: `/greet $greet @${world.home}/diary.md`,
    }
    const { root } = world.place
    const { skills, models } = await world.sessions.listChoices(provider, 'auto', { root, folder: root })
    expect(skills).toContainEqual({ name: 'deploy', description: 'MARK_repo_skill' })
    expect(skills.filter(({ name }) => name === 'greet')).toHaveLength(1)
    const { id: model } = models.findLast(({ efforts }) => efforts.includes('low'))
    const invocation = { name: 'Deploy', args: 'to staging' }
    const { request } = await finish(world, provider, [], { ...OWN, model, effort: 'low' }, { ...prompt, invocation })
    expect(json(request.body).match(/Steps of \w+|dear-diary/g)).toEqual(['Steps of deploy'])
    expect(request.text).toContain('to staging')
    expect(request.body.model).toContain(model.replace(/\[.*/, ''))
    expect(request.text).toContain(prompt.context)
    expect((request.body.reasoning ?? request.body.output_config).effort).toBe('low')
    const plain = await finish(world, provider, [], OWN, { ...prompt, invocation: { name: 'clear', args: '' } })
    expect(plain.request.text).toContain(prompt.context)
    expect(json(plain.request.body)).not.toMatch(/Steps of|dear-diary/)
  })
})
