import { once } from 'node:events'
import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, beforeEach, describe, expect, test } from 'vitest'
import { textAt } from '../../src/host/os/paths.ts'
import { temporaryOf } from '../../src/host/sandbox/folders.ts'
import { trustFolders } from '../support/models.ts'
import { hook, MCP_SERVER, trustCodexHooks } from '../support/own-setup.ts'
import { addSandbox } from '../support/sandbox.ts'
import { PROVIDERS, reply, scene, write } from '../support/scenes.ts'
import { gitIn, writeFiles } from '../support/scratch.ts'
import { startThorp } from '../support/thorp.ts'

let thorp
beforeEach(async () => {
  thorp = await startThorp()
})
afterEach(() => thorp.close())

/** The id of the one session that has been started ahead of a mention. */
async function startedEarly() {
  const dir = join(thorp.data, 'private/sessions')
  const ids = () => readdirSync(dir).filter((id) => existsSync(join(dir, id, 'keeper.sock')))
  await expect.poll(ids).toHaveLength(1)
  return ids()[0]
}

describe.each(PROVIDERS)('a %s that is started ahead of its mention', (provider) => {
  test('sends the model nothing, is in no list, and then serves the run', async () => {
    const here = await scene(thorp, provider)
    const id = await startedEarly()
    expect([thorp.models.requests(provider), await thorp.cli('ls')]).toEqual([[], []])
    expect((await here.ask([reply('Done')])).run).toMatchObject({ state: 'done', sessionId: id })
  })

  test('has started its servers, and runs hooks only once a mention is sent', async () => {
    const { home, env, bin, dir } = thorp
    addSandbox(bin)
    const server = (before) => ({ command: 'sh', args: ['-c', `${before}; exec node -e "$0" tool`, MCP_SERVER] })
    const toml = (name, it) => `[mcp_servers.${name}]\ncommand = "sh"\nargs = ${JSON.stringify(it.args)}\n`
    const [mine, shared] = [server(`touch ${dir}/served`), server('touch "$TMPDIR/served"')]
    const repo = thorp.makeRepo({
      files: { '.mcp.json': JSON.stringify({ mcpServers: { shared } }), '.codex/config.toml': toml('shared', shared) },
    })
    trustFolders(env, [repo.path])
    const events = ['UserPromptSubmit', 'Stop', { claude: 'Notification', codex: 'SessionStart' }[provider]]
    const hooks = Object.fromEntries(events.map((event) => [event, hook(`echo ${event} >> ${dir}/hooked`)]))
    const state = JSON.parse(textAt(join(home, '.claude.json')))
    writeFiles(home, {
      '.claude.json': JSON.stringify({ ...state, mcpServers: { mine } }),
      '.claude/settings.json': JSON.stringify({ hooks }),
      '.codex/hooks.json': JSON.stringify({ hooks }),
      '.codex/config.toml': `${textAt(join(home, '.codex/config.toml'))}\n${toml('mine', mine)}`,
    })
    if (provider === 'codex') await trustCodexHooks({ env, place: { root: home } })
    const here = await scene(thorp, provider, { repo, permissions: 'sandbox' })
    const id = await startedEarly()
    const [{ path }] = (await thorp.api.storage.list()).worktrees
    await expect.poll(() => [dir, temporaryOf(path)].map((it) => existsSync(join(it, 'served')))).toEqual([true, true])
    expect(textAt(join(dir, 'hooked'))).toBe('')
    expect((await here.ask([reply('Done')])).run).toMatchObject({ state: 'done', sessionId: id })
    expect(textAt(join(dir, 'hooked'))).toContain('UserPromptSubmit')
  })

  test('is not used once the settings have changed', async () => {
    const here = await scene(thorp, provider)
    const id = await startedEarly()
    await thorp.cli('agent', 'set', here.channel, here.handle, '--permissions', 'read')
    const { run } = await here.ask([write('forbidden.txt'), reply('Done')])
    expect([run.sessionId === id, run.publication.state]).toEqual([false, 'none'])
  })

  test('works on what a teammate pushed while the mention was typed', async () => {
    const here = await scene(thorp, provider)
    await startedEarly()
    gitIn(thorp.dir, thorp.env)('clone', '-q', here.repo.remote, 'theirs')
    const theirs = gitIn(join(thorp.dir, 'theirs'), thorp.env)
    theirs('commit', '-q', '--allow-empty', '-m', 'Theirs')
    theirs('push', '-q')
    async function worktreesWhileTyping() {
      await thorp.api.agents.warm({ channel: here.channel, handle: here.handle })
      const { worktrees } = await thorp.api.storage.list()
      return worktrees.map(({ path }) => textAt(join(path, '.git/HEAD')).trim())
    }
    await expect.poll(worktreesWhileTyping, { interval: 500 }).toContain(theirs('rev-parse', 'HEAD'))
    const { run } = await here.ask([write('mine.txt'), reply('Done')])
    expect(gitIn(here.repo.remote, thorp.env)('rev-parse', `${run.branch}^`)).toBe(theirs('rev-parse', 'HEAD'))
  })

  test('is one of ten in a burst, which gives ten branches and ten replies', async () => {
    const here = await scene(thorp, provider)
    await startedEarly()
    const asked = await Promise.all(
      Array.from({ length: 10 }, (_, n) => here.ask([write(`${n}.txt`), reply(`Reply ${n}`)])),
    )
    for (const [n, { run, answers }] of asked.entries()) {
      expect(await answers()).toMatchObject([{ text: `Reply ${n}` }])
      expect(gitIn(here.repo.remote, thorp.env)('diff', '--name-only', 'main', run.branch)).toBe(`${n}.txt`)
    }
  })
})

test('a mention that waits for its setup shows the output, without secrets', async () => {
  const repo = thorp.makeRepo({ files: { '.gitignore': '.env\n' } })
  writeFiles(repo.path, { '.worktreeinclude': '.env\n', '.env': 'API_TOKEN=k3J9xQ2mZ7pL4vR8wT6y\n' })
  const setupCommand = `cat .env; printf '10%%\\r\\033[1m90%%\\n'; until [ -e "$HOME/go" ]; do sleep 0.1; done`
  const here = await scene(thorp, 'claude', { repo, channel: { setupCommand } })
  const { id, ended } = await here.mention([reply('Done')])
  await expect
    .poll(async () => (await thorp.api.runs.get({ id })).setup)
    .toEqual({ stage: 'running', output: 'API_TOKEN=[API_TOKEN]\n90%' })
  const following = thorp.run(['show', id, '--follow'])
  await once(following.stderr, 'data')
  writeFiles(thorp.home, { go: '' })
  expect((await following).stderr).toMatch(/^@\S+ is running the setup command.\n.*\n {2}90%$/)
  expect(await ended()).not.toHaveProperty('setup')
})
